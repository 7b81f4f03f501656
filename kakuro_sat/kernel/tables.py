"""Tables of digit sets, which the compiled modules copy into C arrays when they are loaded."""

import math
import struct
from itertools import accumulate
from operator import or_

from kakuro_sat.core.digits import BIT, DIGITS, MAX_DIGITS, SIZE, TOTAL

ANY_SUM = TOTAL[-1]  # 45, the most that a run can add up to
_MASKS = range(len(DIGITS))
_LENGTHS = range(MAX_DIGITS + 1)

LOWEST = [digits[0] if digits else 0 for digits in DIGITS]
HIGHEST = [digits[-1] if digits else 0 for digits in DIGITS]

# A cell's looseness is the logarithm of its number of candidates, so that the looseness of a grid
# is a sum. It is kept in whole numbers of this fraction, so that undoing a change is exact.
LOOSENESS_UNIT = 1024
LOOSENESS = [round(LOOSENESS_UNIT * math.log(max(1, size))) for size in SIZE]

# A family of digit sets has bit m on if the set with mask m is in it, as in core/supports.py.
# Compiled code has no integers of 512 bits, so it holds a family in words.
WORD_BITS = 64
WORDS = len(_MASKS) // WORD_BITS
_WORD_LAYOUT = struct.Struct(f"<{WORDS}Q")


def _in_words(family: int) -> list[int]:
    return list(_WORD_LAYOUT.unpack(family.to_bytes(_WORD_LAYOUT.size, "little")))


def _sets_by_length_and_total() -> list[list[list[int]]]:
    table: list[list[list[int]]] = [[[] for _ in range(ANY_SUM + 1)] for _ in _LENGTHS]
    for mask in _MASKS:
        table[SIZE[mask]][TOTAL[mask]].append(mask)
    return table


_BY_CLUE = _sets_by_length_and_total()

# Every digit set, in order of length and then of total. Those of one clue lie from
# FIRST_SET[length][total] up to FIRST_SET[length][total + 1].
SETS = [mask for by_total in _BY_CLUE for sets in by_total for mask in sets]
FIRST_SET = [
    list(accumulate(map(len, by_total), initial=sum(math.comb(MAX_DIGITS, n) for n in range(size))))
    for size, by_total in enumerate(_BY_CLUE)
]


def _allowed(by_total: list[list[int]]) -> list[int]:
    allowed = [0] * (ANY_SUM + 2)
    for total, sets in enumerate(by_total):
        for mask in sets:
            allowed[total] |= mask
    allowed[0] = _MASKS[-1]  # a blank clue allows any digit
    return allowed


def _below(by_total: list[list[int]]) -> list[list[int]]:
    families = [sum([1 << mask for mask in sets]) for sets in by_total]
    return list(map(_in_words, accumulate(families, or_, initial=0)))


def _without(digit: int) -> list[int]:
    return _in_words(sum([1 << mask for mask in _MASKS if not mask & BIT[digit]]))


# ALLOWED[length][total] has the digits that are in some set of that clue.
ALLOWED = list(map(_allowed, _BY_CLUE))
# BELOW[length][total] is the family of the sets of that length that add up to less than the total.
BELOW = list(map(_below, _BY_CLUE))
# WITHOUT[digit] is the family of the sets that lack the digit.
WITHOUT = list(map(_without, range(MAX_DIGITS + 1)))
