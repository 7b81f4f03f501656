cimport cython

from kakuro_sat.kernel.propagation cimport Propagator
from kakuro_sat.kernel.sizes cimport DIGIT_SLOTS, MASKS

cdef int _MAX_DIGIT, _DIGIT_SLOTS, _NONE, _AIMED_PLACEMENTS, _RANDOM_PLACEMENTS
cdef int _BIT[DIGIT_SLOTS]
cdef int _SIZE[MASKS]
cdef int _LOWEST[MASKS]

@cython.final
cdef class Assignment:
    cdef Propagator _propagator
    cdef int[::1] starts, members, across, down, candidates, cells
    cdef int[::1] digit, total, target, used, log_cells, log_digits, suspects, blanks
    cdef int[::1] _holders, _position, _chain, _chain_of
    cdef int across_runs, error, logged, suspect_count, set_aside, blank_count, _chains
    cdef object _random

    cpdef focus(self, int[::1] cells)
    @cython.locals(cell=int, digit=int)
    cpdef stand_on(self, object solution)
    cpdef dict solution(self)
    cdef double chance(self)
    @cython.locals(chance=double)
    cdef int below(self, int count)
    cdef int any_digit(self, int mask)
    cdef int any_cell(self, int run)
    cdef int crossing(self, int cell, int run)
    cdef int surplus(self, int run) except? -1000
    cdef int holder(self, int run, int digit) except -2
    cdef int _set(self, int cell, int digit) except -1
    cdef int _replace_in(self, int run, int cell, int old, int new) except -1
    cdef int write(self, int cell, int digit) except -1
    cdef int roll_back(self, int logged) except -1
    cdef void keep(self) noexcept
    cdef int _suspect(self, int run) except -1
    cdef int _swap_suspects(self, int here, int there) except -1
    cdef int wrong_run(self) except -2
    @cython.locals(run=int)
    cdef bint swap_along_chain(self, int cell, int digit, int longest)
    @cython.locals(run=int)
    cpdef bint fill_in(self, bint aimed)
    cdef int _stack_empty_cells(self)
    @cython.locals(run=int)
    cdef int _nearest_to_need(self, int cell, int free)
