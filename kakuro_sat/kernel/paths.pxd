cimport cython

from kakuro_sat.kernel.assignment cimport Assignment
from kakuro_sat.kernel.sizes cimport DIGIT_SLOTS, MASKS

cdef int _MAX_DIGIT, _NO_STEP, _MOST_ENDS, _WORK_A_SEARCH, _RUNS_MEASURED_A_WORK, _FARTHEST
cdef int _BIT[DIGIT_SLOTS]
cdef int _SIZE[MASKS]

@cython.final
cdef class Steps:
    cdef int[::1] cell, change, run, previous
    cdef int count

    cdef int add(self, int cell, int change, int run, int previous) except -1
    cdef int swap_first_with(self, int row) except -1

@cython.final
cdef class PathFinder:
    cdef Assignment _assignment
    cdef Steps _steps
    cdef int[::1] _ends, _seen, _distance, _queue
    cdef int _search, _origin
    cdef bint is_aiming
    cdef long long work

    cdef int find(self, int start, int change) except -2
    cdef int _branch(self, int run, int change, int free, int previous) except -1
    cdef bint mends(self, int path)
    cdef int _best_end(self, int ends) except -2
    cdef int follow(self, int path) except -1
    cdef int aim_from(self, int run) except -1
    cdef int _charge(self, int run) except? -1000
    cdef int _reach(self, int run, int distance, int queued)
