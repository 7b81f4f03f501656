"""A solver's pencil marks, and a deduction about them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import BIT, DIGITS, SIZE, digit_sets, mask_of, union, up_to
from kakuro_sat.core.words import braced, counted, listed


class Rest(NamedTuple):
    """What is left of a run: its sum (0 under a blank clue), its open cells' candidates, and
    the digits that it does not have yet. If some positions are `wanted`, only they are told of."""

    total: int
    masks: tuple[int, ...]
    free: int
    wanted: tuple[int, ...] = ()

    def sets(self) -> tuple[int, ...]:
        return _sets(self.total, len(self.masks), self.free)


@lru_cache(maxsize=2**15)
def _sets(total: int, length: int, free: int) -> tuple[int, ...]:
    return tuple(digit_sets(total, length, free))


class Deduction(NamedTuple):
    """`keep` is what this reason alone allows in some cells. `needs` is the digits whose absence
    it relies on, by cell. `runs` are those whose written digits it reads. `again` looks at the
    same place once the marks have changed."""

    keep: Mapping[int, int]
    needs: Mapping[int, int]
    runs: Sequence[int]
    reason: Callable[[], str]
    again: Callable[[], Deduction | None] = lambda: None


class Marks:
    """A written digit is struck from its two runs at once. That is bookkeeping, not a step."""

    def __init__(self, board: Board, pencilled: Mapping[int, int] | None = None) -> None:
        self.board = board
        self.layout = layout = board.layout
        self.every = up_to(board.digits)
        self.candidates = [self.every if white else 0 for white in layout.white]
        for cell, mask in (pencilled or {}).items():
            self.candidates[cell] &= mask
        self.open = [tuple(run) for run in layout.runs]
        self.written: list[tuple[int, ...]] = [() for _ in layout.runs]
        self.fill = [0] * layout.size
        self._free = [self.every] * len(layout.runs)
        for cell, digit in board.givens.items():
            self.write(cell, digit)

    def runs_of(self, cell: int) -> tuple[int, int]:
        return self.layout.across[cell], self.layout.down[cell]

    def open_cells(self) -> list[int]:
        return [cell for cell in self.layout.cells if not self.fill[cell]]

    def left(self, run: int) -> int:
        total = self.board.sums[run]
        return total and total - sum(self.written[run])

    def rest(self, run: int) -> Rest:
        masks = tuple([self.candidates[cell] for cell in self.open[run]])
        return Rest(self.left(run), masks, self._free[run])

    def allowed(self, run: int) -> int:
        return union(_sets(self.left(run), len(self.open[run]), self._free[run]))

    def write(self, cell: int, digit: int) -> list[int]:
        """Returns the cells that lose the digit."""
        self.fill[cell], self.candidates[cell] = digit, BIT[digit]
        losers = []
        for run in self.runs_of(cell):
            self.open[run] = tuple([other for other in self.open[run] if other != cell])
            self.written[run] += (digit,)
            self._free[run] = self.every & ~mask_of(self.written[run])
            for other in self.open[run]:
                if self.candidates[other] & BIT[digit]:
                    self.candidates[other] ^= BIT[digit]
                    losers.append(other)
        return losers

    def name(self, cell: int) -> str:
        return str(self.layout.place(cell))

    def describer(self, run: int) -> Callable[[], str]:
        """Words the run as it stands now, even when called later."""
        written, cells = self.written[run], self.open[run]

        def describe() -> str:
            name, total = self.layout.name(run), self.board.sums[run]
            if not total:
                return f"{name} has no clue" + (
                    f" and holds {listed(sorted(written))}" if written else ""
                )
            if not written:
                return f"{name} is {total} in {counted(len(cells), 'cell')}"
            left = f"{total - sum(written)}" + (
                f" in {counted(len(cells), 'cell')}" if cells[1:] else ""
            )
            return f"{name} is {total} and holds {listed(sorted(written))}, which leaves {left}"

        return describe


def either(mask: int) -> str:
    """'1, 2 or 4', or '3 to 7' for a long stretch."""
    digits = DIGITS[mask]
    if len(digits) > 3 and digits[-1] - digits[0] == len(digits) - 1:
        return f"{digits[0]} to {digits[-1]}"
    return listed(digits, "or")


def briefly(mask: int, among: int) -> str:
    """The digits, or 'not 6' where far fewer are missing."""
    missing = among & ~mask
    return f"not {either(missing)}" if SIZE[mask] > 3 >= SIZE[missing] > 0 else either(mask)


def sets_text(sets: Sequence[int]) -> str:
    return listed((braced(DIGITS[mask]) for mask in sets), "or")


def cells_text(pairs: Sequence[tuple[str, str]]) -> str:
    """From (cell, what it is): 'r2c2 and r2c3 are 1 or 2; r2c4 is 5'."""
    groups: dict[str, list[str]] = {}
    for name, what in pairs:
        groups.setdefault(what, []).append(name)
    parts = [
        f"{listed(names)} {'are' if names[1:] else 'is'} {what}" for what, names in groups.items()
    ]
    return "; ".join(parts)
