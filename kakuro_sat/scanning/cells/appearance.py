"""What its look says against each cell's being white. Below 0, it speaks for it.

The cost is a sum of terms: one for the cell's colour (`tints.py`), and one for each of its writing,
its diagonal, its place and its lines. A paper-white cell gets -2 for its colour. If it has a
diagonal, that adds 8, and it is black. If it is in the margin, it gets 1.5 for being outside, 0.4
for being no square and 3.9 for its three missing sides, and it is black too.
"""

import numpy as np

from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.cells.tints import colour_costs
from kakuro_sat.scanning.cells.words import Word, written_like
from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.grid.places import Box
from kakuro_sat.scanning.pages import Pixels

# The terms, beside about 2 for clearly the wrong colour.
_HAS_ENTRY = -1.5
_WRITTEN_LIKE_A_SUM = 2.5
_CROSSED_OR_HATCHED = 8
_OUTSIDE_THE_SQUARES = 1.5
_NOT_SEEN_AS_A_SQUARE = 0.4
_EACH_MISSING_SIDE = 1.3

_WHITE_BY_COLOUR = -1.5  # a cell that costs no more than this is not searched for an entry
_LEAST_DIAGONALS = 1 / 3  # for each cell of the sample, in a style whose sums have diagonals
_LEAST_ENTRY_HEIGHT = 0.3 * SIDE
_ENTRY_OFF_CENTRE = 0.1  # in cells, at most

_LEAST_MODELS = 3  # sums, to learn their look from
_MOST_CLUES = 0.55  # of the cells; fewer than half of a Kakuro's are clues


def costs_of_white(cells: Cells, sample: Pixels) -> Pixels:
    """The cost of taking each cell as white, by its likeness to the white cells of `sample`."""
    costs, is_pale = colour_costs(cells, sample)
    outside = ~Box.around(cells.is_square).mask(sample.shape)
    like_sums = _written_like_sums(cells, is_pale)
    # Where sums have diagonals, ink in any other cell is a player's.
    if np.count_nonzero(cells.diagonal) > _LEAST_DIAGONALS * np.count_nonzero(sample):
        unsettled = (cells.sides == 4) & ~outside & ~like_sums & (costs > _WHITE_BY_COLOUR)
        for row, col in np.argwhere(unsettled):
            if any(map(_is_entry, cells.words(row, col))):
                costs[row, col] += _HAS_ENTRY
    # Such a clue has the colour of a white cell, so its colour must not speak for it.
    costs[like_sums] = np.maximum(costs[like_sums], 0) + _WRITTEN_LIKE_A_SUM
    costs[cells.diagonal | cells.hatched] += _CROSSED_OR_HATCHED
    costs[outside] += _OUTSIDE_THE_SQUARES
    costs[~cells.is_square] += _NOT_SEEN_AS_A_SQUARE
    return np.asarray(costs + _EACH_MISSING_SIDE * (4 - cells.sides))


def _is_entry(word: Word) -> bool:
    return word.height > _LEAST_ENTRY_HEIGHT and word.off_centre < _ENTRY_OFF_CENTRE


def _written_like_sums(cells: Cells, is_pale: Pixels) -> Pixels:
    """Which cells are clues by their writing, in a style where no colour or diagonal shows that.

    The sums along the edge show where sums stand and how tall they are. An entry is taller, or
    stands elsewhere.
    """
    plain = is_pale & ~cells.diagonal & (cells.sides > 0)
    found = np.zeros_like(plain)
    models = _sums_along_the_edge(cells, plain)
    if not models:
        return found
    is_like_a_model = written_like(models)
    for row, col in np.argwhere(plain):
        words = cells.words(row, col)
        found[row, col] = 1 <= len(words) <= 2 and all(map(is_like_a_model, words))
    share = np.count_nonzero(found & cells.is_square) / np.count_nonzero(cells.is_square)
    if share > _MOST_CLUES:  # then many of them are entries in the same type
        return np.zeros_like(plain)
    return found


def _sums_along_the_edge(cells: Cells, plain: Pixels) -> list[Word]:
    """The wide words in plain cells along the top and the left, which are sums of two digits.

    Gives none if they are too few to go by.
    """
    top, _, left, _ = Box.around(cells.is_square)
    along_edge = cells.sides > 0
    along_edge[top + 1 :, left + 1 :] = False
    sums: list[Word] = []
    for place in np.argwhere(along_edge & plain):
        words = cells.words(*place)
        if len(words) <= 2:
            sums += [word for word in words if word.true_width > word.height]
    # If the edge has more clues that do show as clues, then these words are a player's.
    showing = [place for place in np.argwhere(along_edge & ~plain) if cells.words(*place)]
    if len(sums) < max(_LEAST_MODELS, len(showing)):
        return []
    return sums
