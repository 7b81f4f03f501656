"""Tell white cells from black ones, in any style.

Colour alone cannot: a white cell may be tinted, and a black one paper-white. So each cell's look is
weighed with the rule that a run starts at a sum, and that a sum starts a run.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.scanning.cells import Cells
from kakuro_sat.scanning.ink import Word, like_print
from kakuro_sat.scanning.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

Place = tuple[int, int]
STEPS = {"across": (0, 1), "down": (1, 0)}
# What each fault costs, beside about 2 for a cell of clearly the wrong colour.
_NO_SUM, _NO_RUN, _TOO_LONG, _LONE_CELL = 1.6, 2.5, 2.0, 0.5
# What each look says against a cell's being white, on the same scale. All were fitted to the real
# pictures of the benchmarks and the styles that the tests draw.
_CROSSED, _LIKE_A_SUM, _OUTSIDE, _MISSING_SIDE, _NO_SQUARE, _ENTRY = 8, 2.5, 1.5, 1.3, 0.4, -1.5
_LEAST_MODELS = 3  # sums, to learn their look from
_SAME_SPOT = 0.12, 0.07  # in cells, across and down; one digit may not stand where two do
_SAME_HEIGHT = 0.17  # as a share
_MOST_CHANGED = 4
_CLEAR = 1.0  # a cell is in doubt if the other colour costs less than this more


class Colouring(NamedTuple):
    """`box` is the grid's first and last row, and first and last column."""

    white: Pixels
    doubtful: list[Place]
    box: tuple[int, int, int, int]


def _sums_seen(cells: Cells) -> dict[str, Pixels]:
    """By side, whether a cell has ink that could be that sum. 0.5 is ink whose side is unknown."""
    across, down = np.zeros(cells.diagonal.shape), np.zeros(cells.diagonal.shape)
    marked = [word for place in np.argwhere(cells.diagonal) for word in cells.words(*place)]
    is_sum = like_print(marked)
    least_sides = (
        3 if len(marked) > 4 else 1
    )  # with no diagonals, a sum may stand outside the frame
    for row, col in np.argwhere(cells.diagonal | (cells.sides >= least_sides)):
        for word in cells.words(row, col):
            if not cells.diagonal[row, col] or cells.rising:
                across[row, col] = down[row, col] = 0.5
            elif is_sum(word):
                (across if word.is_above_diagonal else down)[row, col] = 1

    # Some programs write the sums the other way round. A sum has a plain cell next to it.
    plain = cells.is_square & ~cells.diagonal
    on_right, below = np.roll(plain, -1, axis=1), np.roll(plain, -1, axis=0)
    as_usual = on_right[across == 1].sum() + below[down == 1].sum()
    exchanged = below[across == 1].sum() + on_right[down == 1].sum()
    if exchanged > as_usual + 1:
        across, down = down, across
    return {"across": across, "down": down}


def _samples(cells: Cells, sums: dict[str, Pixels]) -> Iterator[Pixels]:
    """Guesses at some of the white cells: those that follow a sum, or those of a common colour."""
    plain = ~cells.diagonal & (cells.sides == 4)
    after = np.roll(sums["across"] == 1, 1, axis=1) | np.roll(sums["down"] == 1, 1, axis=0)
    if (after & plain).sum() >= 3:
        yield after & plain
        return
    left = plain.copy()
    for _ in range(3):
        if left.sum() >= 3:
            alike = abs(cells.colour[:, :, None] - cells.colour[left]).max(axis=3) < 0.1
            commonest = (alike & left[:, :, None]).sum(axis=(0, 1)).argmax()
            yield alike[:, :, commonest] & left
            left &= ~alike[:, :, commonest]


def _tints(cells: Cells, sample: Pixels) -> Pixels:
    """Each cell's colour against that of the sample near it, since light changes across a photo."""
    own, colours = np.argwhere(sample), cells.colour[sample]
    offsets = own - np.argwhere(np.ones_like(sample))[:, None]
    nearest = np.argsort((offsets**2).sum(axis=2), axis=1)[:, :14]
    offsets, colours = np.take_along_axis(offsets, nearest[..., None], 1), colours[nearest]
    distances = (offsets**2).sum(axis=2)
    # A plane through the others, in which a cell of an odd colour counts for less and less.
    terms = np.concatenate([np.ones_like(offsets[..., :1]), offsets], axis=2)
    closeness = (distances > 0) / (1 + distances / 3) + 1e-6
    fitted = np.median(colours, axis=1, keepdims=True)
    for spread in 0.1, 0.04, 0.02:
        weights = closeness / (1 + (abs(colours - fitted).max(axis=2) / spread) ** 2) ** 2
        weighted = (terms * (weights / weights.sum(axis=1, keepdims=True))[..., None]).swapaxes(
            1, 2
        )
        plane = np.linalg.solve(weighted @ terms + np.diag([0, 0.1, 0.1]), weighted @ colours)
        fitted = terms @ plane
    return np.asarray(cells.colour - plane[:, 0].reshape(cells.colour.shape))


def _colour_costs(cells: Cells, sample: Pixels) -> tuple[Pixels, Pixels]:
    """What its colour says against each cell's being white, and whether it has the sample's."""
    own, tint = np.argwhere(sample), _tints(cells, sample)
    miss = abs(tint).max(axis=2)
    noise = 0.015 + 3.5 * np.median(miss[sample])
    unlike = np.clip(miss / noise - 1, 0, 1)
    # A colour that no sure block has is a highlight.
    top, left = np.maximum(0, own.min(axis=0) - 1)
    bottom, right = own.max(axis=0) + 1
    sure = cells.diagonal.copy()
    sure[top, left:right] = sure[top:bottom, left] = True
    from_block = abs(tint[:, :, None] - tint[sure]).max(axis=3).min(axis=2)
    like_block = np.clip(2 - 4 * from_block / (miss + 1e-6), 0, 1)
    dark = (2.6 + 2 * np.clip(miss - 0.3, 0, 1)) * like_block - 0.3
    # To look white says little where the blocks do too.
    plain = tint[sure & ~cells.diagonal & ~cells.hatched & (cells.sides == 4)]
    block = np.median(plain, axis=0) if len(plain) else np.full(3, 9)
    weight = np.clip(abs(block).max() / noise / 2, 0.6, 2)
    pale = np.clip(4 * (miss - abs(tint - block).max(axis=2)) / noise - 0.7, -weight, weight)
    return unlike * dark + (1 - unlike) * pale, unlike < 1


def _written_like_sums(cells: Cells, pale: Pixels) -> Pixels:
    """Which cells are clues by their writing, in a style where no colour or diagonal shows that.

    Wide words along the top and the left are sums of two digits, and show where sums stand and how
    tall they are. An entry is taller, or stands elsewhere.
    """
    plain = pale & ~cells.diagonal & (cells.sides > 0)
    top, left = np.argwhere(cells.is_square).min(axis=0)
    along_edge = cells.sides > 0
    along_edge[top + 1 :, left + 1 :] = False
    few = (cells.words(*place) for place in np.argwhere(along_edge & plain))
    sums = [w for words in few if len(words) <= 2 for w in words if w.shape.shape[1] > w.height]
    # If the edge has clues that do show, then these words are a player's.
    showing = [place for place in np.argwhere(along_edge & ~plain) if cells.words(*place)]
    found = np.zeros_like(plain)
    if len(sums) < max(_LEAST_MODELS, len(showing)):
        return found
    spots, heights = np.array([w.middle for w in sums]), np.array([w.height for w in sums])

    def is_like_them(word: Word) -> bool:
        same_spot = (abs(spots - word.middle) < _SAME_SPOT).all(axis=1)
        return bool((same_spot & (abs(word.height / heights - 1) < _SAME_HEIGHT)).any())

    for row, col in np.argwhere(plain):
        words = cells.words(row, col)
        found[row, col] = 1 <= len(words) <= 2 and all(map(is_like_them, words))
    # Fewer than half of a Kakuro's cells are clues. More than that are entries in the same type.
    if found[cells.is_square].mean() > 0.55:
        found[:] = False
    return found


def _has_entry(cells: Cells, row: int, col: int) -> bool:
    words = cells.words(row, col)
    return any(word.height > 0.3 * SIDE and abs(word.middle).max() < 0.1 for word in words)


def _costs(cells: Cells, sample: Pixels) -> Pixels:
    """What its look says against each cell's being white. Below 0, it speaks for it."""
    costs, pale = _colour_costs(cells, sample)
    (top, left), (bottom, right) = (
        end(np.argwhere(cells.is_square), 0) for end in (np.min, np.max)
    )
    outside = np.ones_like(sample)
    outside[top : bottom + 1, left : right + 1] = False
    like_sums = _written_like_sums(cells, pale)
    if cells.diagonal.sum() > sample.sum() / 3:  # sums have diagonals, so other ink is an entry
        for row, col in np.argwhere((cells.sides == 4) & ~outside & ~like_sums & (costs > -1)):
            if _has_entry(cells, row, col):
                costs[row, col] += _ENTRY
    costs[like_sums] = np.maximum(costs[like_sums], 0) + _LIKE_A_SUM
    costs[cells.diagonal | cells.hatched] += _CROSSED
    costs[outside] += _OUTSIDE
    costs[~cells.is_square] += _NO_SQUARE
    return np.asarray(costs + _MISSING_SIDE * (4 - cells.sides))


@lru_cache(maxsize=4096)
def _faults_in(whites: bytes, inks: tuple[float, ...]) -> float:
    """The cost of a row or a column, given which cells are white and which have ink for a sum."""
    cost, length, clue = 0.0, 0, 0.0
    for is_white, ink in zip([*whites, False], [*inks, 0], strict=True):
        if is_white:
            length += 1
            continue
        if length and not clue:
            cost += _NO_SUM
        if length == 0 and clue == 1:
            cost += _NO_RUN
        elif length == 1:
            cost += _LONE_CELL
        elif length > MAX_DIGITS:
            cost += _TOO_LONG * (length - MAX_DIGITS)
        length, clue = 0, ink
    return cost


class _Weighing:
    def __init__(self, cells: Cells, sums: dict[str, Pixels], sample: Pixels) -> None:
        self._cost = _costs(cells, sample)
        self.white = self._cost < 0
        self.white[0] = self.white[:, 0] = False
        self.reached = np.zeros_like(self.white)
        self._sums = sums
        self._inks = {
            "across": [tuple(row) for row in sums["across"].tolist()],
            "down": [tuple(col) for col in sums["down"].T.tolist()],
        }
        may_be_white = np.argwhere((cells.sides >= 2) & ~cells.diagonal).tolist()
        self._open = [(row, col) for row, col in may_be_white if row and col]

    def _line_cost(self, side: str, at: int) -> float:
        white = self.white[at] if side == "across" else self.white[:, at]
        return _faults_in(white.tobytes(), self._inks[side][at])

    def _price(self, row: int, col: int) -> float:
        """What it would cost to change this cell's colour."""
        before = self._line_cost("across", row) + self._line_cost("down", col)
        was_white = self.white[row, col]
        self.white[row, col] = not was_white
        after = self._line_cost("across", row) + self._line_cost("down", col)
        self.white[row, col] = was_white
        look = -self._cost[row, col] if was_white else self._cost[row, col]
        return float(after - before + look)

    def settle(self) -> list[Place]:
        """Returns the cells whose colour is a close thing, the closest first.

        It starts once from the cells' looks, and once from the cells that two sums lead to.
        """
        reached = self.reached
        for r, c in self._open:
            across, down = self._sums["across"][r, c - 1], self._sums["down"][r - 1, c]
            led_to = (across or reached[r, c - 1]) and (down or reached[r - 1, c])
            reached[r, c] = led_to and self._cost[r, c] < 1
        ends = []
        for start in [self.white, reached.copy()]:
            self.white = start
            doubtful = self._improve()
            ends.append((self._faults() + self._cost[self.white].sum(), self.white, doubtful))
        _, self.white, doubtful = min(ends, key=lambda end: end[0])
        return doubtful

    def _improve(self) -> list[Place]:
        while True:
            prices = {place: self._price(*place) for place in self._open}
            helpful = sorted((p for p in prices if prices[p] < -1e-6), key=prices.__getitem__)
            if not helpful:
                return sorted((p for p in prices if prices[p] < _CLEAR), key=prices.__getitem__)
            for place in helpful:
                self.white[place] ^= self._price(*place) < -1e-6

    def _faults(self) -> float:
        rows, cols = self.white.shape
        across = sum(self._line_cost("across", r) for r in range(rows))
        return across + sum(self._line_cost("down", c) for c in range(cols))

    def merit(self) -> float:
        """The runs that start at ink, less the faults."""
        white, sums = self.white, self._sums
        across = (sums["across"][:, :-1] > 0) & ~white[:, :-1] & white[:, 1:]
        down = (sums["down"][:-1] > 0) & ~white[:-1] & white[1:]
        return float(across.sum() + down.sum() + 0.1 * white.sum() - self._faults())


def _with_black_borders(cells: Cells, white: Pixels) -> tuple[int, int, int, int]:
    """The white cells' box with its clue edge, and any further whole lines of blocks."""
    rows, cols = np.flatnonzero(white.any(axis=1)), np.flatnonzero(white.any(axis=0))
    box = [int(rows[0]) - 1, int(rows[-1]), int(cols[0]) - 1, int(cols[-1])]
    within = np.zeros_like(white)
    within[box[0] : box[1] + 1, box[2] : box[3] + 1] = True
    known = cells.colour[within & ~white & ~cells.diagonal]
    apart = abs(cells.colour[:, :, None] - known).max(axis=3).min(axis=2, initial=1)
    apart = np.where(cells.in_picture, apart * ~cells.diagonal, 1)
    above, left = cells.lines
    views = (
        (apart, cells.in_picture, cells.diagonal, above, left),
        (apart.T, cells.in_picture.T, cells.diagonal.T, left.T, above.T),
    )
    for end, _ in product(range(4), range(2)):
        at, out = box[end] + (1 if end % 2 else -1), 1 if end % 2 else -1
        unlike, in_picture, diagonal, lines, rungs = views[end // 2]
        first, last = box[2:] if end < 2 else box[:2]
        along = slice(first, last + 1)
        if not 0 <= at < len(unlike):
            continue
        ruled = max(rungs[at, first + 1 : last + 1].mean(), diagonal[at, along].mean()) > 0.7
        cropped = not (0 <= at + out < len(unlike) and in_picture[at + out, along].any())
        # The edge of the paper is a line too, but nothing closes the ends of a margin.
        closed = lines[at + end % 2, along].mean() > 0.85 and rungs[at, [first, last + 1]].any()
        leeway = 0.25 if closed and ruled else 0.06 * (closed or (ruled and cropped))
        if (unlike[at, along] < leeway).mean() > 0.85:
            box[end] = at
    return box[0], box[1], box[2], box[3]


def colourings(cells: Cells) -> Iterator[Colouring]:
    """The likeliest, and then a few that differ from it in doubtful cells."""
    sums = _sums_seen(cells)
    tries = []
    for sample in _samples(cells, sums):
        weighing = _Weighing(cells, sums, sample)
        doubtful = weighing.settle()
        # Again, from all the cells that are now sure to be white.
        surer = weighing.white.copy()
        for place in doubtful:
            surer[place] = False
        surer &= weighing.reached
        if surer.sum() > sample.sum():
            weighing = _Weighing(cells, sums, surer)
            doubtful = weighing.settle()
        tries.append((weighing.merit(), weighing.white, doubtful))
    _, white, doubtful = max(tries, key=lambda one: one[0], default=(0, np.zeros(0), []))
    close = doubtful[:_MOST_CHANGED]
    for changed in [(), *combinations(close, 1), *combinations(close[:3], 2)]:
        other = white.copy()
        for place in changed:
            other[place] ^= True
        if other.any():
            yield Colouring(other, doubtful, _with_black_borders(cells, other))
