"""Look for the solutions of an area, by depth-first search or by local search.

Both work on the candidates as they are when they are asked, so they can run under an assumption.
The cells that they are given must be a whole area: every other cell of their runs is settled.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from kakuro_sat.core.areas import Digits
from kakuro_sat.core.board import Board, Fill, filled_with
from kakuro_sat.core.outcomes import Found, GaveUp, Refuted
from kakuro_sat.kernel import Ints, depth_first, ints
from kakuro_sat.kernel.assignment import Assignment
from kakuro_sat.kernel.candidates import Candidates, propagator_of
from kakuro_sat.kernel.flow import Flow
from kakuro_sat.kernel.walk import Walk
from kakuro_sat.system.deadline import Deadline

_STEPS_FOR_A_FILL = 300  # for each cell


def _checked(candidates: Candidates, cells: Sequence[int]) -> Ints:
    """The cells as an array, once it is sure that the kernel's loops can take them."""
    if not all(candidates.of_each(cells)):
        raise ValueError("these are not the white cells of an area")
    return ints(cells)


class Search:
    """Depth-first search, which can refute. Its effort is counted in revisions of a run.

    `with_flow` checks the totals at each step (flow.py). That is slower, and wins where they
    matter.
    """

    def __init__(self, candidates: Candidates, deadline: Deadline) -> None:
        self._candidates = candidates
        self._search = depth_first.DepthFirstSearch(propagator_of(candidates), deadline)

    def prefer(self, digits: Digits) -> None:
        """Try these digits first. After a solution is found, its own digits are."""
        self._search.prefer(digits)

    def find(
        self, cells: Sequence[int], effort: int, with_flow: bool = False
    ) -> Found | Refuted | GaveUp:
        self._search.prepare(_checked(self._candidates, cells), effort, with_flow)
        return self._outcome(self._search.find())

    def find_second(
        self, first: Digits, effort: int, with_flow: bool = False
    ) -> Found | Refuted | GaveUp:
        """Another solution for the cells of `first`, which must be one."""
        self._search.prepare(_checked(self._candidates, list(first)), effort, with_flow)
        self._search.prefer(first)
        return self._outcome(self._search.find_second())

    def _outcome(self, code: int) -> Found | Refuted | GaveUp:
        if code == depth_first.FOUND:
            return Found(self._search.solution())
        if code == depth_first.REFUTED:
            return Refuted()
        return GaveUp()

    def list_solutions(
        self, cells: Sequence[int], found: list[Digits], most: int, effort: int
    ) -> bool:
        """Add solutions to `found` until it has `most`, or all. False says that it gave up."""
        self._search.prepare(_checked(self._candidates, cells), effort, False)
        return self._search.enumerate(found, most) != depth_first.GAVE_UP

    def shave(self, cells: Sequence[int], effort: int) -> Refuted | GaveUp:
        """Remove the candidates that fail as soon as they are assumed. It finds no solution."""
        self._search.prepare(_checked(self._candidates, cells), effort, False)
        return GaveUp() if self._search.shave() else Refuted()


def unbalanced_runs(candidates: Candidates) -> list[int]:
    """A group of runs whose boundary cannot make up what its sums need, if the flow finds one.

    The flow's cut may pass through a run, which then goes with the side that has most of it.
    """
    flow = Flow(propagator_of(candidates))
    if flow.is_feasible(ints(candidates.open_cells())):
        return []
    cells_inside = Counter(flow.blocked_runs())
    lengths = candidates.layout.lengths
    return [run for run, cells in cells_inside.items() if 2 * cells > lengths[run]]


class LocalSearch:
    """It is quick where solutions are many, and can never refute. Its effort is steps a cell."""

    def __init__(self, candidates: Candidates, rng: Random, deadline: Deadline) -> None:
        self._candidates, self._deadline = candidates, deadline
        self._assignment = Assignment(propagator_of(candidates), rng)
        self._walk = Walk(self._assignment)

    def stand_on(self, digits: Digits) -> None:
        """Start from these digits, of a whole area or more. Otherwise it goes on where it was."""
        _checked(self._candidates, list(digits))
        self._assignment.stand_on(digits)

    def find(self, cells: Sequence[int], effort: int) -> Found | GaveUp:
        self._assignment.focus(_checked(self._candidates, cells))
        return self._outcome(self._walk.find(effort, self._deadline))

    def find_at_random(self, cells: Sequence[int], effort: int) -> Found | GaveUp:
        """Find a solution, starting from random digits, not from those that suit the sums."""
        self._assignment.focus(_checked(self._candidates, cells))
        is_filled = self._assignment.fill_in(False)
        return self._outcome(is_filled and self._walk.find(effort, self._deadline))

    def find_second(self, first: Digits, nudges: int) -> Found | GaveUp:
        """A solution near `first`: one that paths lead to, or else that so many nudges do."""
        self.stand_on(first)
        self._assignment.focus(ints(first))
        is_found = self._walk.find_second(0, self._deadline)
        if nudges and not is_found:
            is_found = self._walk.find_second(nudges, self._deadline)
        return self._outcome(is_found)

    def _outcome(self, is_found: bool) -> Found | GaveUp:
        return Found(self._assignment.solution()) if is_found else GaveUp()

    def wander(self, cells: Sequence[int], seen: list[int], nudges: int) -> tuple[int, int]:
        """From the solution that it stands on, try to meet each candidate that is not `seen`.

        `seen` has a mask for every square of the grid, and gains the digits that are met. Returns
        how many candidates were tried for, and how many of those were met.
        """
        if len(seen) != self._candidates.layout.size:
            raise ValueError("`seen` is not of this grid")
        self._assignment.focus(_checked(self._candidates, cells))
        return self._walk.wander(seen, nudges, self._deadline)


def random_fill(board: Board, rng: Random, deadline: Deadline | None = None) -> Fill | None:
    """Any solution of a board that has few clues or none. None says only that none was met."""
    search = LocalSearch(Candidates(board), rng, deadline or Deadline())
    outcome = search.find_at_random(board.layout.cells, _STEPS_FOR_A_FILL)
    if isinstance(outcome, Found):
        return filled_with([0] * board.layout.size, outcome.digits)
    return None
