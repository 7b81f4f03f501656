cimport cython

from kakuro_sat.kernel.sizes cimport (
    DIGIT_SLOTS, FAMILY_WORDS, LONGEST_RUN, MASKS, PADDED_WORDS, TOTAL_SLOTS, Word,
)

cdef int _BOUNDS, _FITTING, _MAX_DIGIT, _ANY_SUM, _WORDS, _WORD_BITS
cdef int _BIT[DIGIT_SLOTS]
cdef int _WORD_SHIFT[DIGIT_SLOTS]
cdef int _BIT_SHIFT[DIGIT_SLOTS]
cdef int _UP_TO[DIGIT_SLOTS]
cdef int _TOTAL[MASKS]
cdef int _LOWEST[MASKS]
cdef int _HIGHEST[MASKS]
cdef int _SETS[MASKS]
cdef int _FIRST_SET[DIGIT_SLOTS][TOTAL_SLOTS]
cdef Word _BELOW[DIGIT_SLOTS][TOTAL_SLOTS][FAMILY_WORDS]
cdef Word _WITHOUT[DIGIT_SLOTS][FAMILY_WORDS]

@cython.final
cdef class RunFilter:
    cdef int masks[LONGEST_RUN]
    cdef Word _reached[DIGIT_SLOTS][PADDED_WORDS]
    cdef Word _needed[DIGIT_SLOTS][PADDED_WORDS]

    cdef bint keep_arranged(self, int count, int least, int most) noexcept
    cdef bint _keep_partners(self, int total) noexcept
    @cython.locals(before=cython.p_ulonglong, after=cython.p_ulonglong, without=cython.p_ulonglong)
    cdef void _find_needed(self, int count, int least, int most) noexcept
    @cython.locals(
        before=cython.p_ulonglong, after=cython.p_ulonglong, needed=cython.p_ulonglong,
        without=cython.p_ulonglong, useful=Word, extended=Word,
    )
    cdef void _keep_useful(self, int cell) noexcept
    cdef int least_total(self, int cells) noexcept
    cdef int greatest_total(self, int cells) noexcept
    cdef bint _is_reached(self, int cells, int mask) noexcept
    @cython.locals(must_fit=bint, is_possible=bint)
    cdef bint keep_by_sets(self, int count, int total, int free, int strength) noexcept
    cdef bint _meets_each_cell(self, int chosen, int count) noexcept

cdef int _digits_between(int least, int most) noexcept
