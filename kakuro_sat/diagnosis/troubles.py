"""Tell several faults apart: conflicts that share no clue, each with its own fixes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random

from kakuro_sat.core.board import Board
from kakuro_sat.core.edits import Item, cells_of, changed, clues_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.conflict import Conflict, by_distance
from kakuro_sat.diagnosis.findings import Fix, RegionTotal, Trouble
from kakuro_sat.diagnosis.fixes import Fixes
from kakuro_sat.diagnosis.ranking import fix_of
from kakuro_sat.diagnosis.theme import Theme
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_SAT_CONFLICTS = 2000  # for the SAT solver, on one board
_MOST_TROUBLES = 20
_CENTRES = 4  # fewer than the first conflict gets, since there may be many of these


def further_conflicts(
    board: Board, first: Sequence[Item], context: Context, rng: Random
) -> Iterator[Conflict]:
    """Each is what is left once the members of those before it are blanked."""
    items = first
    for _ in range(_MOST_TROUBLES - 1):
        board = changed(board, dict.fromkeys(items, 0))
        if decide(board, context, prove=False, budget=_SAT_CONFLICTS).verdict != Verdict.NONE:
            context.deadline.check()
            return
        conflict = Conflict(board, context)
        conflict.localize(rng, centres=_CENTRES)
        conflict.explain()
        conflict.minimize()
        items = conflict.items
        if not items:
            return
        yield conflict


def shares(board: Board, conflicts: Sequence[Sequence[Item]], fixes: Fixes) -> list[list[Fix]]:
    """Each conflict's part in the fixes of the whole, with the verdict of the best such fix."""
    owner = {item: at for at, items in enumerate(conflicts) for item in items}
    members = list(owner)
    found: list[dict[object, Fix]] = [{} for _ in conflicts]
    for whole in fixes.ranked():
        values = fixes.found[whole]
        for item in values.keys() - owner.keys():
            # An item that is in no conflict goes with the nearest that is in one.
            nearest = by_distance(board, members, cells_of(board, item)[0])[0]
            owner[item] = owner[nearest]
        for at, known in enumerate(found):
            if part := {item: new for item, new in values.items() if owner[item] == at}:
                fix = fix_of(board, part, whole.verdict)
                known.setdefault(fix.changes, fix)
    return [list(known.values()) for known in found]


def fixes_alone(
    board: Board,
    theme: Theme,
    conflicts: Sequence[Sequence[Item]],
    at: int,
    context: Context,
    rng: Random,
) -> list[Fix]:
    """The fixes of one conflict while the others are blanked, so with no verdict."""
    others = [item for other, items in enumerate(conflicts) if other != at for item in items]
    fixes = Fixes(changed(board, dict.fromkeys(others, 0)), theme, context, rng)
    fixes.search(conflicts[at], most=1)
    return [fix_of(board, fixes.found[fix], Verdict.UNKNOWN) for fix in fixes.ranked()]


def troubles_of(
    board: Board,
    conflicts: Sequence[Sequence[Item]],
    fixes: Sequence[Sequence[Fix]],
    totals: Sequence[RegionTotal | None] = (),
) -> tuple[Trouble, ...]:
    found = [
        Trouble(clues_of(board, items), tuple(own), total)
        for items, own, total in zip_longest(conflicts, fixes, totals)
        if items
    ]
    return tuple(sorted(found, key=lambda trouble: trouble.conflict[0].cell))
