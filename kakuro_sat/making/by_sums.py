"""Make a puzzle unique by changing few of its clues."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from random import Random

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.edits import changed
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.results import Verdict
from kakuro_sat.making.anneal import Annealer, Move
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import Decision, decide

_TEMPERATURE = 0.6
_MOVES_A_CELL = 150
_MOST_MOVES_A_CELL = 1500
_DIGIT_PRICE = 1.0  # of a setter's own digit, in clues
_FEW_CELLS = 16
_CONFLICTS = 2000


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
        if self.best:
            return
        self._context.clock.begin("annealing")
        try:
            self._anneal()
        finally:
            with suppress(LimitError):
                self._restore()

    def _decide(self, board: Board, fill: Fill) -> Decision:
        self._context.clock.check()
        return decide(board, self._context, fill, budget=_CONFLICTS)

    def _cost_of(self, board: Board, fill: Fill) -> float:
        clues = sum(map(int.__ne__, board.sums, self._board.sums))
        return clues + self._digit_price * sum(map(int.__ne__, fill, self._fill))

    def _offer(self, board: Board, fill: Fill) -> bool:
        """Keep a board if it is cheaper than the best, and is proved unique."""
        cost = self._cost_of(board, fill)
        if cost >= self._cost or self._decide(board, fill).verdict != Verdict.UNIQUE:
            return False
        self._cost, self.best = cost, (board, fill.copy())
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
            for cell in differing if mover.open_count > 4 * _FEW_CELLS else near:
                for digit in range(1, self._board.digits + 1):
                    if move := mover.move_at(cell, digit):
                        undo = mover.write(move)
                        self._offer(mover.board(), mover.fill)
                        mover.write(undo)

    def _anneal(self) -> None:
        """The price of a changed clue falls until the puzzle is settled, then rises again."""
        layout, rng = self._board.layout, self._rng
        clued = changed(self._board, dict.fromkeys(self._blanks_through(layout.cells), 1))
        annealer = Annealer(clued, self._fill, rng)
        effort = max(40, annealer.open_count)
        price = 3.0
        was_settled = False
        for made in range(_MOST_MOVES_A_CELL * effort):
            if annealer.settled and not was_settled:
                self._offer(annealer.board(), annealer.fill)
                price = min(8.0, price * 1.1 + 0.2)
            was_settled = annealer.settled
            if self.best and made > _MOVES_A_CELL * effort:
                return
            if not made % 32:
                best = "improving on a unique puzzle" if self.best else ""
                self._context.clock.check(best or f"{annealer.open_count} cells open")
            if annealer.settled or rng.random() < 0.3:
                move = self._move_home(annealer)
            else:
                move = annealer.move_at(annealer.troubled_cell())
                price *= 1 - 0.25 / effort
            annealer.attempt(move, _TEMPERATURE, price * self._extra_cost(annealer, move))

    def _move_home(self, annealer: Annealer) -> Move:
        """A move that gives some changed clue, or a setter's cell, its old value again."""
        if self._digit_price and self._rng.random() < 0.5:
            cells = [c for c in annealer.layout.cells if annealer.fill[c] != self._fill[c]]
            cell = self._rng.choice(cells or annealer.layout.cells)
            return annealer.move_at(cell, self._fill[cell])
        pairs = enumerate(zip(annealer.sums, self._board.sums, strict=True))
        runs = [run for run, (now, old) in pairs if old and now != old]
        if not runs:
            return {}
        run = self._rng.choice(runs)
        return self._move_restoring(annealer, run, self._rng.choice(annealer.layout.runs[run]))

    def _move_restoring(self, annealer: Annealer, run: int, cell: int) -> Move:
        digit = annealer.fill[cell] + self._board.sums[run] - annealer.sums[run]
        return annealer.move_at(cell, digit) if 1 <= digit <= self._board.digits else {}

    def _extra_cost(self, annealer: Annealer, move: Move) -> float:
        layout, fill, old = annealer.layout, annealer.fill, self._board.sums
        shift: Counter[int] = Counter()
        digits = 0
        for cell, digit in move.items():
            digits += (digit != self._fill[cell]) - (fill[cell] != self._fill[cell])
            shift[layout.across[cell]] += digit - fill[cell]
            shift[layout.down[cell]] += digit - fill[cell]
        sums = annealer.sums
        clues = sum((sums[r] + by != old[r]) - (sums[r] != old[r]) for r, by in shift.items())
        return clues + self._digit_price * digits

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
            mover = Annealer(board, fill, self._rng)
            for cell in board.layout.runs[run]:
                undo = mover.write(self._move_restoring(mover, run, cell))
                if self._offer(mover.board(), mover.fill):
                    break
                mover.write(undo)
