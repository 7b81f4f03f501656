"""The second witness: hold a chosen reading against the pixels.

The reader knows the rules, and leans on them. If a cell in the middle of a run is shaded like a
block, the sums around it say that it must be white, and the reader may believe them. That mends the
very misprint that a proofreader is looking for. This module knows nothing of runs or solutions. It
asks only whether things that were read alike also look alike:

1. A cell that was read as white must look like the white cells near it, and one that was read as
   black must not, unless it is a clue and the grid's other clues look so too.
2. A digit that was read as 3 must not look more like the grid's 8s than like its other 3s.
3. With its sums rubbed out, each half of a clue cell must look like that of another black cell. If
   it does not, there is ink that the reading passed over, such as a correction.

Whatever fails becomes a doubt at its cell.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.cells import Cells, Place
from kakuro_sat.scanning.colouring import Colouring
from kakuro_sat.scanning.glyphs import differences, glyphs_of
from kakuro_sat.scanning.ink import Word
from kakuro_sat.scanning.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

# Colours are logarithms, so a difference of 0.1 is about a tenth darker, in any light. The numbers
# below were set so that the corpus's real pictures and the tests' drawn ones raise few doubts.
_NEIGHBOURS = 8  # white cells, whose median is the colour of white at that place
_LEAST_TINT = 0.025  # under this, two colours are the same to the eye
_NOISE_FACTOR = 4  # a tint counts from this many times the spread among those white cells
_LIKE_A_BLOCK = 0.5  # a tint is like a block's if they differ by less than this share of it
_JUST_LIKE_A_BLOCK = 0.1
_LIKE_WHITE = 0.25  # of the tint of the usual block
_GREY_SHADE = 0.1  # a darkening by this much is shading, unless it has a hue as a highlight does
_LEAST_PALE_CLUES = 3  # fewer clues that look like white cells are no style
_PALE_CLUE_SHARE = 0.25  # of all clues; such a style still crosses those that have two sums
_HUE = 0.3  # of the darkening: a highlight is at least this much redder or bluer

_TWINS = 0.2  # glyphs that differ by less than this are the same digit
_NEARER = 0.5  # a glyph is suspect if another digit is within this share of its own's distance

_SMALL = SIDE // 2  # ink is compared at half size
_PEERS = 24  # a cell is compared with this many of the nearest black cells
_WOBBLE = np.ones((5, 5), np.uint8)  # a line may lie two small pixels off in another cell
_FRAME = 4  # small pixels at each edge, which belong to the lines of the grid
_STRAY_INK = 0.55  # of the contrast of the sums
_STRAY_AREA = 0.25  # of the ink of a digit


class Miscoloured(NamedTuple):
    """A cell that does not look as it was read. It is `plainly` so if it is just like the cells of
    the other colour."""

    place: Place
    plainly: bool


class ReadSum(NamedTuple):
    place: Place
    side: str
    total: int
    word: Word


def miscoloured(cells: Cells, colouring: Colouring) -> Iterator[Miscoloured]:
    """Question 1. A cell's tint is how its colour differs from that of the white cells near it."""
    white = colouring.white
    black = _inside(colouring) & ~white & cells.in_picture
    if not black.any():
        return
    usual, spread = _whites_near(cells, white)
    tint = _brightness_and_hue(cells) - usual
    noise = _LEAST_TINT + _NOISE_FACTOR * np.maximum(spread, np.median(spread[white], axis=0))
    # From here on, a difference of 1 is the most that noise explains.
    strength = abs(tint / noise).max(axis=2)

    for row, col in np.argwhere(white & (strength > 1)):
        own = tint[row, col]
        from_blocks = abs((tint[black] - own) / noise[row, col]).max(axis=1)
        unlikeness = from_blocks.min() / strength[row, col]
        darkening, hue = -own[0], abs(own[1:]).max()
        is_grey = darkening > max(_GREY_SHADE, noise[row, col, 0]) and hue < _HUE * darkening
        if unlikeness < _LIKE_A_BLOCK or is_grey:
            yield Miscoloured((row, col), unlikeness < _JUST_LIKE_A_BLOCK)

    blocks = black & ~cells.diagonal
    if not blocks.any():
        return
    depth = abs(tint).max(axis=2)
    shade = max(np.median(depth[blocks]), np.median(depth[black]))
    is_shaded = max(np.median(strength[blocks]), np.median(strength[black])) > 1
    is_pale = (strength < 1) & (depth < max(_LEAST_TINT, _LIKE_WHITE * shade))
    suspects = blocks & is_pale & (cells.sides == 4)
    if 2 * np.count_nonzero(suspects) > np.count_nonzero(blocks) + 1:
        return  # in this style, the blocks look like white cells
    clues_are_shaded = is_shaded and not _clues_look_white(cells, black, suspects)
    for row, col in np.argwhere(suspects):
        is_bare = not cells.words(row, col)
        if is_bare or clues_are_shaded:
            yield Miscoloured((row, col), is_bare and is_shaded and depth[row, col] < _LEAST_TINT)


def _clues_look_white(cells: Cells, black: Pixels, like_white: Pixels) -> bool:
    """Whether this style writes a sum in a cell that has no shade and no diagonal.

    Its blocks may well be shaded, so only the cells that have writing are compared.
    """
    clues = [(row, col) for row, col in np.argwhere(black) if cells.words(row, col)]
    uncrossed = [place for place in clues if not cells.diagonal[place]]
    pale = [place for place in uncrossed if like_white[place]]
    is_common = len(pale) >= max(_LEAST_PALE_CLUES, _PALE_CLUE_SHARE * len(clues))
    return is_common and 2 * len(pale) > len(uncrossed)


def _brightness_and_hue(cells: Cells) -> Pixels:
    """Each cell's brightness, redness and blueness. A shadow changes only the first."""
    red, green, blue = np.moveaxis(cells.colour, 2, 0)
    return np.stack([(red + green + blue) / 3, red - green, blue - green], axis=2)


def _inside(colouring: Colouring) -> Pixels:
    top, bottom, left, right = colouring.box
    inside = np.zeros_like(colouring.white)
    inside[top : bottom + 1, left : right + 1] = True
    return inside


def _whites_near(cells: Cells, white: Pixels) -> tuple[Pixels, Pixels]:
    """For each cell, the usual colour of the nearest white cells, and how far they stray from it.

    Only near ones can be compared, since light changes across a photo.
    """
    everywhere, whites = np.argwhere(np.ones_like(white)), np.argwhere(white)
    colours = _brightness_and_hue(cells)[white][_nearest(everywhere, whites, _NEIGHBOURS)]
    usual = np.median(colours, axis=1, keepdims=True)
    spread = np.median(abs(colours - usual), axis=1)
    return usual.reshape(cells.colour.shape), spread.reshape(cells.colour.shape)


def _nearest(places: Pixels, others: Pixels, count: int) -> Pixels:
    """For each place, the indices of the nearest of the others, the nearest first."""
    distances = ((places[:, None] - others) ** 2).sum(axis=2)
    return np.argsort(distances, axis=1, kind="stable")[:, :count]


def misshapen(sums: Sequence[ReadSum]) -> Iterator[tuple[ReadSum, str]]:
    """Question 2. Gives each suspect sum, with the digit that part of it looks like."""
    owners, digits, glyphs = [], [], []
    for one in sums:
        text = str(one.total)
        for letter, glyph in zip(text, glyphs_of(one.word, len(text)), strict=False):
            owners.append(one)
            digits.append(letter)
            glyphs.append(glyph)
    if not glyphs:
        return
    apart = differences(glyphs)
    np.fill_diagonal(apart, np.inf)
    for owner, digit, distances in zip(owners, digits, apart, strict=True):
        is_same = np.array(digits) == digit
        from_own = distances[is_same].min()
        others = np.where(is_same, np.inf, distances)
        if others.min() < min(_TWINS, _NEARER * from_own):
            yield owner, digits[others.argmin()]


def stray_ink(
    cells: Cells, colouring: Colouring, read: Mapping[Place, Sequence[Word]]
) -> Iterator[Place]:
    """Question 3. `read` has the words of each cell that the reading took for its sums."""
    white = colouring.white
    places = np.argwhere(_inside(colouring) & ~white & cells.in_picture)
    words = [word for some in read.values() for word in some]
    if len(places) < 2 or not words:
        return
    usual, _ = _whites_near(cells, white)
    light = np.exp(usual[..., 0])
    evened = light[white].mean() / light
    bare = np.array(
        [_rubbed_out(cells.tiles[r, c], read.get((r, c), ())) * evened[r, c] for r, c in places],
        np.float32,
    )
    darkest = np.array([cv2.erode(tile, _WOBBLE) for tile in bare])
    lightest = np.array([cv2.dilate(tile, _WOBBLE) for tile in bare])
    contrast = _STRAY_INK * np.median([word.contrast for word in words])
    # Most sums have two digits, and a small pixel covers four of a word's.
    digit_area = np.median([word.ink.sum() for word in words]) / 2 / 4
    # The nearest cell to each is itself.
    peers = _nearest(places, places, _PEERS + 1)[:, 1:]
    for (row, col), tile, near in zip(places, bare, peers, strict=True):
        if (row, col) not in read:
            continue
        unlike = (tile < darkest[near] - contrast) | (tile > lightest[near] + contrast)
        for half in _halves():
            if np.count_nonzero(unlike & half, axis=(1, 2)).min() > _STRAY_AREA * digit_area:
                yield row, col
                break


def _rubbed_out(tile: Pixels, words: Sequence[Word]) -> Pixels:
    """The cell in grey and at half size, with the ground painted over these words."""
    grey = cv2.cvtColor(tile, cv2.COLOR_RGB2GRAY)
    for word in words:
        height, width = word.ink.shape
        box = grey[word.top : word.top + height, word.left : word.left + width]
        ground = box[word.ink <= np.median(word.ink)]
        box[:] = np.median(ground)
    return cv2.resize(grey, (_SMALL, _SMALL), interpolation=cv2.INTER_AREA)


def _halves() -> tuple[Pixels, Pixels]:
    y, x = np.mgrid[:_SMALL, :_SMALL]
    framed = (np.minimum(x, y) >= _FRAME) & (np.maximum(x, y) < _SMALL - _FRAME)
    return framed & (x > y), framed & (x <= y)
