"""Ask for the solutions of one open area: local search, then trial, then the SAT solver."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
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
        if self._loose:
            walk = self._split.walk
            walk.stand_on(first)
            walk.focus(self._cells)
            found = walk.find_rival(self._context.clock)
            self._context.lap("local search")
            if found:
                return walk.solution()
        if self._context.shortcuts:
            trial = self._split.trial
            trial.prefer(first)
            if (outcome := self._by_trial(trial.find_rival)) != UNDECIDED:
                return trial.solution() if outcome == FOUND else None
        self.solver.block(first)
        return self.solver.find("second solve", budget=self._budget)

    def add_solutions(self, found: list[Digits], most: int, having: Digits | None = None) -> None:
        """Grow `found`, which holds a solution, until it has `most` or all there are with the
        digits of `having`. The first few are near that one."""
        if self._context.shortcuts and self._listed_by_trial(found, most, having or {}):
            return
        self.solver.prefer(found[0])
        self.solver.add_solutions(found, most, having or {})

    def _listed_by_trial(self, found: list[Digits], most: int, having: Digits) -> bool:
        narrowed, trial = self._split.narrowed, self._split.trial
        mark = narrowed.top
        listed: list[Digits] = []
        try:
            for cell, digit in having.items():
                narrowed.restrict(cell, BIT[digit])
            trial.prefer(found[0])
            trial.allow(PACE * _REVISIONS * (len(self._cells) + min(most, 10**6)))
            if most == 2:
                outcome = trial.find_rival()
                listed += [trial.solution()] * (outcome == FOUND)
            else:
                outcome = trial.enumerate(listed, most + 1)
        finally:
            narrowed.undo(mark)
            known = {tuple(digits.values()) for digits in found}
            found += [d for d in listed if tuple(d.values()) not in known][: most - len(found)]
        return outcome != UNDECIDED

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
            trial.allow(PACE * effort)
            return search()
        finally:
            self._context.lap("trial")
