"""Tell several faults apart: conflicts that share no clue, each with its own fixes."""

from collections.abc import Iterator, Sequence
from itertools import combinations, zip_longest
from random import Random

from kakuro_sat.core.board import Board
from kakuro_sat.core.edits import Item, cells_of, changed, clues_of, items_of, keeping, value_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.conflict import Conflict, by_distance, dead_end
from kakuro_sat.diagnosis.findings import Fix, RegionTotal, Trouble
from kakuro_sat.diagnosis.fixes import Fixes, assuming, values_left
from kakuro_sat.diagnosis.ranking import SIDES_EXCHANGED, fix_of, likeliest_first
from kakuro_sat.diagnosis.theme import Theme
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_SAT_CONFLICTS = 2000  # for the SAT solver, on one board
_MOST_TROUBLES = 20
_MOST_TRIED_ALONE = 20  # changes, for one conflict
_CENTRES = 4  # fewer than the first conflict gets, since there may be many of these


def further_conflicts(
    board: Board, first: Sequence[Item], minimal: bool, context: Context, rng: Random
) -> Iterator[Conflict]:
    """Yield each conflict that is left once the members of those before it are blanked."""
    items = first
    for _ in range(_MOST_TROUBLES - 1):
        board = changed(board, dict.fromkeys(items, 0))
        if decide(board, context, prove=False, budget=_SAT_CONFLICTS).verdict != Verdict.NONE:
            context.deadline.check()
            return
        conflict = Conflict(board, context)
        conflict.localize(rng, centres=_CENTRES)
        conflict.explain()
        if minimal:
            conflict.minimize()
        items = conflict.items
        if not items:
            return
        yield conflict


def shares(
    board: Board, conflicts: Sequence[Sequence[Item]], fixes: Fixes
) -> tuple[list[Sequence[Item]], list[list[Fix]]]:
    """The conflicts, and each one's part in the fixes of the whole, with the best fix's verdict.

    The two sums of a cell that were exchanged are one slip. If they are in two conflicts, then the
    larger is left empty, and the smaller takes its part too.
    """
    owner = {item: at for at, items in enumerate(conflicts) for item in items}
    members = list(owner)
    ranked = fixes.ranked()
    for item in {item for whole in ranked for item in fixes.found[whole]} - owner.keys():
        # An item that is in no conflict goes with the nearest that is in one.
        nearest = by_distance(board, members, cells_of(board, item)[0])[0]
        owner[item] = owner[nearest]
    left = list(conflicts)
    for pair in combinations(fixes.found[ranked[0]].items(), 2):
        if fix_of(board, dict(pair), Verdict.UNKNOWN).slip == SIDES_EXCHANGED:
            smaller, larger = sorted(
                (owner[item] for item, _ in pair), key=lambda at: len(left[at])
            )
            if smaller != larger:
                left[larger] = []
                owner = {item: smaller if at == larger else at for item, at in owner.items()}
    found: list[dict[object, Fix]] = [{} for _ in conflicts]
    for whole in ranked:
        for at, known in enumerate(found):
            if part := {item: new for item, new in fixes.found[whole].items() if owner[item] == at}:
                fix = fix_of(board, part, whole.verdict)
                known.setdefault(fix.changes, fix)
    return left, [list(known.values()) for known in found]


def fixes_alone(
    board: Board, theme: Theme, conflicts: Sequence[Sequence[Item]], at: int, context: Context
) -> list[Fix]:
    """The likeliest single changes that end one conflict. They have no verdict on the whole.

    The other conflicts are blanked meanwhile. To solve so loose a board is slow, and rules out few
    changes, so it is only propagated.
    """
    held = theme.held_in(board)
    own = keeping(held, conflicts[at])
    others = [item for other, items in enumerate(conflicts) if other != at for item in items]
    free = [item for item in conflicts[at] if item not in items_of(theme.kept)]
    # If a fault that was not told apart spoils every change, the conflict's own clues decide.
    for judge in changed(held, dict.fromkeys(others, 0)), own:
        found = [{item: new} for item in free for new in _other_values(judge, item, context)]
        if found:
            break
    values = {fix_of(board, one, Verdict.UNKNOWN): one for one in found}
    likeliest = likeliest_first(board, values)[:_MOST_TRIED_ALONE]
    if dead_end(own, context) is not None:
        return likeliest
    # Propagation does not show this conflict, so it cannot tell whether a change ends it.
    return [
        fix
        for fix in likeliest
        if decide(changed(own, values[fix]), context, prove=False, budget=_SAT_CONFLICTS).first
    ]


def _other_values(board: Board, item: Item, context: Context) -> Iterator[int]:
    context.deadline.check()
    try:
        candidates = Candidates(changed(board, {item: 0}))
    except DeadEnd:
        return
    for new in values_left(candidates, item):
        with assuming(candidates, item, new) as assumption:
            if assumption.holds and new != value_of(board, item):
                yield new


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
