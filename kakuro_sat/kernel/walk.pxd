cimport cython

from kakuro_sat.kernel.assignment cimport Assignment
from kakuro_sat.kernel.paths cimport PathFinder
from kakuro_sat.kernel.sizes cimport DIGIT_SLOTS, MASKS

cdef int _MAX_DIGIT, _ANY_LENGTH, _WORK_BETWEEN_CHECKS
cdef int _NUDGES, _MORE_NUDGES, _MOST_RETURNS, _UPHILL, _PATIENCE, _ENDGAME, _LARGEST_ODD
cdef double _AIMED, _ODD, _RIGHT_WAY, _PARTIAL, _SIDESTEP
cdef int _BIT[DIGIT_SLOTS]
cdef int _SIZE[MASKS]

@cython.final
cdef class Walk:
    cdef Assignment _assignment
    cdef PathFinder _paths
    cdef int[::1] _bursts_at

    cpdef bint find(self, long long effort, object deadline)
    cdef int _burst(self, int start) except -1
    cdef void _nudge(self, int run)
    cdef bint move_to(self, int cell, int digit, int nudges)
    cdef void _mend_by_paths(self)
    cpdef bint find_second(self, int nudges, object deadline)
    cpdef tuple wander(self, list seen, int nudges, object deadline)
