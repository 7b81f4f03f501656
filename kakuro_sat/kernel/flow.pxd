from kakuro_sat.kernel.narrowing cimport Narrowing

cdef int[512] _LEAST, _MOST

cdef class Flow:
    cdef Narrowing narrowed
    cdef int[::1] _value, _low, _high, _masks, _partner, _run, _excess, _seen, _before, _reached
    cdef int _visit, _nodes, _count

    cdef void _link(self)
    cpdef bint is_feasible(self, int[::1] cells)
    cdef void _refresh(self, int run)
    cdef bint _augment(self, int start)
    cdef void _push(self, int node, int start, int wanted)
