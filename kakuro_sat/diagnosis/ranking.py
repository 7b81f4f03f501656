"""Which of several fixes is likeliest to be what the setter meant.

A fix that makes the puzzle unique comes first, then one with fewer changes, and then one that
undoes a common slip. So 21 -> 12, where two digits were transposed, comes before 21 -> 17.
"""

from collections.abc import Mapping
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import digit_sets, up_to
from kakuro_sat.core.edits import Item, changes_of, is_given
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.findings import Fix

Values = Mapping[Item, int]  # new values for some clues and givens

_EXCHANGED, SIDES_EXCHANGED = "two clues exchanged", "down and across exchanged"
_STRANGENESS_OF_AN_EXCHANGE = -1  # it is one slip, and so likelier than any two


class Merit(NamedTuple):
    """Lower is better. Fixes that tie are equally good."""

    is_not_unique: bool
    changes: int
    strangeness: int
    distance: int = 0  # between two clues that were exchanged


def slip_of(old: int, new: int) -> str | None:
    """The common slip of typing that would turn one number into the other, if there is one."""
    if abs(old - new) == 1:
        return "off by one"
    if abs(old - new) == 10:
        return "off by ten"
    if str(old) == str(new)[::-1]:
        return "digits transposed"
    return None


def strangeness(old: int, new: int) -> int:
    return 0 if slip_of(old, new) else abs(old - new)


def merit(fix: Fix) -> Merit:
    is_not_unique = fix.verdict != Verdict.UNIQUE
    if fix.slip == SIDES_EXCHANGED:
        return Merit(is_not_unique, 1, _STRANGENESS_OF_AN_EXCHANGE)
    if fix.slip == _EXCHANGED:
        (r1, c1), (r2, c2) = (change.cell for change in fix.changes)
        distance = abs(r1 - r2) + abs(c1 - c2)
        return Merit(is_not_unique, len(fix.changes), _STRANGENESS_OF_AN_EXCHANGE, distance)
    strange = sum(strangeness(change.old, change.new) for change in fix.changes)
    return Merit(is_not_unique, len(fix.changes), strange)


def _loosening(board: Board, values: Values) -> float:
    """The factor by which the new sums multiply the number of digit sets. Lower is better.

    Setters favour sums with few digit sets, so a slip tends to add sets, and its fix to take them
    away. This orders fixes of equal merit.
    """
    factor = 1.0
    for item, new in values.items():
        if not is_given(item):
            length, digits = board.layout.lengths[item], up_to(board.digits)
            sets_before = len(digit_sets(board.sums[item], length, digits))
            factor *= len(digit_sets(new, length, digits)) / max(1, sets_before)
    return factor


def likeliest_first(board: Board, fixes: Mapping[Fix, Values]) -> list[Fix]:
    return sorted(fixes, key=lambda fix: (merit(fix), _loosening(board, fixes[fix]), str(fix)))


def fix_of(board: Board, values: Values, verdict: Verdict) -> Fix:
    """The fix that these values make, with the slip that it undoes."""
    changes = changes_of(board, values)
    slip = None
    if len(changes) == 1:
        slip = slip_of(changes[0].old, changes[0].new)
    elif len(changes) == 2 and not any(map(is_given, values)):
        one, other = changes
        are_exchanged = (one.old, one.new) == (other.new, other.old)
        if are_exchanged and one.cell == other.cell:
            slip = SIDES_EXCHANGED
        # Sums that differ by one may as well be two slips of one each.
        elif are_exchanged and abs(one.old - one.new) > 1:
            slip = _EXCHANGED
    return Fix(changes, verdict, slip)
