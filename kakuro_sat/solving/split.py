"""Presolve a board, and split what is left into areas that can each be solved alone."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from random import Random

from kakuro_sat.core.areas import Area, plain_area
from kakuro_sat.core.board import Board
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from kakuro_sat.kernel.search import LocalSearch, Search
from kakuro_sat.presolve import arithmetic
from kakuro_sat.presolve.blanks import bound_blanks
from kakuro_sat.presolve.bridges import Unbalanced, settle_bridges
from kakuro_sat.presolve.reasons import failure_text
from kakuro_sat.solving.context import Context

_SEED = 0  # of local search, so that a puzzle always gets the same solutions


class NoSolution(Exception):
    """Its text is the reason. Wording one is slow and seldom wanted, so it waits until it is."""

    def __init__(self, reason: Callable[[], str]) -> None:
        self._reason = reason

    def __str__(self) -> str:
        return self._reason()


class Split:
    """`settled` has the digits that every solution has, and 0 elsewhere. `groups` has the cells of
    each open area, the smallest first. No two areas share a run.

    Raises NoSolution if presolve alone shows that there is none.
    """

    def __init__(self, board: Board, context: Context) -> None:
        self.board = board
        self._context = context
        if not context.presolve:
            self.settled = [0] * board.layout.size
            self.groups = sorted(board.layout.regions, key=len)
            return
        reason = arithmetic.objection(board) if arithmetic.totals_differ(board) else None
        context.lap("arithmetic")
        if reason:
            raise NoSolution(lambda: reason)
        try:
            self.candidates = Candidates(board)
            self.groups = [] if self.candidates.are_settled() else self._open_areas()
        except (DeadEnd, Unbalanced) as end:
            raise NoSolution(partial(failure_text, board, end)) from None
        finally:
            context.lap("propagation")
        self.settled = self.candidates.settled()

    def _open_areas(self) -> list[list[int]]:
        """Draw on the totals, at bridges and at blank clues, until they say no more."""
        deadline = self._context.deadline
        has_blanks = not all(self.board.sums)
        while True:
            cells = self.candidates.open_cells()
            if settle_bridges(self.candidates, cells, deadline):
                continue
            groups = sorted(self.board.layout.groups(cells), key=len)
            deadline.check()
            if not (has_blanks and self._bound_blanks(groups)):
                return groups

    def _bound_blanks(self, groups: list[list[int]]) -> bool:
        """Whether the sum of any blank clue was narrowed."""
        changed = False
        for group in groups:
            self._context.deadline.check()
            changed |= bound_blanks(self.candidates, group)
        return changed

    def area(self, cells: Sequence[int]) -> Area:
        if self._context.presolve:
            return self.candidates.area(cells)
        return plain_area(self.board, cells)

    @cached_property
    def search(self) -> Search:
        return Search(self.candidates, self._context.deadline)

    @cached_property
    def local_search(self) -> LocalSearch:
        return LocalSearch(self.candidates, Random(_SEED), self._context.deadline)
