"""The techniques. A new one is a function in one of the modules beside this, and a line here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kakuro_sat.logic import cell_techniques, chains, run_techniques, totals
from kakuro_sat.logic.marks import Deduction, Marks, Rest
from kakuro_sat.logic.run_techniques import Found
from kakuro_sat.system.clock import Clock

InRun = Callable[[Rest], Found | None]


class Technique(NamedTuple):
    """It looks at one run, one cell, or the whole grid, where it gives the shortest finding first.

    A higher `rank` is harder to see, and decides the grade. `toil` is how long it is to follow,
    and decides what is told: a fixed part, and a part for each open cell of the runs concerned.
    """

    name: str
    rank: int
    toil: tuple[float, float]
    in_run: InRun | None = None
    at_cell: Callable[[Marks, int], Deduction | None] | None = None
    on_grid: Callable[[Marks, Clock], Iterator[Deduction]] | None = None


TECHNIQUES = (
    Technique("last-cell", 1, (1, 0), in_run=run_techniques.last_cell),
    Technique("single-candidate", 1, (1.2, 0), at_cell=cell_techniques.single),
    Technique("magic", 2, (1.8, 0), in_run=run_techniques.magic),
    Technique("possible-digits", 2, (2.2, 0), at_cell=cell_techniques.crossing),
    Technique("bounds", 3, (2, 0.3), in_run=run_techniques.bounds),
    Technique("one-home", 4, (2.2, 0.3), in_run=run_techniques.one_home),
    Technique("pairing", 5, (2, 0), in_run=run_techniques.pairing),
    Technique("fitting-sets", 5, (2.3, 0.4), in_run=run_techniques.fitting_sets),
    Technique("naked-group", 6, (3, 0), in_run=run_techniques.naked),
    Technique("hidden-group", 6, (3.5, 0.4), in_run=run_techniques.hidden),
    Technique("arrangements", 7, (1.5, 1.1), in_run=run_techniques.arrangements),
    Technique("area-totals", 8, (5, 0.15), on_grid=totals.area_totals),
    Technique("contradiction", 9, (5, 0.7), on_grid=chains.contradictions),
)
NAMED = {technique.name: technique for technique in TECHNIQUES}
# What a hint says of each before it shows the step.
IDEAS = {
    "last-cell": "A run has only one empty cell, which takes what is left of the sum.",
    "single-candidate": "A cell has only one digit left.",
    "magic": "Only one set of digits makes what is left of the sum.",
    "possible-digits": "A cell's digit must suit both its sum across and its sum down.",
    "bounds": "Add up the least, or the most, that the run's other cells can hold.",
    "one-home": "The run needs a digit that only one of its cells can take.",
    "pairing": "In a sum of two cells, each digit needs its partner in the other cell.",
    "fitting-sets": "List the sets that make the sum, and drop those that the cells cannot hold.",
    "naked-group": "Some cells use up as many digits, which the rest of the run cannot have.",
    "hidden-group": "Some digits that the run needs fit only as many of its cells.",
    "arrangements": "Try the ways to fill the whole run, in order.",
    "area-totals": "Add up an area's sums across, and its sums down, and compare the two.",
    "contradiction": "Suppose a digit, and follow it from run to run until one cannot be filled.",
    "wrong-digit": "Check the digits that you have written in this run.",
    "wrong-marks": "Check which digits you have left out of your marks in this run.",
}


@lru_cache(maxsize=2**15)
def _found(technique: InRun, rest: Rest) -> Found | None:
    return technique(rest)


def in_run(technique: InRun, marks: Marks, run: int, rest: Rest | None = None) -> Deduction | None:
    found = _found(technique, rest or marks.rest(run))
    if not found:
        return None
    cells, describe = marks.open[run], marks.describer(run)
    return Deduction(
        {cells[at]: mask for at, mask in found.keep.items()},
        {cells[at]: mask for at, mask in found.needs.items() if mask},
        (run,),
        lambda: describe() + found.words([marks.name(cell) for cell in cells]),
        lambda: in_run(technique, marks, run),
    )
