# The lengths of the kernel's fixed arrays. Each array is filled from a Python list when its module
# is loaded, and that fails unless the two lengths agree.

cdef enum:
    MASKS = 512        # one for each set of the nine digits
    DIGIT_SLOTS = 10   # one for each digit and for 0, or for each length of a run and for 0
    LONGEST_RUN = 9
    TOTAL_SLOTS = 47   # one for each total from 0 to 45, and one past the end
    FAMILY_WORDS = 8   # of 64 bits, which makes one bit for each mask
    PADDED_WORDS = 12  # with room for the longest shift of a family

ctypedef unsigned long long Word
