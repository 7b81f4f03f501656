cimport cython

from kakuro_sat.kernel.sizes cimport DIGIT_SLOTS

cdef int _BIT[DIGIT_SLOTS]
cdef list _DIGITS

@cython.locals(
    choices=dict, clauses=list, candidates=dict, own=dict, under_sets=set, mask=int, run=int,
    total=int, variable=int,
)
cpdef whole_formula(object area, object deadline)

@cython.locals(candidates=dict, usable=int)
cdef dict _allowed_by_clues(object area)

@cython.locals(cell=dict, other=dict, digit=int, partner=int)
cdef int _add_pair(list clauses, int total, dict first, dict second) except -1

@cython.locals(
    clauses=list, fitting=list, sets=list, not_sets=list, places=list, cell=dict, denials=list, clause=list,
    anywhere=int, mask=int, digits=int, in_some_set=int, in_every_set=int, bit=int, at=int,
    position=int,
)
cdef int _add_sets(object formula, int run, int total, list cells, list masks) except -1

@cython.locals(mask=int)
cdef bint _fits(int digits, list masks) except -1

@cython.locals(later=int, at=int)
cdef int _add_at_most_one(list clauses, list denials) except -1
