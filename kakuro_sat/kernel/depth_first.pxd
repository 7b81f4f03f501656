cimport cython

from kakuro_sat.kernel.flow cimport Flow
from kakuro_sat.kernel.propagation cimport Propagator
from kakuro_sat.kernel.sizes cimport DIGIT_SLOTS, MASKS

cdef int _MAX_DIGIT, _WORK_BETWEEN_CHECKS, _CELLS_SCANNED_A_REVISION, _NO_CELL
cdef int _BIT[DIGIT_SLOTS]
cdef int _SIZE[MASKS]
cdef int _ONLY[MASKS]
cdef int _LOWEST[MASKS]

@cython.final
cdef class DepthFirstSearch:
    cdef Propagator _propagator
    cdef object _deadline
    cdef Flow _flow
    cdef bint _has_flow, _uses_flow
    cdef int[::1] _cells, _dead_ends, _digit, _assumed_cell, _assumed_digit, _trail_before
    cdef long long _stop, _next_check

    @cython.locals(cell=int, digit=int)
    cpdef prefer(self, object wanted)
    cpdef dict solution(self)
    cdef bint _is_spent(self)
    cpdef bint shave(self)
    @cython.locals(outcome=int)
    cpdef int find_second(self)
    cdef int _next_cell(self)
    cpdef int find(self)
    @cython.locals(outcome=int, is_alive=bint)
    cpdef int enumerate(self, list found, long long most)
    cdef bint _assume(self, int cell, int depth)
    cdef bint _take_back(self, int depth)
