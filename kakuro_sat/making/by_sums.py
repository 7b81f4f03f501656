"""Make a puzzle unique by changing few of its clues.

The search changes the fill, and the clues follow, so the puzzle always has a solution. For example,
if a 3 becomes a 5, then the across sum and the down sum through that cell each rise by two. The
cost of a puzzle is the number of clues that differ from those typed and, if the fill is the
setter's, of digits too.

The cheapest changes are tried first: one blank clue filled in, or one digit changed. If none does
it, the fill is annealed with a price on each change. Last, each change is taken back if it can be.
No move is ever made that would change a given, or a sum or a digit of the theme.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import ne
from random import Random
from typing import NamedTuple

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.digits import reach
from kakuro_sat.core.edits import changed
from kakuro_sat.core.errors import LimitError, VerdictError
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import listed
from kakuro_sat.kernel.anneal import Annealer
from kakuro_sat.kernel.budgets import task_budget
from kakuro_sat.kernel.search import random_fill
from kakuro_sat.making.fills import PuzzleSearch, forced_ambiguity
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

# These numbers are empirical. Any change to one makes a seed give another repair.
_DIGIT_PRICE = 1.0  # of a setter's own digit, in clues
_CONFLICTS = 2000  # for the SAT solver, on one puzzle
# One change is tried only where two solutions differ in few cells. If few are open in all, the
# other cells of their runs are tried too.
_FEW_DIFFERING, _FEW_OPEN = 16, 64
_FEW_BLANKS = 6
_FRESH_STARTS = 60
_MOST_CELLS_NAMED = 8

# Annealing gets so many moves for each open cell, and more while it has found nothing.
_MOVES_A_CELL = task_budget(340)
_MOST_MOVES_A_CELL = 1500
_LEAST_CELLS_COUNTED = 40
_TEMPERATURE = 0.6
# The price of a changed clue, in the annealer's units of energy.
_FIRST_PRICE, _FIRST_PRICE_AFRESH, _HIGHEST_PRICE = 3.0, 0.5, 8.0
_PRICE_RISE_FACTOR, _PRICE_RISE = 1.1, 0.2  # at each settled puzzle
_PRICE_DECAY = 0.25  # over as many troubled moves as there were open cells
_MOVES_AT_ONE_PRICE = 64


class Solved(NamedTuple):
    board: Board
    fill: Fill


class SumMender:
    """`best` is the cheapest unique board met so far, with its solution."""

    def __init__(
        self, board: Board, kept: Board, fill: Fill, is_setters: bool, context: Context, rng: Random
    ) -> None:
        """`fill` solves the board. If it is the setter's own, its digits are worth keeping.

        `kept` has the board's givens, and the other digits and the sums that must not change.
        """
        self._board, self._kept = board, kept
        self._fill = fill
        self._keeps_digits = is_setters
        self._digit_price = _DIGIT_PRICE if is_setters else 0.0
        self._context = context
        self._rng = rng
        self._cost = float("inf")
        self.best: Solved | None = None

    def mend(self, second: Fill) -> Board:
        """The best board that is met in time. Raises VerdictError or LimitError if none is."""
        try:
            self._search(second)
        except LimitError:
            if not self.best:
                raise
        if not self.best:
            raise VerdictError("no sums were found that make this layout unique", Verdict.MULTIPLE)
        return self.best.board

    def _search(self, second: Fill) -> None:
        self._context.deadline.begin("trying small changes")
        self._one_step(second)
        self._one_blank()
        if self.best:
            return
        self._context.deadline.begin("annealing")
        blanks = self._blanks_through(self._board.layout.cells)
        template = changed(self._board, dict.fromkeys(blanks, 1))  # any sum says "has a clue"
        if cells := forced_ambiguity(self._kept, template, self._fill, self._context):
            places = listed(map(template.layout.place, cells), most=_MOST_CELLS_NAMED)
            cause = f"whatever the other sums are, there are two ways to fill {places}"
            raise VerdictError(cause, Verdict.MULTIPLE)
        try:
            self._anneal(self._annealer(template, self._fill), _FIRST_PRICE)
            if not self.best:
                self._start_afresh(template)
        finally:
            with suppress(LimitError):
                self._restore()

    def _annealer(self, board: Board, fill: Fill) -> Annealer:
        return Annealer(board, fill, self._rng, kept=self._kept)

    def _offer(self, board: Board, fill: Fill) -> bool:
        """Keep a board if it is cheaper than the best, and is proved unique."""
        self._context.deadline.check()
        cost: float = _differences(board.sums, self._board.sums)
        if self._keeps_digits:
            cost += self._digit_price * _differences(fill, self._fill)
        if cost >= self._cost:
            return False
        if decide(board, self._context, fill, budget=_CONFLICTS).verdict != Verdict.UNIQUE:
            return False
        self._cost, self.best = cost, Solved(board, fill)
        return True

    def _blanks_through(self, cells: list[int]) -> list[int]:
        layout = self._board.layout
        runs = [run for run in layout.runs_through(cells) if not self._board.sums[run]]
        return [run for run in runs if layout.clue_cell(run) is not None]

    def _one_step(self, second: Fill) -> None:
        """Try each blank clue, and each change of one digit, near where two solutions differ."""
        layout = self._board.layout
        differing = [cell for cell in layout.cells if second[cell] != self._fill[cell]]
        if len(differing) > _FEW_DIFFERING:
            return
        near = sorted({cell for run in layout.runs_through(differing) for cell in layout.runs[run]})
        fills = [self._fill]
        if not self._keeps_digits and self._kept.givens.keys().isdisjoint(differing):
            fills.append(second)
        for fill in fills:
            for run in self._blanks_through(differing):
                self._offer(changed(self._board, {run: sum(layout.readers[run](fill))}), fill)
            mover = self._annealer(self._board, fill)
            cells = differing if mover.open_count() > _FEW_OPEN else near
            moves = [(cell, digit) for cell in cells for digit in range(1, self._board.digits + 1)]
            for board, moved in _after_each(mover, moves):
                self._offer(board, moved)

    def _one_blank(self) -> None:
        """Where few clues are blank, try each sum in each. That may beat any change of a digit."""
        board = self._board
        blanks = self._blanks_through(board.layout.cells)
        if len(blanks) > _FEW_BLANKS:
            return
        for run in blanks:
            own = sum(board.layout.readers[run](self._fill))
            totals = [own] if self._keeps_digits else reach(board.layout.lengths[run], board.digits)
            for total in totals:
                if self._cost <= 1:
                    return  # nothing is cheaper than one change
                self._context.deadline.check()
                clued = changed(board, {run: total})
                held = clued._replace(givens=self._kept.givens)
                if total == own:
                    self._offer(clued, self._fill)
                elif fill := decide(held, self._context, prove=False, budget=_CONFLICTS).first:
                    self._offer(clued, fill)

    def _anneal(self, annealer: Annealer, price: float) -> None:
        """Anneal, lowering the price of a changed clue until the puzzle settles, then raising it.

        So the search keeps to the border between puzzles that are close and those that are unique.
        """
        annealer.keep_near(self._board, self._fill)
        cells = max(_LEAST_CELLS_COUNTED, annealer.open_count())
        made, was_settled = 0, False
        while made < self._moves_allowed(cells):
            is_settled = annealer.is_settled()
            if is_settled:
                self._offer(annealer.board(), annealer.fill())
                if not was_settled:
                    price = min(_HIGHEST_PRICE, price * _PRICE_RISE_FACTOR + _PRICE_RISE)
            was_settled = is_settled
            if self.best:
                self._context.deadline.check("improving on a unique puzzle")
            else:
                self._context.deadline.check(f"{annealer.open_count()} cells open")
            moves, troubled = annealer.trade(
                _MOVES_AT_ONE_PRICE, _TEMPERATURE, price, price * self._digit_price
            )
            made += moves
            price *= (1 - _PRICE_DECAY / cells) ** troubled

    def _moves_allowed(self, cells: int) -> int:
        return cells * (_MOVES_A_CELL if self.best else _MOST_MOVES_A_CELL)

    def _start_afresh(self, template: Board) -> None:
        """Take any unique puzzle on this layout, since none is near, and work back from there."""
        search = PuzzleSearch(None, self._rng, self._context)
        for _ in range(_FRESH_STARTS):
            fill = random_fill(self._kept, self._rng, self._context.deadline)
            annealer = search.anneal(template, fill, self._kept) if fill else None
            if annealer:
                self._offer(annealer.board(), annealer.fill())
                self._anneal(annealer, _FIRST_PRICE_AFRESH)
                return

    def _restore(self) -> None:
        """Take back changes that only propagation needed: the puzzle may be unique without them."""
        if not self.best:
            return
        self._context.deadline.begin("taking back changes")
        for run, old in enumerate(self._board.sums):
            board, fill = self.best
            if board.sums[run] == old:
                continue
            if not old:
                self._offer(changed(board, {run: 0}), fill)
                continue
            # Any one cell of the run can make up the difference.
            moves = [(c, fill[c] + old - board.sums[run]) for c in board.layout.runs[run]]
            for after, moved in _after_each(self._annealer(board, fill), moves):
                if self._offer(after, moved):
                    break


def _differences(one: Sequence[int], other: Sequence[int]) -> int:
    return list(map(ne, one, other)).count(True)


def _after_each(mover: Annealer, moves: list[tuple[int, int]]) -> Iterator[Solved]:
    """The board and fill that each move, a cell and its new digit, would give by itself."""
    for cell, digit in moves:
        if mover.move(cell, digit):
            yield Solved(mover.board(), mover.fill())
            mover.take_back()
