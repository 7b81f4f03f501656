"""Techniques that look at one cell and its two runs."""

from __future__ import annotations

from kakuro_sat.core.digits import ONLY, union
from kakuro_sat.logic.marks import Deduction, Marks, either, sets_text

_MOST_SETS = 4


def single(marks: Marks, cell: int) -> Deduction | None:
    mask = marks.candidates[cell]
    if not ONLY[mask]:
        return None
    # The reason depends on which earlier steps are told, so the telling words it.
    return Deduction({cell: marks.every}, {}, marks.runs_of(cell), lambda: "")


def crossing(marks: Marks, cell: int) -> Deduction | None:
    runs = marks.runs_of(cell)
    allowed = [marks.allowed(run) for run in runs]
    shared = allowed[0] & allowed[1]
    if not marks.candidates[cell] & ~shared:
        return None
    rests = [marks.rest(run) for run in runs]
    # A run is left out if it rules out nothing that the other does not, but what it holds.
    telling = [side for side in (0, 1) if allowed[1 - side] & rests[side].free != shared] or [0]
    parts = [(marks.describer(runs[side]), rests[side].sets()) for side in telling]

    def reason() -> str:
        return "; ".join(
            f"{describe()}, so {sets_text(sets)}"
            if len(sets) <= _MOST_SETS
            else f"{describe()}, so its digits are from {either(union(sets))}"
            for describe, sets in parts
        )

    return Deduction({cell: shared}, {}, runs, reason)
