"""Where a puzzle with several solutions is open."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from random import Random

from kakuro_sat.core.areas import Area, Digits
from kakuro_sat.core.board import Board, Fill, Layout
from kakuro_sat.core.digits import BIT, DIGITS, SIZE
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.findings import OpenArea
from kakuro_sat.kernel import PACE, ints
from kakuro_sat.kernel.trial import FOUND, REFUTED, UNDECIDED, Trial
from kakuro_sat.kernel.walk import Walk
from kakuro_sat.presolve.narrowing import narrow
from kakuro_sat.sat.session import OverBudget
from kakuro_sat.solving.areas import AreaSolver, Split
from kakuro_sat.solving.context import Context
from kakuro_sat.system.clock import Clock

_NUDGES = 25
_EFFORTS = (1, 3, 15, 60)  # each round gives the digits that are left this much more
_STEPS = 3000  # the walk's effort on one digit
_REVISIONS = 30  # trial's effort on one digit, for each cell
_FIRST_BUDGET = 2000
_SIMPLE = 12


class Ambiguity:
    """`seen` has, for each cell, the digits of the solutions met so far. It only grows."""

    def __init__(self, board: Board, first: Fill, second: Fill, context: Context) -> None:
        self._board = board
        self._first = first
        self._context = context
        self.seen = ints(BIT[one] | BIT[other] for one, other in zip(first, second, strict=True))

    def open_cells(self) -> list[int]:
        return [cell for cell in self._board.layout.cells if SIZE[self.seen[cell]] > 1]

    def explore(self, rng: Random) -> None:
        """Meet every digit that some solution has. The quick ways come first, in every area."""
        split = Split(self._board, self._context)
        if self._context.shortcuts:
            walk = Walk(split.narrowed, rng)
            walk.stand_on({cell: self._first[cell] for cells in split.groups for cell in cells})
            for cells in split.groups:
                self._wander(walk, cells, _NUDGES)
            for cells in split.groups:
                self._try_each(split, walk, cells)
        for cells in split.groups:
            self._ask_solver(split.area(cells))

    def _note(self, digits: Mapping[int, int]) -> None:
        for cell, digit in digits.items():
            self.seen[cell] |= BIT[digit]

    def _unseen(self, area: Area) -> Iterator[tuple[int, int]]:
        for cell, mask in area.candidates.items():
            for digit in DIGITS[mask]:
                if not self.seen[cell] & BIT[digit]:
                    yield cell, digit

    def _wander(self, walk: Walk, cells: list[int], nudges: int) -> None:
        walk.focus(cells)
        while True:
            tried, met = walk.wander(self.seen, nudges, self._context.clock)
            if 20 * met <= tried:
                return

    def _try_each(self, split: Split, walk: Walk, cells: list[int]) -> None:
        """Suppose each digit not yet seen, and search. One that is refuted is struck out."""
        narrowed, trial = split.narrowed, split.trial
        trial.focus(cells)
        walk.focus(cells)
        trial.prefer({cell: self._first[cell] for cell in cells})
        solution = {cell: self._first[cell] for cell in cells}
        for effort in _EFFORTS[: None if PACE > 1 else 1]:
            for cell in cells:
                for digit in DIGITS[narrowed.candidates[cell] & ~self.seen[cell]]:
                    if self.seen[cell] & BIT[digit]:
                        continue
                    mark, found = narrowed.top, None
                    trial.allow(effort * _REVISIONS * min(len(cells), 100), with_flow=effort > 1)
                    outcome = trial.find() if narrowed.restrict(cell, BIT[digit]) else REFUTED
                    if outcome == FOUND:
                        found = trial.solution()
                    elif outcome == UNDECIDED:
                        walk.stand_on(solution)
                        if walk.find(1 + effort * _STEPS // len(cells), self._context.clock):
                            found = walk.solution()
                    narrowed.undo(mark)
                    if found:
                        self._note(solution := found)
                        trial.prefer(found)
                    elif outcome == REFUTED:
                        narrowed.restrict(cell, ~BIT[digit])

    def _ask_solver(self, area: Area) -> None:
        with ExitStack() as stack:
            solver = None
            for budget in _FIRST_BUDGET, None:
                for cell, digit in self._unseen(area):
                    if solver is None:
                        solver = stack.enter_context(AreaSolver(area, self._context))
                        # Staying near a known solution makes each answer a small repair.
                        solver.prefer({c: self._first[c] for c in area.candidates})
                    self._context.clock.task = f"trying {digit} in {self._board.layout.place(cell)}"
                    try:
                        found = solver.find(assume=solver.literals({cell: digit}), budget=budget)
                    except OverBudget:
                        continue
                    if found is None:
                        solver.block({cell: digit})
                    else:
                        self._note(found)
                        solver.prefer(found)

    def areas(self, complete: bool) -> Iterator[OpenArea]:
        layout = self._board.layout
        narrowed = narrow(self._board)
        for cell in layout.cells if complete else ():
            narrowed.restrict(cell, self.seen[cell])
        trial = Trial(narrowed, Clock())
        for cells in layout.groups(self.open_cells()):
            swap = None
            if complete and len(cells) <= _SIMPLE and all(SIZE[self.seen[c]] == 2 for c in cells):
                trial.focus(cells)
                trial.allow(10**6)
                ways: list[Digits] = []
                trial.enumerate(ways, 3)
                swap = _swap_text(layout, *ways) if len(ways) == 2 else None
            yield OpenArea(tuple(map(layout.place, cells)), swap)


def _swap_text(layout: Layout, one: Digits, other: Digits) -> str:
    one, other = sorted([one, other], key=lambda digits: list(digits.values()))
    used = sorted({*one.values(), *other.values()})
    places = [layout.place(cell) for cell in one]
    if len(one) == 1:
        return f"{places[0]} can be {listed(used, 'or')}"
    if len(used) == 2:
        return f"{used[0]} and {used[1]} can trade places in {listed(places)}"
    ways = [" ".join(map(str, digits.values())) for digits in (one, other)]
    return f"{listed(places)} can be {ways[0]} or {ways[1]}"
