"""Solve by always taking the easiest technique that makes progress. Grades are made from this.

At each turn the ranks are tried from the lowest up, and one deduction of the first rank that has
any is made. Then it starts again from the lowest. So a technique is used only where all the easier
ones are stuck, and the hardest one used is one that the puzzle really needs.

For example, where 3 in two cells crosses 4 in two, rank 1 has nothing to offer. Rank 2 puts a 1 in
the shared cell. Then rank 1 fills the last cell of each run, with 2 and with 3.

To keep this quick, each technique remembers what it has on offer, and looks again only at the runs
whose marks have changed since.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import ONLY
from kakuro_sat.logic.marks import Deduction, Marks
from kakuro_sat.logic.techniques import TECHNIQUES, Technique, in_run
from kakuro_sat.system.clock import Clock


class Inference(NamedTuple):
    """A deduction that was acted on. `choices` counts those that were on offer at its rank."""

    technique: Technique
    deduction: Deduction
    placed: dict[int, int]
    choices: int


class _Offers:
    """One technique's deductions, by run or cell, looked at again only where marks changed."""

    def __init__(self, technique: Technique, marks: Marks) -> None:
        self.technique = technique
        self.marks = marks
        # The runs to look at again, as a set that keeps its order. The newest offer is taken
        # first, so starting from the last run makes the solving start from the first.
        self.stale = dict.fromkeys(reversed(range(len(marks.open))))
        # The deductions that give a digit, and those that only remove candidates.
        self.placing: dict[int, Deduction] = {}
        self.narrowing: dict[int, Deduction] = {}

    def refresh(self, clock: Clock) -> None:
        marks, technique = self.marks, self.technique
        if technique.on_grid:
            # Only the shortest finding is on offer, so one key is enough.
            self._note(0, next(technique.on_grid(marks, clock), None))
        elif technique.at_cell:
            cells = dict.fromkeys(cell for run in self.stale for cell in marks.layout.runs[run])
            for cell in cells:
                self._note(cell, None if marks.fill[cell] else technique.at_cell(marks, cell))
        elif technique.in_run:
            for run in self.stale:
                self._note(run, in_run(technique.in_run, marks, run) if marks.open[run] else None)
        self.stale.clear()

    def _note(self, key: int, deduction: Deduction | None) -> None:
        """Replace what is on offer at one run or cell."""
        self.placing.pop(key, None)
        self.narrowing.pop(key, None)
        if not deduction:
            return
        if self.marks.settled_by(deduction):
            self.placing[key] = deduction
        else:
            self.narrowing[key] = deduction


class Deducer:
    """Solves a board that has a solution, with the techniques up to the rank `hardest`."""

    def __init__(self, board: Board, clock: Clock, hardest: int = TECHNIQUES[-1].rank) -> None:
        self.marks = Marks(board)
        self._clock = clock
        self._open_cells = len(self.marks.open_cells())
        self._offers = [
            _Offers(technique, self.marks) for technique in TECHNIQUES if technique.rank <= hardest
        ]
        by_rank = groupby(self._offers, lambda offers: offers.technique.rank)
        self._ranks = [list(same_rank) for _, same_rank in by_rank]

    @property
    def finished(self) -> bool:
        return not self._open_cells

    def inferences(self) -> Iterator[Inference]:
        while self._open_cells and (inference := self._next()):
            yield inference

    def _next(self) -> Inference | None:
        self._clock.check(f"{self._open_cells} cells open")
        for rank in self._ranks:
            for offers in rank:
                offers.refresh(self._clock)
            # Within a rank, a deduction that gives a digit comes before one that does not.
            piles = [(offers, offers.placing) for offers in rank]
            piles += [(offers, offers.narrowing) for offers in rank]
            for offers, pile in piles:
                if pile:
                    choices = sum(len(pile) for _, pile in piles)
                    # The newest offer is next to the last inference, which is where a person looks.
                    _, deduction = pile.popitem()
                    return Inference(offers.technique, deduction, self._apply(deduction), choices)
        return None

    def _apply(self, deduction: Deduction) -> dict[int, int]:
        """Make the deduction, and return the digits that it places, by cell."""
        marks = self.marks
        for cell, mask in deduction.keep.items():
            marks.candidates[cell] &= mask
        placed = {cell: ONLY[marks.candidates[cell]] for cell in marks.settled_by(deduction)}
        touched = list(deduction.keep)
        for cell, digit in placed.items():
            touched += marks.write(cell, digit)
        self._open_cells -= len(placed)
        self._mark_stale(touched)
        return placed

    def _mark_stale(self, cells: Iterable[int]) -> None:
        runs = {run: None for cell in cells for run in self.marks.runs_of(cell)}
        for offers in self._offers:
            offers.stale |= runs
