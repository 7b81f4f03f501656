cimport cython

ctypedef unsigned long long word

cdef int[512] _SIZE, _TOTAL, _LEAST, _MOST, _LOOSENESS
cdef int[512] _SETS
cdef int[472] _FIRST_SET
cdef int[460] _ALLOWED
cdef word[3760] _BELOW
cdef word[6] _LACKING
cdef word[80] _NEEDED
cdef word[80] _REACHED
cdef int BOUNDS, FITTING, ARRANGEMENTS, ANY_SUM

@cython.locals(one=word)
cdef void _fill_tables()
cdef bint _keep_partners(int[::1] masks, int count, int total) noexcept
@cython.locals(step=word, found=word, lacking=word)
cdef bint keep_arranged(int[::1] masks, int count, int least, int most) noexcept
@cython.locals(fits=bint)
cpdef bint keep_by_sets(int[::1] masks, int count, int total, int free, int strength)

cdef class Narrowing:
    cdef readonly object layout, board
    cdef readonly int[::1] starts, members, across, down, candidates, least, most, trail
    cdef readonly int runs, every, top, dead_cell
    cdef readonly long long looseness
    cdef public long long work
    cdef public int strength, dead_run
    cdef int[::1] _queue, _queued, _masks, _cells
    cdef int _head, _tail

    cdef void _index(self)
    @cython.locals(cell=int, digit=int)
    cpdef bint begin(self)
    cpdef int allowed(self, int run)
    cpdef void put(self, int cell, int mask)
    cpdef void wake(self, int run)
    cpdef bint restrict(self, int cell, int mask)
    cpdef bint narrow(self)
    @cython.locals(alive=bint, scarce=bint, is_blank=bint)
    cdef bint _revise(self, int run)
    cdef void span_running_totals(self, int run, int[::1] low, int[::1] high)
    cpdef void undo(self, int mark)
    cpdef void forget(self)
    cpdef list open_cells(self)
    cpdef list settled(self)
    cpdef list open_in(self, int run)
    cpdef int left(self, int run)
