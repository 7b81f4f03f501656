from kakuro_sat.kernel.moves cimport Filling

cdef int[512] _SIZE
cdef int[28] _BIT
cdef int _NUDGES, _MORE_NUDGES, _MOST_RETURNS, _UPHILL, _FARTHEST, _ENDGAME
cdef double _ODD, _AIMED

cdef class Walk(Filling):
    cdef int[::1] _tries, _seen, _distance, _order, _cell, _change, _into, _before
    cdef int _visit, _horizon
    cdef bint _aiming, _mends
    cdef readonly long long work

    cdef void _burst(self, int run)
    cdef void _measure_distances(self, int run)
    cdef int _charge(self, int run)
    cdef void _nudge(self, int run)
    cpdef tuple wander(self, int[::1] seen, int nudges, object clock)
    cpdef bint move_to(self, int cell, int digit, int nudges)
    cdef int _path(self, int start, int change)
    cdef void _follow(self, int step)
