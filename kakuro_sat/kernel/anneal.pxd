cimport cython

from kakuro_sat.kernel.assignment cimport Assignment
from kakuro_sat.kernel.propagation cimport Propagator
from kakuro_sat.kernel.sizes cimport DIGIT_SLOTS, MASKS
from kakuro_sat.kernel.walk cimport Walk

cdef int _MAX_DIGIT, _LOOSENESS_UNIT, _MOVES_BETWEEN_CHECKS, _LONGEST_CHAIN, _NUDGES
cdef int _MOVES_BETWEEN_RECOUNTS, _SQUARES_A_RECOUNT, _LEEWAY
cdef double _BESIDE, _HOMEWARD
cdef int _BIT[DIGIT_SLOTS]
cdef int _SIZE[MASKS]
cdef int _LOOSENESS[MASKS]

@cython.final
cdef class Annealer:
    cdef Assignment _assignment
    cdef Walk _walk
    cdef Propagator _propagator
    cdef int[::1] _is_given, _open, _home_sums, _home_fill, _was_settled
    cdef int[::1] _window_cells, _cell_attempt, _window_runs, _run_attempt
    cdef int _open_count, _cell_count, _run_count, _attempts, _accepted
    cdef double _clue_price, _digit_price

    cpdef object board(self)
    cpdef list fill(self)
    cpdef bint is_settled(self) noexcept
    cpdef recount(self)
    cdef int _read_sum(self, int run) except -1
    cdef int _list_if_open(self, int cell) except -1
    cpdef bint settle(self, int moves, double temperature, object deadline)
    @cython.locals(moved=bint, made=int, at_open_cells=int)
    cpdef tuple trade(self, int moves, double temperature, double clue_price, double digit_price)
    cdef int _troubled_cell(self)
    cpdef bint move_at_random(self, int cell)
    cpdef bint move(self, int cell, int digit)
    cdef bint _move_home(self)
    @cython.locals(luck=double, is_due=bint)
    cdef bint _attempt(self, double temperature)
    cdef bint _rises_less_than(self, double allowance)
    @cython.locals(run=int)
    cdef int _take_in_runs_of(self, int cell) except -1
    cdef int _take_in_cells(self) except -1
    cdef int _looseness_by_clues(self)
    @cython.locals(price=double)
    cdef double _price(self)

cdef int _straying(int home, int old, int new) noexcept
