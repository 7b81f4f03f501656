"""Make a puzzle unique by changing few of its clues."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.digits import reach
from kakuro_sat.core.edits import changed
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.results import Verdict
from kakuro_sat.kernel.anneal import Annealer
from kakuro_sat.kernel.budgets import task_budget
from kakuro_sat.kernel.search import random_fill
from kakuro_sat.making.fills import Filler
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_TEMPERATURE = 0.6
_MOVES_A_CELL = task_budget(340)
_MOST_MOVES_A_CELL = 1500
_DIGIT_PRICE = 1.0  # of a setter's own digit, in clues
_FEW_CELLS = 16
_FEW_BLANKS = 6
_CONFLICTS = 2000
_FRESH_STARTS = 60


class SumMender:
    """`best` is the cheapest unique board met so far, with its solution."""

    def __init__(self, board: Board, fill: Fill, own: bool, context: Context, rng: Random) -> None:
        """`fill` solves the board. If it is the setter's `own`, its digits are worth keeping."""
        self._board = board
        self._fill = fill
        self._digit_price = _DIGIT_PRICE * own
        self._context = context
        self._rng = rng
        self._cost = float("inf")
        self.best: tuple[Board, Fill] | None = None

    def mend(self, second: Fill) -> None:
        self._context.clock.begin("trying small changes")
        self._one_step(second)
        self._one_blank()
        if self.best:
            return
        self._context.clock.begin("annealing")
        clued = changed(
            self._board, dict.fromkeys(self._blanks_through(self._board.layout.cells), 1)
        )
        try:
            self._anneal(Annealer(clued, self._fill, self._rng), 3.0)
            if not self.best:
                self._start_afresh(clued)
        finally:
            with suppress(LimitError):
                self._restore()

    def _offer(self, board: Board, fill: Fill) -> bool:
        """Keep a board if it is cheaper than the best, and is proved unique."""
        cost: float = sum(map(int.__ne__, board.sums, self._board.sums))
        cost += self._digit_price and self._digit_price * sum(map(int.__ne__, fill, self._fill))
        if cost >= self._cost:
            return False
        self._context.clock.check()
        if decide(board, self._context, fill, budget=_CONFLICTS).verdict != Verdict.UNIQUE:
            return False
        self._cost, self.best = cost, (board, fill)
        return True

    def _blanks_through(self, cells: list[int]) -> list[int]:
        layout = self._board.layout
        runs = [run for run in layout.runs_through(cells) if not self._board.sums[run]]
        return [run for run in runs if layout.clue_cell(run) is not None]

    def _one_step(self, second: Fill) -> None:
        """Try each blank clue, and each change of one digit, near where two solutions differ."""
        layout = self._board.layout
        differing = [cell for cell in layout.cells if second[cell] != self._fill[cell]]
        if len(differing) > _FEW_CELLS:
            return
        near = sorted({cell for run in layout.runs_through(differing) for cell in layout.runs[run]})
        for fill in [self._fill] if self._digit_price else [self._fill, second]:
            for run in self._blanks_through(differing):
                self._offer(changed(self._board, {run: sum(layout.readers[run](fill))}), fill)
            mover = Annealer(self._board, fill, self._rng)
            cells = differing if mover.open_count() > 4 * _FEW_CELLS else near
            moves = [(cell, digit) for cell in cells for digit in range(1, self._board.digits + 1)]
            for board, moved in _after_each(mover, moves):
                self._offer(board, moved)

    def _one_blank(self) -> None:
        """Where few clues are blank, try each sum in each. That may beat any change of a digit."""
        board = self._board
        blanks = self._blanks_through(board.layout.cells)
        for run in blanks if len(blanks) <= _FEW_BLANKS else ():
            own = sum(board.layout.readers[run](self._fill))
            for total in (
                [own] if self._digit_price else reach(board.layout.lengths[run], board.digits)
            ):
                if self._cost <= 1:
                    return
                self._context.clock.check()
                clued = changed(board, {run: total})
                if (
                    fill := self._fill
                    if total == own
                    else decide(clued, self._context, prove=False, budget=_CONFLICTS).first
                ):
                    self._offer(clued, fill)

    def _anneal(self, annealer: Annealer, price: float) -> None:
        """The price of a changed clue falls until the puzzle is settled, then rises again."""
        annealer.keep_near(self._board, self._fill)
        effort = max(40, annealer.open_count())
        made, was_settled = 0, False
        while made < (_MOVES_A_CELL if self.best else _MOST_MOVES_A_CELL) * effort:
            if annealer.is_settled():
                self._offer(annealer.board(), annealer.fill())
                price = price if was_settled else min(8.0, price * 1.1 + 0.2)
            was_settled = annealer.is_settled()
            best = "improving on a unique puzzle" if self.best else ""
            self._context.clock.check(best or f"{annealer.open_count()} cells open")
            moves, troubled = annealer.trade(64, _TEMPERATURE, price, price * self._digit_price)
            made += moves
            price *= (1 - 0.25 / effort) ** troubled

    def _start_afresh(self, clued: Board) -> None:
        """No unique puzzle is near. Take any on this layout, and work back from there."""
        filler = Filler(None, self._rng, self._context)
        for _ in range(_FRESH_STARTS):
            fill = random_fill(clued._replace(sums=[0] * len(clued.sums)), self._rng)
            if annealer := fill and filler.anneal(clued, fill):
                self._offer(annealer.board(), annealer.fill())
                self._anneal(annealer, 0.5)
                return

    def _restore(self) -> None:
        """Take back changes that only narrowing needed: the puzzle may be unique without them."""
        if not self.best:
            return
        self._context.clock.begin("taking back changes")
        for run, old in enumerate(self._board.sums):
            board, fill = self.best
            if board.sums[run] == old:
                continue
            if not old:
                self._offer(changed(board, {run: 0}), fill)
                continue
            moves = [(c, fill[c] + old - board.sums[run]) for c in board.layout.runs[run]]
            for after, moved in _after_each(Annealer(board, fill, self._rng), moves):
                if self._offer(after, moved):
                    break


def _after_each(mover: Annealer, moves: list[tuple[int, int]]) -> Iterator[tuple[Board, Fill]]:
    """The board and fill that each move, a cell and its new digit, would give by itself."""
    for cell, digit in moves:
        if mover.move(cell, digit):
            yield mover.board(), mover.fill()
            mover.take_back()
