cimport cython

from kakuro_sat.kernel.narrowing cimport Narrowing

cdef int[512] _SIZE
cdef int[10] _BIT

cdef class Filling:
    cdef readonly Narrowing bounds
    cdef readonly int[::1] digit, total, target
    cdef int[::1] starts, members, across, down, candidates, used, holders, cells
    cdef int[::1] log, chain, _linked, _suspects, _place, _blanks
    cdef readonly int error, logged
    cdef int _count, suspects, first, blanks, across_runs
    cdef object _random

    cdef double chance(self)
    @cython.locals(chance=double)
    cpdef int below(self, int count)
    cdef int any_of(self, int mask)
    cdef int crossing(self, int cell, int run)
    cdef int surplus(self, int run)
    cdef int holder(self, int run, int digit)
    cdef void _set(self, int cell, int digit)
    cpdef void write(self, int cell, int digit)
    cpdef void roll_back(self, int mark)
    cpdef void keep(self)
    cdef void suspect(self, int run)
    cdef int wrong_run(self)
    cdef void _swap(self, int one, int other)
    cpdef int exchange(self, int cell, int digit, int longest)
    cpdef bint fill_in(self, bint aimed)
    cdef int _nearest(self, int cell, int free)
