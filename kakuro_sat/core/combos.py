"""The digit sets of a clue, for people to look up."""

from collections.abc import Iterable

from kakuro_sat.core.digits import DIGITS, MAX_DIGITS, digit_sets, mask_of, up_to
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import check_digits


def combos(
    total: int,
    cells: int,
    *,
    digits: int = MAX_DIGITS,
    require: Iterable[int] = (),
    exclude: Iterable[int] = (),
) -> tuple[tuple[int, ...], ...]:
    """The sets of `cells` different digits that add up to `total`, in rising order."""
    check_digits(digits)
    if total < 1 or cells < 1:
        raise InputError("a sum and its number of cells must each be at least 1")
    require, exclude = list(require), list(exclude)
    for digit in require + exclude:
        if not 1 <= digit <= digits:
            raise InputError(f"the digit {digit} is outside 1 to {digits}")
    needed = mask_of(require)
    fitting = digit_sets(total, cells, up_to(digits) & ~mask_of(exclude))
    return tuple(DIGITS[mask] for mask in fitting if (mask & needed) == needed)
