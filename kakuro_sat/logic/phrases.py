"""Phrases about digits and cells, which the reasons of all the techniques share."""

from collections.abc import Sequence

from kakuro_sat.core.digits import DIGITS, SIZE
from kakuro_sat.core.words import braced, listed

# A list of up to so many digits is read at a glance. A longer one is shortened if it can be.
_FEW_DIGITS = 3


def either(mask: int) -> str:
    """'1, 2 or 4', or '3 to 7' for a long stretch."""
    digits = DIGITS[mask]
    if len(digits) > _FEW_DIGITS:
        least, greatest = digits[0], digits[-1]
        if digits == tuple(range(least, greatest + 1)):
            return f"{least} to {greatest}"
    return listed(digits, "or")


def briefly(mask: int, among: int) -> str:
    """The digits, or 'not 6' where they are many and few are missing."""
    missing = among & ~mask
    if SIZE[mask] > _FEW_DIGITS and 0 < SIZE[missing] <= _FEW_DIGITS:
        return f"not {either(missing)}"
    return either(mask)


def sets_text(sets: Sequence[int]) -> str:
    """'{1,4} or {2,3}'."""
    return listed((braced(DIGITS[mask]) for mask in sets), "or")


def cells_text(pairs: Sequence[tuple[str, str]]) -> str:
    """Word pairs of a cell and what it is, as 'r2c2 and r2c3 are 1 or 2; r2c4 is 5'."""
    groups: dict[str, list[str]] = {}
    for name, what in pairs:
        groups.setdefault(what, []).append(name)
    parts = []
    for what, names in groups.items():
        verb = "is" if len(names) == 1 else "are"
        parts.append(f"{listed(names)} {verb} {what}")
    return "; ".join(parts)
