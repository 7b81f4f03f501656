cimport cython

from kakuro_sat.kernel.narrowing cimport Narrowing
from kakuro_sat.kernel.walk cimport Walk

cdef int[512] _SIZE, _LOOSENESS
cdef int _LEEWAY, _MOVES_BETWEEN_RECOUNTS
cdef double _NEIGHBOURS

cdef class Annealer:
    cdef readonly Walk walk
    cdef readonly Narrowing narrowed
    cdef int[::1] _open, _window, _in_window, _runs, _in_runs, _given, _home, _wanted
    cdef int _opened, _cells, _changed, _stamp, _accepted, _nudges
    cdef public double clue_price, digit_price

    cpdef void recount(self)
    cpdef int open_count(self)
    cpdef bint settle(self, int moves, double temperature, object clock)
    cpdef tuple trade(self, int moves, double temperature)
    cpdef int troubled_cell(self)
    cpdef bint move(self, int cell, int digit)
    cpdef bint move_home(self)
    @cython.locals(allowance=double, accepted=bint)
    cpdef bint attempt(self, double temperature)
    cdef void _note_run(self, int run)
    cdef void _widen(self)
    cdef int _by_clues_alone(self)
    cdef void _read_sums(self)
    @cython.locals(price=double)
    cdef double _price(self)
