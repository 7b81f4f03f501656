"""Check a reading against the pixels, with no knowledge of the rules.

The reader knows the rules, and leans on them. If a cell in the middle of a run is shaded like a
block, the sums around it say that it must be white, and the reader may believe them. That mends the
very misprint that a proofreader is looking for. This module knows nothing of runs or solutions. It
asks only whether things that were read alike also look alike:

1. A cell that was read as white must look like the white cells near it, and one that was read as
   black must not, unless it is a clue and the grid's other clues look so too.
2. A digit that was read as 3 must not look more like the grid's 8s than like its other 3s.
3. With the sums and the entries rubbed out, no ink must be left but the lines, and the pattern that
   the style gives to many of its black cells. Anything else was passed over by the reading: a
   correction, a digit that crosses a line, or a number in a white cell.

Whatever fails becomes a doubt at its cell.
"""

from collections.abc import Iterator, Mapping, Sequence

import cv2
import numpy as np

from kakuro_sat.scanning.cells.colouring import Colouring
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.cells.words import Word
from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.grid.places import Box, Clue, Place
from kakuro_sat.scanning.numbers.glyphs import glyphs_of
from kakuro_sat.scanning.pages import Pixels

# Colours are logarithms, so a difference of 0.1 is about a tenth darker, in any light.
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

_STRAY_INK = 0.33  # of the contrast of the sums
_STRAY_AREA = 0.12  # of the ink of a digit
_FURTHER_DIGIT_AREA = 0.04  # the same beside a sum, where a line may hide most of a 1
_SLIVER = 3  # pixels: a crooked rule leaves marks that are no wider
_STRAY_HEIGHT = 0.35  # of the height of the sums
_RULE = np.pad(np.zeros(SIDE - 4, bool), 2, constant_values=True)  # the columns that a rule covers
_ENDS = np.pad(np.zeros(SIDE - 18, bool), 9, constant_values=True)  # of a side
_CORNERS = np.outer(_ENDS, _ENDS)  # where lines meet, and rounded tiles leave a gap
_SOFT_EDGE = np.ones((3, 3), np.uint8)  # a pixel round a word is rubbed out with it
_NEXT_DIGIT = np.ones((1, 29), np.uint8)  # a further digit starts within 14 pixels of a sum
_WOBBLE = np.ones((7, 7), np.uint8)  # a pattern may lie three pixels off in another cell
_LEAST_PATTERNED, _PATTERNED_SHARE = 3, 0.25  # cells that have a pattern, and of their kind
_NEIGHBOURING = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.uint8)
_BRIDGE = np.ones((9, 9), np.uint8)  # joins the pieces of a digit that a line has cut


def miscoloured(cells: Cells, colouring: Colouring) -> Iterator[tuple[Place, bool]]:
    """Yield each cell that does not look as it was read, and whether it is plainly the opposite.

    A cell's tint is how its colour differs from that of the white cells near it.
    """
    white = colouring.white
    black = colouring.box.mask(white.shape) & ~white & cells.in_picture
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
            yield (row, col), unlikeness < _JUST_LIKE_A_BLOCK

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
            yield (row, col), is_bare and is_shaded and depth[row, col] < _LEAST_TINT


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


def _whites_near(cells: Cells, white: Pixels) -> tuple[Pixels, Pixels]:
    """For each cell, the usual colour of the nearest white cells, and how far they stray from it.

    Only near ones can be compared, since light changes across a photo.
    """
    everywhere, whites = np.argwhere(np.ones_like(white)), np.argwhere(white)
    distances = ((everywhere[:, None] - whites) ** 2).sum(axis=2)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :_NEIGHBOURS]
    colours = _brightness_and_hue(cells)[white][nearest]
    usual = np.median(colours, axis=1, keepdims=True)
    spread = np.median(abs(colours - usual), axis=1)
    return usual.reshape(cells.colour.shape), spread.reshape(cells.colour.shape)


def misshapen(sums: Mapping[Clue, tuple[Word, str]]) -> Iterator[tuple[Clue, str]]:
    """Yield each sum that has a digit shaped like another digit, and that other digit.

    `sums` has the ink of each, and what it was read as.
    """
    owners, digits, apart = glyphs_of(sums)
    for owner, digit, distances in zip(owners, digits, apart, strict=True):
        from_own = distances[digits == digit].min()
        others = np.where(digits == digit, np.inf, distances)
        if others.min() < min(_TWINS, _NEARER * from_own):
            yield owner, digits[others.argmin()]


def stray_ink(
    cells: Cells,
    box: Box,
    white: Pixels,
    sums: Sequence[Word],
    read: Mapping[Place, Sequence[Word]],
) -> set[Place]:
    """Find the cells with ink that is not among the words that were `read` as sums or entries.

    Ink that lies across a border counts for the black cell, if there is one.
    """
    is_read = np.zeros((*white.shape, SIDE, SIDE), np.uint8)
    for place, words in read.items():
        for word in words:
            is_read[place][word.box] = 1
    has_sums = is_read.any(axis=(2, 3)) & ~white
    inside = (box.mask(white.shape) | has_sums) & cells.in_picture
    contrast = _STRAY_INK * float(np.median([word.contrast for word in sums]))
    ink = (cells.marks(inside) > contrast).astype(np.uint8)
    for row, col in np.argwhere(inside).tolist():
        # The strokes of a large word are long enough to pass for lines, so they are no marks.
        for word in cells.words(row, col):
            ink[row, col][word.box] |= word.ink * word.contrast > contrast
        ink[row, col][_CORNERS | (cv2.dilate(is_read[row, col], _SOFT_EDGE) > 0)] = 0
        if ink[row, col].any():
            ink[row, col][cells.ornaments(row, col)] = 0
    for kind in inside & has_sums, inside & ~has_sums & ~white:
        sharers = sum(cv2.dilate(tile, _WOBBLE).astype(int) for tile in ink[kind])
        ink[kind] &= sharers < max(_LEAST_PATTERNED, _PATTERNED_SHARE * np.count_nonzero(kind))

    is_sum = _side_by_side(is_read & has_sums[:, :, None, None])
    found = set()
    for y, x in _writing(_side_by_side(ink), cv2.dilate(is_sum, _NEXT_DIGIT), sums):
        places = set(zip((y // SIDE).tolist(), (x // SIDE).tolist(), strict=True))
        found.add(min(places, key=lambda place: (white[place], place)))
    return found


def _side_by_side(tiles: Pixels) -> Pixels:
    """Join cells that go by row, column, y and x into one picture."""
    return tiles.swapaxes(1, 2).reshape(len(tiles) * SIDE, -1)


def _writing(
    ink: Pixels, beside_a_sum: Pixels, sums: Sequence[Word]
) -> Iterator[tuple[Pixels, Pixels]]:
    """The y and x of the pixels of each blot that is more than a speck."""
    digit_area = np.median([word.ink.sum() for word in sums]) / 2  # most sums have two digits
    least_height = _STRAY_HEIGHT * np.median([word.height for word in sums])
    ink = ink & cv2.dilate(ink, _NEIGHBOURING)  # the steps of a thin diagonal leave lone pixels
    joined = cv2.dilate(ink, _BRIDGE) | beside_a_sum
    every_y, every_x = np.nonzero(ink > 0)
    labels = cv2.connectedComponents(joined)[1][every_y, every_x]
    for label in np.unique(labels):
        y, x = every_y[labels == label], every_x[labels == label]
        if beside_a_sum[y, x].any():
            is_large = len(y) > _FURTHER_DIGIT_AREA * digit_area and not _RULE[x % SIDE].all()
        else:
            is_large = len(y) > _STRAY_AREA * digit_area and np.ptp(x) > _SLIVER
        if is_large and np.ptp(y) > least_height:
            yield y, x
