cimport cython

@cython.locals(
    lines=int, length=int, line=int, at=int, row=int, col=int, given=int, digit=int, clue=int,
    total=int, used=int,
)
cpdef bint lines_hold(object grid, object answer, int largest_digit, bint across) except -1
