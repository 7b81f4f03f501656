"""Techniques that look at one cell and its two runs."""

from collections.abc import Sequence
from functools import partial

from kakuro_sat.core.digits import ONLY, union
from kakuro_sat.logic.marks import Deduction, Marks
from kakuro_sat.logic.phrases import either, sets_text

# A reason lists up to so many digit sets of a run. Beyond that it gives only their digits.
_MOST_SETS = 4


def single(marks: Marks, cell: int) -> Deduction | None:
    """The cell has one candidate left."""
    mask = marks.candidates[cell]
    if not ONLY[mask]:
        return None
    # The reason depends on which earlier steps are told, so telling.py words it.
    return Deduction({cell: marks.every}, {}, marks.runs_of(cell), lambda: "")


def crossing(marks: Marks, cell: int) -> Deduction | None:
    """The digit is in a set of both runs: where 4 in two cells crosses 3 in two, it is 1."""
    across, down = marks.layout.across[cell], marks.layout.down[cell]
    shared = marks.allowed[across] & marks.allowed[down]
    if not marks.candidates[cell] & ~shared:
        return None
    written = marks.written
    reason = partial(_crossing_reason, marks, across, written[across], down, written[down])
    return Deduction({cell: shared}, {}, (across, down), reason)


def _crossing_reason(
    marks: Marks, across: int, in_across: Sequence[int], down: int, in_down: Sequence[int]
) -> str:
    """Word a crossing, given the digits that were written in its two runs."""
    across_rest, down_rest = marks.rest_then(across, in_across), marks.rest_then(down, in_down)
    across_allows, down_allows = union(across_rest.sets()), union(down_rest.sets())
    shared = across_allows & down_allows
    # A run's sets are cited only if they rule out a digit that the other run allows, and that is
    # not ruled out just by being written in this one.
    across_matters = (down_allows & across_rest.free) != shared
    down_matters = (across_allows & down_rest.free) != shared
    cited = []
    if across_matters or not down_matters:
        cited.append((marks.described(across, in_across), across_rest.sets()))
    if down_matters:
        cited.append((marks.described(down, in_down), down_rest.sets()))
    return "; ".join(f"{run}, so {_choice_text(sets)}" for run, sets in cited)


def _choice_text(sets: tuple[int, ...]) -> str:
    if len(sets) <= _MOST_SETS:
        return sets_text(sets)
    return f"its digits are from {either(union(sets))}"
