"""Sets of digits as bit masks, and the sets that make a sum.

Bit d-1 of a mask stands for the digit d, so {1,2,4} is 0b1011. `DIGITS`, `SIZE` and `TOTAL` give a
mask's digits, their number and their sum. `ONLY` gives its digit if it has just one, and otherwise
0.
"""

from collections.abc import Iterable

MAX_DIGITS = 9
MIN_DIGITS = 2
VARIANTS = {"kapenta": 4, "kaquadro": 3}


def _every_set() -> list[tuple[int, ...]]:
    sets: list[tuple[int, ...]] = [()]
    for digit in range(1, MAX_DIGITS + 1):
        sets += [(*smaller, digit) for smaller in sets]
    return sets


DIGITS = _every_set()
SIZE = [len(digits) for digits in DIGITS]
TOTAL = [sum(digits) for digits in DIGITS]
ONLY = [digits[0] if len(digits) == 1 else 0 for digits in DIGITS]
# The mask of each digit alone. An empty cell, 0, has the empty mask.
BIT = [0, *[2 ** (digit - 1) for digit in range(1, MAX_DIGITS + 1)]]


def _sets_by_clue() -> dict[tuple[int, int], list[int]]:
    table: dict[tuple[int, int], list[int]] = {}
    for mask in sorted(range(1, len(DIGITS)), key=DIGITS.__getitem__):
        table.setdefault((TOTAL[mask], SIZE[mask]), []).append(mask)
        table.setdefault((0, SIZE[mask]), []).append(mask)
    return table


_SETS = _sets_by_clue()


def up_to(digits: int) -> int:
    """The mask of 1..digits."""
    return (1 << digits) - 1


def mask_of(digits: Iterable[int]) -> int:
    return union(BIT[digit] for digit in digits)


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found


def digit_sets(total: int, length: int, allowed: int) -> list[int]:
    """The sets of `length` allowed digits that add up to `total`. A blank clue, 0, takes any."""
    return [mask for mask in _SETS.get((total, length), ()) if (mask & allowed) == mask]


def reach(length: int, digits: int) -> range:
    """The sums that a run can have. None is missing between the least and the greatest."""
    if length > digits:
        return range(0)
    least = length * (length + 1) // 2
    return range(least, least + length * (digits - length) + 1)
