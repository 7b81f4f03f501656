cimport cython

# A method that returns nothing is declared `int ... except -1`, since Cython checks that for an
# exception much more cheaply than it does `void`.

from kakuro_sat.kernel.one_run cimport RunFilter
from kakuro_sat.kernel.sizes cimport DIGIT_SLOTS, LONGEST_RUN, MASKS, TOTAL_SLOTS

cdef int _ANY_SUM, _ARRANGEMENTS, _MAX_DIGIT
cdef int _BIT[DIGIT_SLOTS]
cdef int _SIZE[MASKS]
cdef int _TOTAL[MASKS]
cdef int _ONLY[MASKS]
cdef int _LOOSENESS[MASKS]
cdef int _ALLOWED[DIGIT_SLOTS][TOTAL_SLOTS]

@cython.final
cdef class Propagator:
    cdef readonly object board
    cdef readonly int trail_length, dead_cell, dead_run
    cdef readonly long long looseness
    cdef int[::1] starts, members, across, down, candidates, least, most
    cdef int runs, whites, every_digit, strength
    cdef long long work
    cdef RunFilter filter
    cdef int _open_cells[LONGEST_RUN]
    cdef int[::1] _queue, _is_awake, _trail_cells, _trail_masks
    cdef int _head, _tail
    cdef bint _keeps_trail

    cdef void _index_runs(self)
    @cython.locals(cell=int, digit=int)
    cpdef bint start(self)
    cdef bint _dead_end(self, int cell, int run) noexcept
    cdef int length(self, int run)
    cdef int crossing(self, int cell, int run)
    cdef int by_clues(self, int cell)
    cdef int _by_clue(self, int run)
    cdef int put(self, int cell, int mask) except -1
    cpdef int undo(self, int length) except -1
    cpdef void forget_trail(self) noexcept
    cpdef int wake(self, int run) except -1
    cpdef bint restrict(self, int cell, int mask)
    cpdef int bound_sum(self, int run, int least, int most) except -1
    @cython.locals(is_alive=bint)
    cpdef bint propagate(self)
    cdef bint _revise(self, int run)
    @cython.locals(is_blank=bint)
    cdef bint _filter_open_cells(self, int run, int count, int used)
    cdef int narrow_by(self, int run, int cell, int mask) except -1
    @cython.locals(cell=int)
    cpdef list masks_of(self, list cells)
    cpdef tuple sum_bounds(self, int run)
    cdef int _check_run(self, int run) except -1
    cpdef list open_cells(self)
    cpdef list open_in(self, int run)
    cpdef list settled(self)
    cpdef set settled_since(self, int length)
    cpdef int remainder(self, int run)
