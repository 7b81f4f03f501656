"""Ask for the solutions of one open area, by the cheapest means that can answer.

Local search comes first if the area is loose, since it then has solutions in plenty. Depth-first
search comes next, on a budget. If both give up, the area's formula goes to the SAT solver. So an
`AreaSearch` never gives up: it finds, or it refutes, or it raises LimitError.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property, partial
from typing import Self

from kakuro_sat.core.areas import Digits
from kakuro_sat.core.digits import SIZE
from kakuro_sat.core.outcomes import Found, GaveUp, Refuted
from kakuro_sat.kernel.budgets import loop_budget, task_budget
from kakuro_sat.sat.session import OverBudget
from kakuro_sat.solving.area_solver import AreaSolver
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.split import Split

# These were tuned on the benchmark's sets. None of them can change a verdict.
# Below this many candidates a cell, solutions are too rare for local search to meet one.
_LOOSE = 4.0
# Local search and the SAT solver take turns at a loose area, each turn twice as long as the last.
# The first has this many steps a cell, and more for each cell that the area has.
_STEPS, _MORE_STEPS = 360, 6
# The solver's first turn has so many conflicts, and one more for so many steps.
_CONFLICTS, _STEPS_A_CONFLICT = 1000, 1500
_NUDGES = 20  # towards a second solution, in a piece of an area that is not small
_SMALL_PIECE = 30  # cells
# Depth-first search first gets this many revisions for each cell, counting a few cells more than
# there are, up to a limit. Shaving and the search with flow then each get so many times that.
_REVISIONS, _SPARE_CELLS, _MOST_CELLS = 25, 10, 2000
_SECOND_WIND = 20
_REVISIONS_TO_LIST, _MOST_LISTED = 125, 10**6  # for each cell, and each solution that is wanted

# A depth-first search, given its effort and whether to use the flow.
_DepthFirst = Callable[[int, bool], Found | Refuted | GaveUp]


class AreaSearch:
    """The formula is built only if the kernel does not spare us that.

    `budget` bounds the conflicts of each call on the SAT solver.
    """

    def __init__(
        self, split: Split, cells: Sequence[int], context: Context, budget: int | None = None
    ) -> None:
        self._split = split
        self._cells = cells
        self._context = context
        self._budget = budget
        self._open = ExitStack()
        self._is_loose = False
        if context.shortcuts:
            candidates = sum([SIZE[mask] for mask in split.candidates.of_each(cells)])
            self._is_loose = candidates >= _LOOSE * len(cells)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    @cached_property
    def _solver(self) -> AreaSolver:
        area = self._split.area(self._cells)
        return self._open.enter_context(AreaSolver(self._split.board, area, self._context))

    def first(self) -> Found | Refuted:
        """One solution."""
        steps = _STEPS + _MORE_STEPS * len(self._cells)
        if self._is_loose and isinstance(walked := self._local_search(steps), Found):
            return walked
        if self._context.shortcuts:
            outcome = self._depth_first(partial(self._split.search.find, self._cells))
            if not isinstance(outcome, GaveUp):
                return outcome
        if self._is_loose:
            return self._in_turns(steps)
        return self._solver.find("first solve", budget=self._budget)

    def _in_turns(self, steps: int) -> Found | Refuted:
        """Local search finds solutions sooner, but only the solver can show that there is none."""
        conflicts = _CONFLICTS + steps * len(self._cells) // _STEPS_A_CONFLICT
        left = self._budget
        while left is None or conflicts < left:
            with suppress(OverBudget):
                return self._solver.find("first solve", budget=conflicts)
            if left is not None:
                left -= conflicts
            steps, conflicts = 2 * steps, 2 * conflicts
            if isinstance(walked := self._local_search(steps), Found):
                return walked
        return self._solver.find("first solve", budget=left)

    def second(self, first: Digits) -> Found | Refuted:
        """Another solution than the first. Refuted is what makes the area unique."""
        if self._context.shortcuts:
            outcome = self._second_in_the_kernel(first, nudges=0)
            if not isinstance(outcome, GaveUp):
                return outcome
        self._solver.block(first)
        return self._solver.find("second solve", budget=self._budget)

    def second_with(self, first: Digits, having: Digits) -> Found | Refuted:
        """Another solution that shares these digits with the first."""
        if self._context.shortcuts:
            outcome = self._second_in_some_piece(first, having)
            if not isinstance(outcome, GaveUp):
                return outcome
        both = [first]
        self._solver.prefer(first)
        self._solver.add_solutions(both, 2, having)
        return Found(both[1]) if len(both) == 2 else Refuted()

    def _second_in_some_piece(self, first: Digits, having: Digits) -> Found | Refuted | GaveUp:
        """Assume some digits, and seek a second solution in each piece that stays open."""
        candidates = self._split.candidates
        self._split.local_search.stand_on(first)
        all_refuted = True
        with candidates.assuming(digits=having) as assumption:
            assert assumption.holds, "the first solution has these digits"
            masks = zip(self._cells, candidates.of_each(self._cells), strict=True)
            open_cells = [cell for cell, mask in masks if SIZE[mask] > 1]
            for cells in sorted(candidates.layout.groups(open_cells), key=len):
                piece = AreaSearch(self._split, cells, self._context)
                nudges = loop_budget(_NUDGES) if len(cells) > _SMALL_PIECE else 0
                outcome = piece._second_in_the_kernel({c: first[c] for c in cells}, nudges)
                if isinstance(outcome, Found):
                    return Found(first | outcome.digits)
                if isinstance(outcome, GaveUp):
                    all_refuted = False
        return Refuted() if all_refuted else GaveUp()

    def _second_in_the_kernel(self, first: Digits, nudges: int) -> Found | Refuted | GaveUp:
        if self._is_loose or nudges:
            try:
                walked = self._split.local_search.find_second(first, nudges)
            finally:
                self._context.lap("local search")
            if isinstance(walked, Found):
                return walked
        return self._depth_first(partial(self._split.search.find_second, first))

    def add_solutions(
        self, found: list[Digits], most: int, having: Digits | None = None, insist: bool = True
    ) -> bool:
        """Grow `found`, which holds a solution, until it has `most` or all that there are.

        They all share the digits of `having`. Unless it is to `insist`, it gives up if depth-first
        search does, and then returns False.
        """
        if self._context.shortcuts:
            if self._add_by_depth_first(found, most, having or {}):
                return True
            if not insist:
                return False
        self._solver.prefer(found[0])
        self._solver.add_solutions(found, most, having or {})
        return True

    def _add_by_depth_first(self, found: list[Digits], most: int, having: Digits) -> bool:
        search = self._split.search
        effort = task_budget(_REVISIONS_TO_LIST * (len(self._cells) + min(most, _MOST_LISTED)))
        listed: list[Digits] = []
        with self._split.candidates.assuming(digits=having) as assumption:
            assert assumption.holds, "the solution that is known has these digits"
            search.prefer(found[0])
            try:
                return search.list_solutions(self._cells, listed, most + 1, effort)
            finally:
                # Those that were met count, even if the time then ran out.
                known = {tuple(digits.values()) for digits in found}
                new = [digits for digits in listed if tuple(digits.values()) not in known]
                found += new[: most - len(found)]

    def _local_search(self, steps: int) -> Found | GaveUp:
        try:
            return self._split.local_search.find(self._cells, task_budget(steps))
        finally:
            self._context.lap("local search")

    def _depth_first(self, search: _DepthFirst) -> Found | Refuted | GaveUp:
        """Search briefly. If that gives up, shave, and search for longer with the flow."""
        effort = _REVISIONS * min(len(self._cells) + _SPARE_CELLS, _MOST_CELLS)
        try:
            outcome = search(effort, False)
            if not isinstance(outcome, GaveUp):
                return outcome
            effort = loop_budget(_SECOND_WIND * effort)
            # In a loose area nearly every assumption holds, so shaving would remove nothing.
            if not self._is_loose:
                outcome = self._split.search.shave(self._cells, effort)
            return search(effort, True) if isinstance(outcome, GaveUp) else outcome
        finally:
            self._context.lap("depth-first search")
