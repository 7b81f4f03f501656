"""Tell white cells from black ones, in any style.

Colour alone cannot: a white cell may be tinted, and a black one paper-white. So each cell's look is
weighed with the rule that a run starts at a sum, and that a sum starts a run. The steps are:

1. Note where there is ink that could be a sum.
2. Take a sample of cells that are probably white. If the cell at row 2, column 1 has a diagonal
   with a word above it, then the plain cell at row 2, column 2 is one.
3. Hold every cell against the sample, which gives a cost for calling it white (`appearance.py`).
4. Add costs for broken rules, and seek the colouring with the least total (`local_search.py`).
5. Decide which lines of blocks round the white cells belong to the grid (`borders.py`).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kakuro_sat.scanning.cells.borders import box_round
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.cells.local_search import Ink, LocalSearch, SumsSeen
from kakuro_sat.scanning.cells.words import like_print
from kakuro_sat.scanning.grid.places import Box, Place
from kakuro_sat.scanning.pages import Pixels

_FEW_WORDS = 4  # with no more than these beside diagonals, the style marks its clues otherwise
_EXCHANGE_MARGIN = 1  # the sums are the other way round if that suits more than this many more
_LEAST_SAMPLE = 3  # cells
_COLOURS_TRIED = 3  # as white, where the sums do not show which it is
_SAME_COLOUR = 0.1  # colours are logarithms, so this is about a tenth lighter or darker
_MOST_CHANGED = 4  # each colouring costs a reading, so few cells are tried in the other colour


class Colouring(NamedTuple):
    """`doubtful` has the cells whose colour is a close thing, the closest first."""

    white: Pixels
    doubtful: list[Place]
    box: Box


def colourings(cells: Cells) -> Iterator[Colouring]:
    """Yield the likeliest colouring, and then a few that differ from it in one doubtful cell."""
    sums = _sums_seen(cells)
    searches = [_searched_from(sample, cells, sums) for sample in _samples(cells, sums)]
    if not searches:
        return
    best = max(searches, key=LocalSearch.merit)
    for changed in [None, *best.doubtful[:_MOST_CHANGED]]:
        white = best.white.copy()
        if changed:
            white[changed] = not white[changed]
        if white.any():
            yield Colouring(white, best.doubtful, box_round(cells, white))


def _searched_from(sample: Pixels, cells: Cells, sums: SumsSeen) -> LocalSearch:
    """Seek a colouring, and do so again if that gives a larger sample of surely white cells."""
    search = LocalSearch(cells, sums, sample)
    surely_white = search.white & search.led_to
    for place in search.doubtful:
        surely_white[place] = False
    if np.count_nonzero(surely_white) > np.count_nonzero(sample):
        return LocalSearch(cells, sums, surely_white)
    return search


def _sums_seen(cells: Cells) -> SumsSeen:
    across = np.full(cells.diagonal.shape, Ink.NONE)
    down = np.full(cells.diagonal.shape, Ink.NONE)
    beside_diagonals = [
        word for place in np.argwhere(cells.diagonal) for word in cells.words(*place)
    ]
    is_sum = like_print(beside_diagonals)
    # In a style with no diagonals, a sum may stand outside the frame, and touch only one line.
    least_sides = 3 if len(beside_diagonals) > _FEW_WORDS else 1
    for row, col in np.argwhere(cells.diagonal | (cells.sides >= least_sides)):
        for word in cells.words(row, col):
            if not cells.diagonal[row, col] or cells.rising:
                across[row, col] = down[row, col] = Ink.MAYBE
            elif is_sum(word) and word.is_above_diagonal:
                across[row, col] = Ink.SUM
            elif is_sum(word):
                down[row, col] = Ink.SUM
    if _are_exchanged(cells, across == Ink.SUM, down == Ink.SUM):
        return SumsSeen(across=down, down=across)
    return SumsSeen(across, down)


def _are_exchanged(cells: Cells, upper: Pixels, lower: Pixels) -> bool:
    """Whether the sums above the diagonals are the down ones, as some programs write them.

    A sum has a plain cell next to it, on the side of its run.
    """
    plain = cells.is_square & ~cells.diagonal
    on_right, below = np.roll(plain, -1, axis=1), np.roll(plain, -1, axis=0)
    as_usual = np.count_nonzero(on_right & upper) + np.count_nonzero(below & lower)
    exchanged = np.count_nonzero(below & upper) + np.count_nonzero(on_right & lower)
    return bool(exchanged > as_usual + _EXCHANGE_MARGIN)


def _samples(cells: Cells, sums: SumsSeen) -> Iterator[Pixels]:
    """Guesses at some of the white cells: those that follow a sum, or those of a common colour."""
    plain = ~cells.diagonal & (cells.sides == 4)
    right_of_a_sum = np.roll(sums.across == Ink.SUM, 1, axis=1)
    below_a_sum = np.roll(sums.down == Ink.SUM, 1, axis=0)
    after_a_sum = plain & (right_of_a_sum | below_a_sum)
    if np.count_nonzero(after_a_sum) >= _LEAST_SAMPLE:
        yield after_a_sum
        return
    untried = plain
    for _ in range(_COLOURS_TRIED):
        if np.count_nonzero(untried) < _LEAST_SAMPLE:
            return
        commonest = _of_commonest_colour(cells, untried)
        yield commonest
        untried = untried & ~commonest


def _of_commonest_colour(cells: Cells, among: Pixels) -> Pixels:
    colours = cells.colour[among]
    alike = abs(colours[:, None] - colours).max(axis=2) < _SAME_COLOUR
    found = np.zeros_like(among)
    found[among] = alike[np.count_nonzero(alike, axis=1).argmax()]
    return found
