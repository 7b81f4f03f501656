"""Seek the colouring that best suits both the cells' looks and the rules of a Kakuro.

A colouring has a cost. Each white cell adds what its look says against its being white, which is
negative if it does look white. Each row and column adds a fine for every rule that it breaks. A
local search then changes one cell at a time, for as long as that lowers the total.

Take a row that has the sum 17, three cells that look white, and a block. A smudge gives the first
of the three a cost of 1, so it starts as black. Then the 17 starts no run (2.5), and the other two
cells are a run with no sum (1.6). Making the cell white costs 1 and saves 4.1, so it is changed.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.scanning.cells.appearance import costs_of_white
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.grid.places import Place
from kakuro_sat.scanning.pages import Pixels

# The fines, beside about 2 for a cell of clearly the wrong colour.
_RUN_WITHOUT_SUM = 1.6
_SUM_WITHOUT_RUN = 2.5
_CELL_PAST_LONGEST_RUN = 2.0
_RUN_OF_ONE_CELL = 0.5
_COULD_BE_WHITE = 1  # a cell that sums lead to starts as white if its look costs less than this
_CLEAR = 1.0  # a cell is in doubt if the other colour costs less than this more
_MERIT_OF_A_WHITE_CELL = 0.1  # beside 1 for a run that starts at ink

_ROUNDING = 1e-6  # a smaller saving is none, or a cell could change back and forth for ever


class Ink(IntEnum):
    """What a cell shows of one of its two sums."""

    NONE = 0
    MAYBE = 1  # it has ink, but nothing says which sum that is, if either
    SUM = 2


class SumsSeen(NamedTuple):
    """An `Ink` for each cell."""

    across: Pixels
    down: Pixels


@lru_cache(maxsize=4096)
def _fines_of_line(whites: bytes, inks: tuple[int, ...]) -> float:
    """The fines of a row or a column, given which cells are white and which have ink for a sum."""
    fines, length = 0.0, 0
    clue: int = Ink.NONE
    # A black cell is added at the end, to close the last run.
    for is_white, ink in zip([*whites, False], [*inks, Ink.NONE], strict=True):
        if is_white:
            length += 1
            continue
        if length > 0 and clue == Ink.NONE:
            fines += _RUN_WITHOUT_SUM
        if length == 0 and clue == Ink.SUM:
            fines += _SUM_WITHOUT_RUN
        elif length == 1:
            fines += _RUN_OF_ONE_CELL
        elif length > MAX_DIGITS:
            fines += _CELL_PAST_LONGEST_RUN * (length - MAX_DIGITS)
        length, clue = 0, ink
    return fines


class LocalSearch:
    """The cheapest colouring that was found from one sample of white cells.

    `doubtful` has the cells whose colour is a close thing, the closest first. `led_to` marks those
    that could be white, and that a sum leads to both across and down.
    """

    def __init__(self, cells: Cells, sums: SumsSeen, sample: Pixels) -> None:
        self._look = costs_of_white(cells, sample)
        self._sums = sums
        self._row_inks = [tuple(row) for row in sums.across.tolist()]
        self._column_inks = [tuple(col) for col in sums.down.T.tolist()]
        # The first row and column have no room for a clue before them, so they are black.
        may_be_white = np.argwhere((cells.sides >= 2) & ~cells.diagonal).tolist()
        self._changeable = [(row, col) for row, col in may_be_white if row > 0 and col > 0]
        by_look = self._look < 0
        by_look[0] = by_look[:, 0] = False
        self.led_to = self._led_to_by_sums()

        # A local search can get stuck, so it is run from two starts, which it changes in place.
        ends = [(start, self._improve(start)) for start in (by_look, self.led_to.copy())]
        self.white, self.doubtful = min(ends, key=lambda end: self._total_cost(end[0]))

    def merit(self) -> float:
        """Chiefly the runs that start at ink, less the fines.

        Costs are measured from a sample, so they cannot say which of two samples is better.
        """
        white, sums = self.white, self._sums
        across = (sums.across[:, :-1] != Ink.NONE) & ~white[:, :-1] & white[:, 1:]
        down = (sums.down[:-1] != Ink.NONE) & ~white[:-1] & white[1:]
        runs = np.count_nonzero(across) + np.count_nonzero(down)
        return float(runs + _MERIT_OF_A_WHITE_CELL * np.count_nonzero(white) - self._fines(white))

    def _led_to_by_sums(self) -> Pixels:
        led_to = np.zeros(self._look.shape, bool)
        for row, col in self._changeable:  # in reading order, so left and above are known
            from_left = self._sums.across[row, col - 1] != Ink.NONE or led_to[row, col - 1]
            from_above = self._sums.down[row - 1, col] != Ink.NONE or led_to[row - 1, col]
            led_to[row, col] = from_left and from_above and self._look[row, col] < _COULD_BE_WHITE
        return led_to

    def _improve(self, white: Pixels) -> list[Place]:
        """Changes cells until no one change helps. Gives the doubtful cells."""
        while True:
            prices = {place: self._price(white, *place) for place in self._changeable}
            cheapest_first = sorted(prices, key=prices.__getitem__)
            helpful = [place for place in cheapest_first if prices[place] < -_ROUNDING]
            if not helpful:
                return [place for place in cheapest_first if prices[place] < _CLEAR]
            for place in helpful:
                # An earlier change in its row or column may have taken the saving away.
                if self._price(white, *place) < -_ROUNDING:
                    white[place] = not white[place]

    def _price(self, white: Pixels, row: int, col: int) -> float:
        """What it would cost to change this cell's colour."""
        before = self._row_fines(white, row) + self._column_fines(white, col)
        was_white = white[row, col]
        white[row, col] = not was_white
        after = self._row_fines(white, row) + self._column_fines(white, col)
        white[row, col] = was_white
        look = -self._look[row, col] if was_white else self._look[row, col]
        return float(after - before + look)

    def _total_cost(self, white: Pixels) -> float:
        return float(self._fines(white) + self._look[white].sum())

    def _fines(self, white: Pixels) -> float:
        rows, cols = white.shape
        across = sum(self._row_fines(white, row) for row in range(rows))
        down = sum(self._column_fines(white, col) for col in range(cols))
        return across + down

    def _row_fines(self, white: Pixels, row: int) -> float:
        return _fines_of_line(white[row].tobytes(), self._row_inks[row])

    def _column_fines(self, white: Pixels, col: int) -> float:
        return _fines_of_line(white[:, col].tobytes(), self._column_inks[col])
