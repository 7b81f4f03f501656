cimport cython

cdef int _UNTIDY, _LINK

cdef class Pattern:
    cdef readonly int[::1] white
    cdef int[::1] _twin, _counts, _group, _waiting, _round
    cdef int _width, _height, _longest, _whites, _runs, _flaws
    cdef double _wanted, _pairs, _long, _least_long
    cdef object _random

    cdef int _stretch(self, int cell, int step)
    cdef void _count(self, int length, int change)
    cdef int _edge_flaws(self, int cell, int step, int before, int after)
    cdef void _flip_one(self, int cell)
    cpdef void flip(self, int cell)
    @cython.locals(energy=double)
    cdef double _energy(self)
    @cython.locals(energy=double, after=double, chance=double, temperature=double, at=int)
    cpdef void anneal(self, int[::1] spots, int flips, double hottest, object clock)
    cpdef list sore_cells(self)
    cdef void _flood(self, int start)
    cdef bint _is_hinge(self, int cell)
