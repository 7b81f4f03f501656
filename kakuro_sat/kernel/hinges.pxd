cimport cython

cdef int _SIDES, _UNVISITED

cdef class Connections:
    cdef readonly list hinges
    cdef list _regions
    cdef int[::1] _white, _steps, _depth, _least_touched, _sides_tried, _pieces, _path

    @cython.locals(cell=int)
    cdef void _search(self)
    @cython.locals(size=int, depth=int, visited=int, cell=int, side=int, other=int)
    cdef int _walk_from(self, int start)
    cdef void _back_out(self, int branch, int parent)
