"""Where a puzzle with several solutions is open: for each cell, the digits that some solution has.

Each candidate must be either met in a solution or refuted. One solution shows many digits at once,
so the cheap ways to find solutions come first: local search wanders from one to the next. Each
candidate that is still unseen is then assumed, and searched for. The SAT solver gets the rest.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import cached_property
from random import Random

from kakuro_sat.core.areas import Area, Digits
from kakuro_sat.core.board import Board, Fill, Layout
from kakuro_sat.core.digits import BIT, DIGITS, SIZE
from kakuro_sat.core.outcomes import Found, GaveUp, Refuted
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.findings import OpenArea
from kakuro_sat.kernel.budgets import loop_budget
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.kernel.search import LocalSearch, Search
from kakuro_sat.sat.session import OverBudget
from kakuro_sat.solving.area_solver import AreaSolver
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.split import Split
from kakuro_sat.system.deadline import Deadline

# The efforts were tuned on the benchmark's drafts and unfinished puzzles.
_NUDGES = 25  # of local search, for each digit that wandering tries for
_TRIES_A_FIND = 20  # wandering ends once it meets fewer than one in this many of what it tries for
# Each round gives the digits that are left this many times the effort of the first.
_ROUNDS = sorted({loop_budget(times) for times in (1, 3, 15, 60)})
_STEPS = 3000  # of local search, for one digit
# Depth-first search gets so many revisions for one digit, for each cell up to so many.
_REVISIONS, _MOST_CELLS = 30, 100
_FIRST_CONFLICTS = 2000  # the SAT solver's first pass puts off the hard digits
_SIMPLE = 12  # cells, up to which an area with just two solutions is described in words
_ENOUGH_WAYS = 3  # to tell whether there are just two
_AMPLE_REVISIONS = 10**6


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
        split = Split(self._board, self._context)
        if self._context.shortcuts:
            local = LocalSearch(split.candidates, rng, self._context.deadline)
            local.stand_on({cell: self._first[cell] for cells in split.groups for cell in cells})
            for cells in split.groups:
                self._wander(local, cells)
            for cells in split.groups:
                self._try_each(split, local, cells)
        for cells in split.groups:
            self._ask_solver(split.area(cells))

    def _note(self, digits: Mapping[int, int]) -> None:
        for cell, digit in digits.items():
            self.seen[cell] |= BIT[digit]

    def _unseen(self, masks: Mapping[int, int]) -> Iterator[tuple[int, int]]:
        """Each cell and digit, if it is still unseen when its turn comes."""
        for cell, mask in masks.items():
            self._context.deadline.check()
            for digit in DIGITS[mask & ~self.seen[cell]]:
                if not self.seen[cell] & BIT[digit]:
                    yield cell, digit

    def _wander(self, local: LocalSearch, cells: list[int]) -> None:
        while True:
            tried, met = local.wander(cells, self.seen, _NUDGES)
            if _TRIES_A_FIND * met <= tried:
                return

    def _try_each(self, split: Split, local: LocalSearch, cells: list[int]) -> None:
        """Assume each digit not yet seen, and search. One that is refuted is struck out."""
        candidates = split.candidates
        latest = {cell: self._first[cell] for cell in cells}
        split.search.prefer(latest)

        def search_with(cell: int, digit: int, times: int) -> Found | Refuted | GaveUp:
            with candidates.assuming(digits={cell: digit}) as assumption:
                if not assumption.holds:
                    return Refuted()
                effort = times * _REVISIONS * min(len(cells), _MOST_CELLS)
                outcome = split.search.find(cells, effort, with_flow=times > 1)
                if not isinstance(outcome, GaveUp):
                    return outcome
                local.stand_on(latest)
                return local.find(cells, 1 + times * _STEPS // len(cells))

        for times in _ROUNDS:
            masks = dict(zip(cells, candidates.of_each(cells), strict=True))
            for cell, digit in self._unseen(masks):
                outcome = search_with(cell, digit, times)
                if isinstance(outcome, Found):
                    latest = outcome.digits
                    self._note(latest)
                    split.search.prefer(latest)
                elif isinstance(outcome, Refuted):
                    candidates.restrict(cell, ~BIT[digit])

    def _ask_solver(self, area: Area) -> None:
        with ExitStack() as stack:
            solver = None
            for budget in _FIRST_CONFLICTS, None:
                for cell, digit in self._unseen(area.candidates):
                    if solver is None:
                        solver = stack.enter_context(AreaSolver(self._board, area, self._context))
                        # Staying near a known solution makes each answer a small repair.
                        solver.prefer({c: self._first[c] for c in area.candidates})
                    self._context.deadline.task = (
                        f"trying {digit} in {self._board.layout.place(cell)}"
                    )
                    try:
                        outcome = solver.find(assume=solver.literals({cell: digit}), budget=budget)
                    except OverBudget:
                        continue
                    if isinstance(outcome, Refuted):
                        solver.block({cell: digit})
                    else:
                        self._note(outcome.digits)
                        solver.prefer(outcome.digits)

    def areas(self, complete: bool) -> Iterator[OpenArea]:
        """Yield the open areas. If exploring is `complete`, one of two solutions names them."""
        layout = self._board.layout
        for cells in layout.groups(self.open_cells()):
            ways: list[Digits] = []
            is_simple = len(cells) <= _SIMPLE and all(SIZE[self.seen[c]] == 2 for c in cells)
            if complete and is_simple:
                self._among_seen.list_solutions(cells, ways, _ENOUGH_WAYS, _AMPLE_REVISIONS)
            swap = _swap_text(layout, *ways) if len(ways) == 2 else None
            yield OpenArea(tuple(map(layout.place, cells)), swap)

    @cached_property
    def _among_seen(self) -> Search:
        candidates = Candidates(self._board)
        for cell in self._board.layout.cells:
            candidates.restrict(cell, self.seen[cell])
        return Search(candidates, Deadline())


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
