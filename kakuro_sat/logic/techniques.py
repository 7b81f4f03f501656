"""The table of techniques, which explain, hint and grade all read.

A new technique is a function and an entry in TECHNIQUES. The function goes in run_techniques.py if
it looks at one run, in cell_techniques.py if it looks at one cell, and in a module of its own if it
looks at the whole grid. tests/logic/test_technique_table.py names whatever else must change.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.logic import cell_techniques, chains, run_techniques, totals
from kakuro_sat.logic.marks import CACHE_SIZE, Deduction, Marks, Rest
from kakuro_sat.logic.run_techniques import Found
from kakuro_sat.system.deadline import Deadline

InRun = Callable[[Rest], Found | None]
AtCell = Callable[[Marks, int], Deduction | None]


class Cost(NamedTuple):
    """How much work it is to follow a step, where filling the last cell of a run costs 1.

    A step costs `fixed`, and `per_cell` more for each open cell of the runs that it reads. The
    figures are judgements, not measurements. They choose which steps are told, and change no grade.
    """

    fixed: float
    per_cell: float = 0


class Technique(NamedTuple):
    """One kind of deduction. Exactly one of `in_run`, `at_cell` and `on_grid` is given."""

    name: str
    # A higher rank is harder to see. The highest that a puzzle needs decides its level.
    rank: int
    cost: Cost
    # What a hint says before it shows the step.
    idea: str
    # Looks at what is left of one run.
    in_run: InRun | None = None
    # It finds nothing in a run with more open cells than this, so the deducer need not ask.
    most_cells: int = MAX_DIGITS
    # Looks at one cell and its two runs.
    at_cell: AtCell | None = None
    # Looks at the whole grid, and yields first the finding that is quickest to follow. Grades use
    # it at its rank. `explain` and `hint` turn to it only when nothing within runs makes progress,
    # but for the area totals, which routes.py also tries in place of a long route.
    on_grid: Callable[[Marks, Deadline], Iterator[Deduction]] | None = None
    # A sum with one or two open cells is explained only by run techniques that set this. They count
    # as plain whatever their rank, and anything else would be a long way to say the same.
    for_short_sums: bool = False
    # The step narrows every cell that it can, and not only those that the next digit depends on.
    narrows_whole_run: bool = False
    # The step cites all the run's pencil marks, because its text would be longer with fewer.
    cites_all_marks: bool = False


# In order of rank. Within a rank, the earlier is preferred.
TECHNIQUES = (
    Technique(
        "last-cell",
        rank=1,
        cost=Cost(1),
        idea="A run has only one empty cell, which takes what is left of the sum.",
        in_run=run_techniques.last_cell,
        most_cells=1,
        for_short_sums=True,
    ),
    Technique(
        "single-candidate",
        rank=1,
        cost=Cost(1.2),
        idea="A cell has only one digit left.",
        at_cell=cell_techniques.single,
    ),
    Technique(
        "magic",
        rank=2,
        cost=Cost(1.8),
        idea="Only one set of digits makes what is left of the sum.",
        in_run=run_techniques.magic,
        for_short_sums=True,
        narrows_whole_run=True,
    ),
    Technique(
        "possible-digits",
        rank=2,
        cost=Cost(2.2),
        idea="A cell's digit must suit both its sum across and its sum down.",
        at_cell=cell_techniques.crossing,
    ),
    Technique(
        "bounds",
        rank=3,
        cost=Cost(2, per_cell=0.3),
        idea="Add up the least, or the most, that the run's other cells can hold.",
        in_run=run_techniques.bounds,
    ),
    Technique(
        "one-home",
        rank=4,
        cost=Cost(2.2, per_cell=0.3),
        idea="The run needs a digit that only one of its cells can take.",
        in_run=run_techniques.one_home,
    ),
    Technique(
        "pairing",
        rank=5,
        cost=Cost(2),
        idea="In a sum of two cells, each digit needs its partner in the other cell.",
        in_run=run_techniques.pairing,
        most_cells=2,
        for_short_sums=True,
        cites_all_marks=True,
    ),
    Technique(
        "fitting-sets",
        rank=5,
        cost=Cost(2.3, per_cell=0.4),
        idea="List the sets that make the sum, and drop those that the cells cannot hold.",
        in_run=run_techniques.fitting_sets,
    ),
    Technique(
        "naked-group",
        rank=6,
        cost=Cost(3),
        idea="Some cells use up as many digits, which the rest of the run cannot have.",
        in_run=run_techniques.naked,
    ),
    Technique(
        "hidden-group",
        rank=6,
        cost=Cost(3.5, per_cell=0.4),
        idea="Some digits that the run needs fit only as many of its cells.",
        in_run=run_techniques.hidden,
    ),
    Technique(
        "arrangements",
        rank=7,
        cost=Cost(1.5, per_cell=1.1),
        idea="Try the ways to fill the whole run, in order.",
        in_run=run_techniques.arrangements,
        cites_all_marks=True,
    ),
    Technique(
        "area-totals",
        rank=8,
        cost=Cost(5, per_cell=0.15),
        idea="Add up an area's sums across, and its sums down, and compare the two.",
        on_grid=totals.area_totals,
    ),
    Technique(
        "contradiction",
        rank=9,
        cost=Cost(5, per_cell=0.7),
        idea="Assume a digit, and follow it from run to run until one cannot be filled.",
        on_grid=chains.contradictions,
    ),
)
NAMED = {technique.name: technique for technique in TECHNIQUES}
# The idea of each kind of step that a hint can give: a technique, or a solver's mistake.
IDEAS = {technique.name: technique.idea for technique in TECHNIQUES} | {
    "wrong-digit": "Check the digits that you have written in this run.",
    "wrong-marks": "Check which digits you have left out of your marks in this run.",
}


@lru_cache(maxsize=CACHE_SIZE)
def _found(look: InRun, *rest: Any) -> Found | None:
    return look(Rest(*rest))


def found_in(look: InRun, marks: Marks, run: int) -> Found | None:
    """What a run technique finds, by position among the run's open cells."""
    candidates = marks.candidates
    masks = tuple([candidates[cell] for cell in marks.open[run]])
    return _found(look, marks.left[run], masks, marks.free[run])


def in_run(look: InRun, marks: Marks, run: int, rest: Rest | None = None) -> Deduction | None:
    """Apply a run technique, and turn the positions of what it finds into cells of the grid."""
    found = _found(look, *rest) if rest else found_in(look, marks, run)
    if not found:
        return None
    cells, describe = marks.open[run], marks.describer(run)
    return Deduction(
        keep={cells[at]: mask for at, mask in found.keep.items()},
        needs={cells[at]: mask for at, mask in found.needs.items() if mask},
        runs=(run,),
        reason=lambda: describe() + found.words([marks.name(cell) for cell in cells]),
        again=lambda: in_run(look, marks, run),
    )
