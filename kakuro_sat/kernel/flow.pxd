cimport cython

from kakuro_sat.kernel.one_run cimport RunFilter
from kakuro_sat.kernel.propagation cimport Propagator
from kakuro_sat.kernel.sizes cimport MASKS

cdef int _ANY_SUM, _ONWARD, _BACK, _THROUGH
cdef int _CELLS_A_REVISION, _NODES_A_REVISION, _REVISIONS_A_SPAN
cdef int _LOWEST[MASKS]
cdef int _HIGHEST[MASKS]

@cython.final
cdef class Flow:
    cdef Propagator _propagator
    cdef int[::1] _amount, _low, _high, _run, _partner, _excess, _masks, _queue, _came_from, _seen
    cdef int _nodes, _visit, _queued

    cdef int _link_nodes(self) except -1
    cdef int _cell_edge(self, int node)
    cpdef bint is_feasible(self, int[::1] cells)
    cpdef list blocked_runs(self)
    @cython.locals(is_stale=bint)
    cdef void _refresh(self, int run)
    cdef int _clamp(self, int edge) except -1
    @cython.locals(run_filter=RunFilter)
    cdef int _bound_running_totals(self, int first, int count, int least, int most) except -1
    cdef bint _balance(self, int run)
    cdef bint _augment(self, int start)
    @cython.locals(is_across=bint, starts_across=bint)
    cdef int _change_at(self, int node, int start) except? -2
    cdef int _move_along_path(self, int end, int start) except -1
