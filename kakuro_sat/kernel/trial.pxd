cimport cython

from kakuro_sat.kernel.flow cimport Flow
from kakuro_sat.kernel.narrowing cimport Narrowing

cdef int[512] _SIZE, _ONLY

cdef class Trial:
    cdef Narrowing narrowed
    cdef object _clock
    cdef Flow _flow
    cdef bint _with_flow, _has_flow
    cdef int[::1] _cells, _weight, _stack
    cdef readonly int[::1] fill
    cdef long long _stop, _check

    @cython.locals(cell=int)
    cpdef void prefer(self, object wanted)
    cdef bint _is_spent(self)
    cpdef bint shave(self)
    cpdef int find(self)
    cpdef int enumerate(self, list found, long long most)
    cpdef int find_rival(self)
    cdef int _choice(self)
