"""What each cell of a board can still hold. This is the public interface to propagation.

candidates = Candidates(board)                  # raises DeadEnd if there is no solution
with candidates.assuming(digits={cell: 3}) as assumption:
    if assumption.holds:
        outcome = search.find(cells, effort)    # a Search of search.py
# Here the candidates are as they were.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from kakuro_sat.core.areas import Area, Digits, Sum
from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.digits import BIT
from kakuro_sat.kernel import COMPILED, one_run
from kakuro_sat.kernel.propagation import Propagator
from kakuro_sat.kernel.tables import ANY_SUM

FULL_STRENGTH = one_run.ARRANGEMENTS

new_propagator: type[Propagator] = Propagator
if not COMPILED:
    from kakuro_sat.kernel.interpreted import InterpretedPropagator

    new_propagator = InterpretedPropagator


class DeadEnd(Exception):
    """Revising `run` left `cell` with no candidate, so there is no solution."""

    def __init__(self, cell: int, run: int) -> None:
        self.cell = cell
        self.run = run


def started_propagator(board: Board) -> Propagator:
    """For the kernel's own use. Raises DeadEnd."""
    propagator = new_propagator(board, FULL_STRENGTH)
    if not propagator.start():
        raise DeadEnd(propagator.dead_cell, propagator.dead_run)
    return propagator


def is_solved_by(board: Board, rank: int) -> bool:
    """Whether the techniques up to this rank settle every cell, by what they draw from single runs.

    The rank is that of the hardest technique of some level: see one_run.py.
    """
    propagator = new_propagator(board, min(rank, FULL_STRENGTH))
    return propagator.start() and propagator.looseness == 0


class Assumption:
    """It `holds` unless propagation met a dead end, and the candidates then mean nothing."""

    def __init__(self, holds: bool, propagator: Propagator, trail_length: int) -> None:
        self.holds = holds
        self._propagator, self._trail_length = propagator, trail_length

    def settled_cells(self) -> set[int]:
        """The cells that were open before, and that it has settled."""
        return self._propagator.settled_since(self._trail_length)


class Candidates:
    """Always arc consistent: each candidate is part of an arrangement of each of its two runs.

    Whatever narrows them raises DeadEnd if it shows that there is no solution. They are then fit
    only to be dropped, or to be put back by the end of an assumption.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.layout = board, board.layout
        self._propagator = started_propagator(board)

    def of(self, cell: int) -> int:
        """A cell's candidates, as a mask."""
        return self._propagator.masks_of([cell])[0]

    def of_each(self, cells: Iterable[int]) -> list[int]:
        return self._propagator.masks_of(list(cells))

    def are_settled(self) -> bool:
        return self._propagator.looseness == 0

    def settled(self) -> Fill:
        """A fill with the digits that are settled, and 0 elsewhere."""
        return self._propagator.settled()

    def open_cells(self) -> list[int]:
        return self._propagator.open_cells()

    def sum_bounds(self, run: int) -> tuple[int, int]:
        """The least and the most that a run may add up to. They are equal if it has a clue."""
        return self._propagator.sum_bounds(run)

    def remainder(self, run: int) -> int:
        """What the run's open cells must add up to, or 0 if that is not known."""
        return self._propagator.remainder(run)

    def area(self, cells: Sequence[int]) -> Area:
        """What is left to find of these cells, for the SAT solver or for counting."""
        sums = []
        for run in self.layout.runs_through(cells):
            if open_cells := self._propagator.open_in(run):
                sums.append(Sum(run, self.remainder(run), open_cells))
        return Area(dict(zip(cells, self.of_each(cells), strict=True)), sums, {})

    def restrict(self, cell: int, mask: int) -> None:
        """Keep only these of a cell's candidates."""
        if not self._propagator.restrict(cell, mask & self.of(cell)):
            raise DeadEnd(self._propagator.dead_cell, self._propagator.dead_run)

    def bound_sums(self, bounds: Mapping[int, tuple[int, int]]) -> None:
        """Give some runs a least and a greatest sum, within those that they had."""
        for run, (least, most) in bounds.items():
            old_least, old_most = self.sum_bounds(run)
            if not old_least <= least <= most <= min(old_most, ANY_SUM):
                raise ValueError(f"{least} to {most} is not within the bounds of run {run}")
        for run, (least, most) in bounds.items():
            self._propagator.bound_sum(run, least, most)
            self._propagator.wake(run)
        if not self._propagator.propagate():
            raise DeadEnd(self._propagator.dead_cell, self._propagator.dead_run)

    @contextmanager
    def assuming(
        self,
        *,
        digits: Digits | None = None,
        without: Digits | None = None,
        sums: Mapping[int, int] | None = None,
    ) -> Iterator[Assumption]:
        """Assume digits in cells, cells `without` some digit, or sums for runs, in a `with` block.

        Assumptions can be nested. Candidates that are removed inside one come back at its end.
        """
        propagator = self._propagator
        trail_length = propagator.trail_length
        old_bounds = {run: self.sum_bounds(run) for run in sums or {}}
        try:
            holds = self._holds(digits or {}, without or {}, sums or {})
            yield Assumption(holds, propagator, trail_length)
        finally:
            propagator.undo(trail_length)
            for run, (least, most) in old_bounds.items():
                propagator.bound_sum(run, least, most)

    def _holds(self, digits: Digits, without: Digits, sums: Mapping[int, int]) -> bool:
        try:
            if sums:
                self.bound_sums({run: (total, total) for run, total in sums.items()})
            for cell, digit in digits.items():
                self.restrict(cell, BIT[digit])
            for cell, digit in without.items():
                self.restrict(cell, ~BIT[digit])
        except DeadEnd:
            return False
        return True


def propagator_of(candidates: Candidates) -> Propagator:
    """For the kernel's own use."""
    return candidates._propagator
