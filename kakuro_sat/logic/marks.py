"""A solver's pencil marks, and a deduction about them.

Each white cell has candidates: the digits that it may still hold, as a bit mask. A cell is open
until a digit is written in it. The techniques see a run as its rest, which is what the written
digits leave. If 15 in three cells holds a 9, its rest is 6 in two cells, from the digits 1 to 8.

A technique changes nothing itself. It returns a deduction, which says what to keep and why. If the
first of those two cells is marked 1 or 2, a deduction keeps 4 and 5 in the second, and needs 3 to 8
to be absent from the first. Knowing what each deduction needs is what lets an explanation leave out
the steps that nothing relies on.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import BIT, ONLY, digit_sets, mask_of, union, up_to
from kakuro_sat.core.words import counted, listed

# The same few rests come up again and again, so answers about them are cached. The limit only keeps
# a long-lived process from growing.
CACHE_SIZE = 2**15


class Rest(NamedTuple):
    """What is left of a run. A position is an index into `masks`."""

    # What the open cells must add up to, or 0 under a blank clue.
    total: int
    # The candidates of each open cell.
    masks: tuple[int, ...]
    # The digits that are not yet written in the run.
    free: int
    # If any positions are given, the reason needs to speak only of those.
    wanted: tuple[int, ...] = ()
    # For a reason to cite: the digits written in the run that crosses each open cell, and whether
    # those runs go "across" or "down". A search leaves both out.
    crossed: tuple[int, ...] = ()
    crossed_way: str = ""

    def sets(self) -> tuple[int, ...]:
        """The sets of free digits that make the total, whatever the candidates are."""
        return _sets(self.total, len(self.masks), self.free)


@lru_cache(maxsize=CACHE_SIZE)
def _sets(total: int, length: int, free: int) -> tuple[int, ...]:
    return tuple(digit_sets(total, length, free))


@lru_cache(maxsize=CACHE_SIZE)
def _allowed(total: int, length: int, free: int) -> int:
    return union(_sets(total, length, free))


class ChainLine(NamedTuple):
    """One line of a contradiction: the run that it reads, and what it takes some cells to be."""

    text: str
    cells: Sequence[int]
    candidates: Mapping[int, int]
    # The cells whose candidates it cites.
    cited: Sequence[int] = ()


class Deduction(NamedTuple):
    """What a technique found in one place."""

    # For some cells, the digits that this reason alone allows.
    keep: Mapping[int, int]
    # For some cells, the digits that it needs to be absent: its reason relies on that.
    needs: Mapping[int, int]
    # The runs whose clues and written digits it reads.
    runs: Sequence[int]
    # Words it, without a full stop. This is a function because most deductions are never told.
    reason: Callable[[], str]
    # Looks at the same place again, once the marks have changed.
    again: Callable[[], Deduction | None] = lambda: None
    # For a contradiction: the assumption, and then each link. They are told before the reason.
    chain: Callable[[], Sequence[ChainLine]] = tuple


class Marks:
    """A written digit is struck from its two runs at once. That is bookkeeping, not a step."""

    def __init__(self, board: Board, pencilled: Mapping[int, int] | None = None) -> None:
        self.board = board
        self.layout = layout = board.layout
        # The mask of all the puzzle's digits.
        self.every = up_to(board.digits)
        self.candidates = [self.every if white else 0 for white in layout.white]
        for cell, mask in (pencilled or {}).items():
            self.candidates[cell] &= mask
        # For each run, its open cells and the digits that are written in it.
        self.open = [tuple(run) for run in layout.runs]
        self.written: list[tuple[int, ...]] = [() for _ in layout.runs]
        # For each cell, its digit, or 0 if none is written.
        self.fill = [0] * layout.size
        # For each run: the digits not yet written in it, what its open cells must add up to (0
        # if its clue is blank), and the digits of the sets that complete it. `write` keeps these.
        self.free = [self.every] * len(layout.runs)
        self.left = list(board.sums)
        self.allowed = list(map(_allowed, self.left, layout.lengths, self.free))
        for cell, digit in board.givens.items():
            self.write(cell, digit)

    def runs_of(self, cell: int) -> tuple[int, int]:
        return self.layout.across[cell], self.layout.down[cell]

    def open_cells(self) -> list[int]:
        return [cell for cell in self.layout.cells if not self.fill[cell]]

    def rest(self, run: int) -> Rest:
        masks = tuple([self.candidates[cell] for cell in self.open[run]])
        return Rest(self.left[run], masks, self.free[run])

    def settled_by(self, deduction: Deduction) -> tuple[int, ...]:
        """The cells that the deduction would leave with one candidate."""
        candidates, keep = self.candidates, deduction.keep
        return tuple([cell for cell in keep if ONLY[candidates[cell] & keep[cell]]])

    def write(self, cell: int, digit: int) -> list[int]:
        """Write a digit in, and return the cells that lose it as a candidate."""
        bit, candidates = BIT[digit], self.candidates
        self.fill[cell], candidates[cell] = digit, bit
        losers = []
        for run in self.runs_of(cell):
            self.open[run] = cells = tuple([other for other in self.open[run] if other != cell])
            self.written[run] += (digit,)
            self.free[run] &= ~bit
            if self.board.sums[run]:
                self.left[run] -= digit
            self.allowed[run] = _allowed(self.left[run], len(cells), self.free[run])
            for other in cells:
                if candidates[other] & bit:
                    candidates[other] &= ~bit
                    losers.append(other)
        return losers

    def name(self, cell: int) -> str:
        return str(self.layout.place(cell))

    def describer(self, run: int) -> Callable[[], str]:
        """Words the run as it stands now, even when called later."""
        return partial(self.described, run, self.written[run])

    def described(self, run: int, written: Sequence[int]) -> str:
        """The run as it stood when these digits were written in it."""
        name, total = self.layout.name(run), self.board.sums[run]
        open_cells = self.layout.lengths[run] - len(written)
        if not written:
            if not total:
                return f"{name} has no clue"
            return f"{name} is {total} in {counted(open_cells, 'cell')}"
        holds = f"holds {listed(sorted(written))}"
        if not total:
            return f"{name} has no clue and {holds}"
        text = f"{name} is {total} and {holds}, leaving {total - sum(written)}"
        if open_cells > 1:
            text += f" in {counted(open_cells, 'cell')}"
        return text

    def rest_then(self, run: int, written: Sequence[int]) -> Rest:
        """What was left of the run when these digits were written in it, with no candidates."""
        total, free = self.board.sums[run], self.every & ~mask_of(written)
        masks = (free,) * (self.layout.lengths[run] - len(written))
        return Rest(total - sum(written) if total else 0, masks, free)
