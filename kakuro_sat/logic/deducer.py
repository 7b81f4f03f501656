"""Solve by always taking the easiest technique that makes progress. Grades are made from this.

At each turn the ranks are tried from the lowest up, and one deduction of the first rank that has
any is made. Then it starts again from the lowest. So a technique is used only where all the easier
ones are stuck, and the hardest one used is one that the puzzle really needs.

For example, where 3 in two cells crosses 4 in two, rank 1 has nothing to offer. Rank 2 puts a 1 in
the shared cell. Then rank 1 fills the last cell of each run, with 2 and with 3.

To keep this quick, each technique remembers what it has on offer, and looks again only at the runs
whose marks have changed since.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import ONLY
from kakuro_sat.logic.marks import Deduction, Marks
from kakuro_sat.logic.techniques import TECHNIQUES, AtCell, InRun, Technique, found_in, in_run
from kakuro_sat.system.deadline import Deadline


class Inference(NamedTuple):
    """A deduction that was acted on. `choices` counts those that were on offer at its rank."""

    technique: Technique
    deduction: Deduction
    placed: dict[int, int]
    choices: int


class _Offers:
    """Where one technique has a deduction. It looks again only where the marks have changed.

    A place is a run, a cell, or 0 for the whole grid. Most offers lapse before they are taken, so
    a run's or a cell's deduction is only built by `take`.
    """

    def __init__(self, technique: Technique, marks: Marks, changed_runs: list[int]) -> None:
        """`changed_runs` is a log, which goes on growing."""
        self.technique = technique
        self._marks = marks
        self._changed_runs = changed_runs
        self._runs_seen = 0
        self._on_grid: Deduction | None = None
        # The places whose deduction gives a digit, and those where it only removes candidates. Each
        # is a set that keeps its order.
        self.placing: dict[int, None] = {}
        self.narrowing: dict[int, None] = {}

    def refresh(self, deadline: Deadline) -> None:
        marks, technique = self._marks, self.technique
        runs = dict.fromkeys(self._changed_runs[self._runs_seen :])
        self._runs_seen = len(self._changed_runs)
        if technique.at_cell:
            self._refresh_cells(technique.at_cell, runs)
        elif technique.in_run:
            self._refresh_runs(technique.in_run, runs)
        elif technique.on_grid:
            self.withdraw(0)
            # Only the shortest finding is on offer.
            self._on_grid = next(technique.on_grid(marks, deadline), None)
            if self._on_grid:
                (self.placing if marks.settled_by(self._on_grid) else self.narrowing)[0] = None

    def _refresh_cells(self, look: AtCell, runs: Iterable[int]) -> None:
        marks, placing, narrowing = self._marks, self.placing, self.narrowing
        for cell in {cell: None for run in runs for cell in marks.open[run]}:
            if cell in placing:
                del placing[cell]
            elif cell in narrowing:
                del narrowing[cell]
            if deduction := look(marks, cell):
                is_settled = ONLY[marks.candidates[cell] & deduction.keep[cell]]
                (placing if is_settled else narrowing)[cell] = None

    def _refresh_runs(self, look: InRun, runs: Iterable[int]) -> None:
        marks, placing, narrowing = self._marks, self.placing, self.narrowing
        most_cells = self.technique.most_cells
        for run in runs:
            if run in placing:
                del placing[run]
            elif run in narrowing:
                del narrowing[run]
            cells = marks.open[run]
            if 0 < len(cells) <= most_cells and (found := found_in(look, marks, run)):
                kept = [marks.candidates[cells[at]] & mask for at, mask in found.keep.items()]
                (placing if any(map(ONLY.__getitem__, kept)) else narrowing)[run] = None

    def withdraw(self, place: int) -> None:
        self.placing.pop(place, None)
        self.narrowing.pop(place, None)

    def take(self, pile: dict[int, None]) -> Deduction:
        """The newest offer is next to the last inference, which is where a person looks."""
        place, _ = pile.popitem()
        technique, deduction = self.technique, self._on_grid
        if technique.at_cell:
            deduction = technique.at_cell(self._marks, place)
        elif technique.in_run:
            deduction = in_run(technique.in_run, self._marks, place)
        assert deduction
        return deduction


class Deducer:
    """Solves a board that has a solution, with the techniques up to the rank `hardest`."""

    def __init__(
        self, board: Board, deadline: Deadline, hardest: int = TECHNIQUES[-1].rank
    ) -> None:
        self.marks = Marks(board)
        self._deadline = deadline
        self._open_cells = len(self.marks.open_cells())
        # The newest offer is taken first, so this order makes the solving start from the first run.
        self._changed_runs = list(reversed(range(len(self.marks.open))))
        every = [
            _Offers(technique, self.marks, self._changed_runs)
            for technique in TECHNIQUES
            if technique.rank <= hardest
        ]
        self._at_cells = [offers for offers in every if offers.technique.at_cell]
        by_rank = groupby(every, lambda offers: offers.technique.rank)
        self._ranks = [list(same_rank) for _, same_rank in by_rank]

    @property
    def finished(self) -> bool:
        return not self._open_cells

    def inferences(self) -> Iterator[Inference]:
        while self._open_cells and (inference := self._next()):
            yield inference

    def _next(self) -> Inference | None:
        self._deadline.check(f"{self._open_cells} cells open")
        for rank in self._ranks:
            choices = 0
            for offers in rank:
                offers.refresh(self._deadline)
                choices += len(offers.placing) + len(offers.narrowing)
            if choices:
                offers, deduction = _first_offer(rank)
                return Inference(offers.technique, deduction, self._apply(deduction), choices)
        return None

    def _apply(self, deduction: Deduction) -> dict[int, int]:
        """Make the deduction, and return the digits that it places, by cell."""
        marks = self.marks
        placed = {}
        for cell, mask in deduction.keep.items():
            marks.candidates[cell] &= mask
            if digit := ONLY[marks.candidates[cell]]:
                placed[cell] = digit
        touched = list(deduction.keep)
        for cell, digit in placed.items():
            touched += marks.write(cell, digit)
            for offers in self._at_cells:
                offers.withdraw(cell)
        self._open_cells -= len(placed)
        for cell in touched:
            self._changed_runs += marks.layout.across[cell], marks.layout.down[cell]
        return placed


def _first_offer(rank: list[_Offers]) -> tuple[_Offers, Deduction]:
    """Within a rank, a deduction that gives a digit comes before one that does not."""
    for offers in rank:
        if offers.placing:
            return offers, offers.take(offers.placing)
    offers = next(offers for offers in rank if offers.narrowing)
    return offers, offers.take(offers.narrowing)
