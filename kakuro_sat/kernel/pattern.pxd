cimport cython

cdef int _LONG_RUN, _ONE_CELL_RUN_FLAW, _LONG_RUN_FLAW, _OVERLONG_RUN_FLAW, _BAR_FLAW
cdef int _WITH_GRAIN_FLAW, _AGAINST_GRAIN_FLAW
cdef int _TIDY_EDGE_LINE, _FLIPS_BETWEEN_CHECKS
cdef double _FLAW_ENERGY, _WHITE_ENERGY, _PAIR_ENERGY, _TRIPLE_ENERGY, _LONG_RUN_ENERGY
cdef double _TRIPLE_SHARE, _LAST_TEMPERATURE

@cython.final
cdef class Pattern:
    cdef int[::1] _white, _twin, _prices
    cdef int _width, _height, _longest, _untidy_flaw
    cdef int _whites, _flaws, _runs, _pairs, _triples, _long_runs
    cdef double _wanted_whites, _pair_share, _long_share, _least_long_runs
    cdef bint _grain_falls
    cdef object _random

    cpdef bint is_white(self, int cell)
    cpdef void set_price(self, int cell, int flaws)
    cpdef void flip(self, int cell)
    @cython.locals(rows=int, cols=int, row=int, col=int)
    cpdef object layout(self)
    @cython.locals(
        choices=int[::1], count=int, at=int, cell=int, done=int,
        energy=double, after=double, chance=double, temperature=double,
    )
    cpdef void anneal(self, object cells, int flips, double hottest, object deadline)
    @cython.locals(cell=int)
    cpdef list faulty_cells(self)
    @cython.locals(length=int)
    cdef void _note_faulty_run(self, int first, int step, list faults)
    cdef void _check(self, int cell)
    @cython.locals(energy=double, wanted_long_runs=double)
    cdef double _energy(self)
    cdef void _flip_with_twins(self, int cell)
    cdef void _flip_one(self, int cell)
    cdef void _recount_runs(self, int cell, int step, int change)
    cdef int _whites_after(self, int cell, int step)
    cdef void _count_run(self, int length, int change)
    @cython.locals(falling=int, rising=int)
    cdef int _block_flaws(self, int cell)
    cdef int _edge_flaws(self, int cell, int step, int room_before, int room_after)
    @cython.locals(block_before=bint, block_after=bint, flaws=int)
    cdef int _bar_flaws(self, int cell, int step, int room_before, int room_after)
    cdef int _square_flaws(self, int cell, int across, int down, int own, int other)
