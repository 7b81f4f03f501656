"""Ask for the solutions of one open area: local search, then trial, then the SAT solver."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from typing import Self

from kakuro_sat.core.areas import Digits
from kakuro_sat.core.digits import BIT, SIZE
from kakuro_sat.kernel import PACE
from kakuro_sat.kernel.trial import FOUND, REFUTED, UNDECIDED
from kakuro_sat.sat.session import OverBudget
from kakuro_sat.solving.areas import AreaSolver, Split
from kakuro_sat.solving.context import Context

# Below this many candidates a cell, solutions are too rare for a walk to meet one.
_LOOSE = 4.0
# The walk's first turn is _STEPS steps a cell, and more in a large area. The solver's turn is
# _CONFLICTS, and one more for so many of those steps. Each turn is twice as long as the last.
_STEPS, _CONFLICTS, _STEPS_A_CONFLICT = 60, 1000, 250
_NUDGES = 20
_REVISIONS = 25  # trial's effort for each cell


class Inquiry:
    """The formula is built only if the kernel does not spare us that. `budget` is in conflicts."""

    def __init__(
        self, split: Split, cells: Sequence[int], context: Context, budget: int | None = None
    ) -> None:
        self._split = split
        self._cells = cells
        self._context = context
        self._budget = budget
        self._open = ExitStack()
        self._loose = False
        if context.shortcuts:
            candidates = split.narrowed.candidates
            self._loose = sum([SIZE[candidates[cell]] for cell in cells]) >= _LOOSE * len(cells)
            split.trial.focus(cells)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    @cached_property
    def solver(self) -> AreaSolver:
        return self._open.enter_context(AreaSolver(self._split.area(self._cells), self._context))

    def first(self) -> Digits | None:
        """None says that there is no solution."""
        steps = _STEPS + len(self._cells)
        if self._loose and (digits := self._walk(steps)):
            return digits
        if self._context.shortcuts:
            if (outcome := self._by_trial(self._split.trial.find)) != UNDECIDED:
                return self._split.trial.solution() if outcome == FOUND else None
        # The walk finds solutions sooner, but cannot show that there is none.
        conflicts, spent = _CONFLICTS + steps * len(self._cells) // _STEPS_A_CONFLICT, 0
        while self._loose and (self._budget is None or spent + conflicts < self._budget):
            with suppress(OverBudget):
                return self.solver.find("first solve", budget=conflicts)
            steps, conflicts, spent = 2 * steps, 2 * conflicts, spent + conflicts
            if digits := self._walk(steps):
                return digits
        return self.solver.find("first solve", budget=self._budget and self._budget - spent)

    def second(self, first: Digits) -> Digits | None:
        """Another solution. None is a refutation, by exhausted trial or UNSAT, and nothing else."""
        if self._context.shortcuts and (found := self._rival_without_solver(first)) != {}:
            return found
        self.solver.block(first)
        return self.solver.find("second solve", budget=self._budget)

    def add_solutions(
        self, found: list[Digits], most: int, having: Digits | None = None, insist: bool = True
    ) -> bool:
        """Grow `found`, which holds a solution, until it has `most` or all there are with the
        digits of `having`. Unless it is to `insist`, it may give up, and then returns False."""
        if self._context.shortcuts:
            with self._supposing(having or {}):
                if self._listed_by_trial(found, most):
                    return True
            if not insist:
                return False
        self.solver.prefer(found[0])
        self.solver.add_solutions(found, most, having or {})
        return True

    def rival(self, first: Digits, having: Digits) -> Digits | None:
        """Another solution that has these digits of the first. They cut the area into pieces."""
        if self._context.shortcuts:
            narrowed, undecided = self._split.narrowed, False
            self._split.walk.stand_on(first)
            with self._supposing(having):
                left = [cell for cell in self._cells if SIZE[narrowed.candidates[cell]] > 1]
                for cells in sorted(narrowed.layout.groups(left), key=len):
                    piece = Inquiry(self._split, cells, self._context)
                    if found := piece._rival_without_solver(
                        {cell: first[cell] for cell in cells}, True
                    ):
                        return first | found
                    undecided |= found is not None
            if not undecided:
                return None
        self.solver.prefer(first)
        self.solver.add_solutions(both := [first], 2, having)
        return both[1] if both[1:] else None

    @contextmanager
    def _supposing(self, digits: Digits) -> Iterator[None]:
        narrowed = self._split.narrowed
        mark = narrowed.top
        for cell, digit in digits.items():
            narrowed.restrict(cell, BIT[digit])
        try:
            yield
        finally:
            narrowed.undo(mark)
            self._split.trial.focus(self._cells)

    def _listed_by_trial(self, found: list[Digits], most: int) -> bool:
        trial, effort = self._split.trial, _REVISIONS * (len(self._cells) + min(most, 10**6))
        listed: list[Digits] = []
        trial.prefer(found[0])
        trial.allow(effort * (1 + PACE // 5))
        try:
            return trial.enumerate(listed, most + 1) != UNDECIDED
        finally:
            known = {tuple(digits.values()) for digits in found}
            found += [d for d in listed if tuple(d.values()) not in known][: most - len(found)]

    def _rival_without_solver(self, first: Digits, patient: bool = False) -> Digits | None:
        """None is a refutation. No digits say that the effort ran out."""
        nudges = _NUDGES if patient and PACE > 1 and len(first) > 30 else 0
        if (self._loose or nudges) and (rival := self._rival_nearby(first, nudges)):
            return rival
        trial = self._split.trial
        trial.prefer(first)
        outcome = self._by_trial(trial.find_rival)
        return None if outcome == REFUTED else trial.solution() if outcome == FOUND else {}

    def _rival_nearby(self, first: Digits, nudges: int) -> Digits | None:
        walk = self._split.walk
        walk.stand_on(first)
        walk.focus(self._cells)
        try:
            found = any(walk.find_rival(n, self._context.clock) for n in sorted({0, nudges}))
            return walk.solution() if found else None
        finally:
            self._context.lap("local search")

    def _walk(self, steps: int) -> Digits | None:
        walk = self._split.walk
        walk.focus(self._cells)
        try:
            return (
                walk.solution() if walk.find(steps * (1 + PACE // 4), self._context.clock) else None
            )
        finally:
            self._context.lap("local search")

    def _by_trial(self, search: Callable[[], int]) -> int:
        """Search briefly, then shave, and search for longer."""
        trial, effort = self._split.trial, _REVISIONS * min(len(self._cells) + 10, 2000)
        try:
            trial.allow(effort)
            if (outcome := search()) != UNDECIDED or PACE == 1:
                return outcome
            trial.allow(PACE * effort)
            if not self._loose and not trial.shave():
                return REFUTED
            trial.allow(PACE * effort, with_flow=True)
            return search()
        finally:
            self._context.lap("trial")
