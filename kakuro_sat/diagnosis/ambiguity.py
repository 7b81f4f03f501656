"""Where a puzzle with several solutions is open."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from random import Random

from kakuro_sat.core.areas import Area, Digits
from kakuro_sat.core.board import Board, Fill, Layout
from kakuro_sat.core.digits import BIT, DIGITS, SIZE
from kakuro_sat.core.edits import changed, clue_of, values_for
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.findings import BlankClue, OpenArea
from kakuro_sat.presolve.narrowing import Narrowing, open_area
from kakuro_sat.sat.session import OverBudget
from kakuro_sat.solving.areas import AreaSolver, split
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide
from kakuro_sat.solving.walk import Walk

_STIRS = 25
_FIRST_BUDGET = 2000
_SIMPLE = 12


class Ambiguity:
    """`seen` has, for each cell, the digits of the solutions met so far. It only grows."""

    def __init__(self, board: Board, first: Fill, second: Fill, context: Context) -> None:
        self._board = board
        self._first = first
        self._context = context
        self.seen = [BIT[one] | BIT[other] for one, other in zip(first, second, strict=True)]

    def open_cells(self) -> list[int]:
        return [cell for cell in self._board.layout.cells if SIZE[self.seen[cell]] > 1]

    def explore(self, rng: Random) -> None:
        """Meet every digit that some solution has. The quick ways come first, in every area."""
        areas = split(self._board, self._context).areas
        if self._context.shortcuts:
            for area in areas:
                self._wander(area, rng)
        for area in areas:
            self._ask_solver(area)

    def _note(self, digits: Mapping[int, int]) -> None:
        for cell, digit in digits.items():
            self.seen[cell] |= BIT[digit]

    def _unseen(self, area: Area) -> Iterator[tuple[int, int]]:
        for cell, mask in area.candidates.items():
            for digit in DIGITS[mask]:
                if not self.seen[cell] & BIT[digit]:
                    yield cell, digit

    def _wander(self, area: Area, rng: Random) -> None:
        walk = Walk(area, rng)
        walk.stand_on({cell: self._first[cell] for cell in area.candidates})
        while True:
            tried = met = 0
            for cell, digit in self._unseen(area):
                self._context.clock.check()
                tried += 1
                if changes := walk.nearby(cell, digit, _STIRS):
                    met += 1
                    self._note(changes)
                    walk.stand_on(changes)
            if 20 * met <= tried:
                return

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
        narrowed = Narrowing(self._board, self.seen).finish() if complete else None
        for cells in layout.groups(self.open_cells()):
            swap = None
            if narrowed and len(cells) <= _SIMPLE and all(SIZE[self.seen[c]] == 2 for c in cells):
                with (
                    Context() as context,
                    AreaSolver(open_area(narrowed, cells), context) as solver,
                ):
                    ways = solver.some_solutions(3)
                swap = _swap_text(layout, *ways) if len(ways) == 2 else None
            yield OpenArea(tuple(map(layout.place, cells)), swap)

    def blank_clues(self) -> Iterator[BlankClue]:
        board, layout = self._board, self._board.layout
        for run, cells in enumerate(layout.runs):
            if board.sums[run] or layout.clue_cell(run) is None:
                continue
            self._context.clock.begin(f"trying sums for {layout.name(run)}")
            least, most = (sum(pick(DIGITS[self.seen[c]]) for c in cells) for pick in (min, max))
            verdicts = {}
            for total in values_for(board, run):
                if least <= total <= most:
                    verdicts[total] = decide(changed(board, {run: total}), self._context).verdict
                    self._context.clock.check()
            clue = clue_of(board, run)
            sums = tuple(
                t for t, found in verdicts.items() if found in (Verdict.UNIQUE, Verdict.MULTIPLE)
            )
            unique = tuple(total for total in sums if verdicts[total] == Verdict.UNIQUE)
            yield BlankClue(clue.cell, clue.kind, sums, unique)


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
