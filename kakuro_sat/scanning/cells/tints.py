"""What its colour says against each cell's being white, given a sample of white cells.

Light changes across a photo, so a white cell in a shadow may be darker than a block in the sun.
What counts is therefore a cell's tint: its colour less that of the sample's cells near it. Colours
are logarithms, so a block that is half as bright as white has a tint of about -0.7 in any light.

Say that the sample's own tints show a noise of 0.03, and that the blocks have a tint of -0.7:

- A cell of -0.01 is within the noise, and far from the blocks. It costs -2, and so is white.
- A cell of -0.7 is past the noise, and just like a block. It costs 3.1.
- A cell of -0.2 is past the noise, but like no block. It is taken for a highlight, and costs -0.3.
"""

from typing import NamedTuple

import numpy as np

from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.grid.places import Box
from kakuro_sat.scanning.pages import Pixels

# The colour of white at a cell.
_NEIGHBOURS = 14  # cells of the sample that it is fitted to
_HALF_WEIGHT_DISTANCE = 3  # in cells, squared: a neighbour this far off counts for half
_ODD_COLOURS = 0.1, 0.04, 0.02  # in each round, a neighbour this far off the fit counts a quarter
_SLOPE_DAMPING = 0.1  # keeps the fit level where the neighbours all lie in one line

# The largest tint that noise explains.
_LEAST_NOISE = 0.015
_NOISE_FACTOR = 3.5  # times the median tint of the sample

# The cost of a cell whose tint is past the noise.
_HIGHLIGHT = -0.3
_BLOCK_COLOUR = 2.6  # is added if its tint is that of a block
_DEEP_TINT, _PER_DEPTH = 0.3, 2  # and so much more for each unit by which the tint is past deep
_UNLIKE_A_BLOCK = 0.5  # of its own tint: this far from every block's, nothing is added
_JUST_LIKE_A_BLOCK = 0.25  # and this near to one, all is

# The cost of a cell whose tint is within the noise.
_PALE = -0.7  # if it is as near to the blocks' colour as to white
_PER_NOISE_NEARER = 4  # is added for each noise by which it is nearer to the blocks'
_PALE_LIMITS = 0.6, 2  # how far from 0 it can go, if blocks are pale too and if they are not

_FAR_FROM_ANY_TINT = 9  # the logarithms of 8-bit colours differ by less than 3
_TINY = 1e-6  # keeps a divisor above 0


class ColourCosts(NamedTuple):
    """`is_pale` marks the cells that have about the sample's colour."""

    costs: Pixels
    is_pale: Pixels


def colour_costs(cells: Cells, sample: Pixels) -> ColourCosts:
    tint = cells.colour - _colour_of_white(cells, sample)
    depth = abs(tint).max(axis=2)
    noise = _LEAST_NOISE + _NOISE_FACTOR * np.median(depth[sample])
    blocks = _sure_blocks(cells, sample)
    plain_blocks = blocks & ~cells.diagonal & ~cells.hatched & (cells.sides == 4)
    if_tinted = _costs_if_tinted(tint, depth, tint[blocks])
    if_pale = _costs_if_pale(tint, depth, tint[plain_blocks], noise)
    # From once to twice the noise, the one cost gives way to the other.
    tinted = np.clip(depth / noise - 1, 0, 1)
    return ColourCosts(tinted * if_tinted + (1 - tinted) * if_pale, is_pale=tinted < 1)


def _sure_blocks(cells: Cells, sample: Pixels) -> Pixels:
    """The cells with a diagonal, and the clue edge above and left of the sample."""
    top, bottom, left, right = Box.around(sample)
    top, left = max(0, top - 1), max(0, left - 1)
    blocks = cells.diagonal.copy()
    blocks[top, left : right + 1] = blocks[top : bottom + 1, left] = True
    return blocks


def _costs_if_tinted(tint: Pixels, depth: Pixels, block_tints: Pixels) -> Pixels:
    """A colour that some block has speaks for a block. Any other is a highlight on a white cell."""
    from_a_block = abs(tint[:, :, None] - block_tints).max(axis=3).min(axis=2) / (depth + _TINY)
    likeness = (_UNLIKE_A_BLOCK - from_a_block) / (_UNLIKE_A_BLOCK - _JUST_LIKE_A_BLOCK)
    as_a_block = _BLOCK_COLOUR + _PER_DEPTH * np.clip(depth - _DEEP_TINT, 0, 1)
    return np.asarray(_HIGHLIGHT + as_a_block * np.clip(likeness, 0, 1))


def _costs_if_pale(tint: Pixels, depth: Pixels, block_tints: Pixels, noise: float) -> Pixels:
    """To look white speaks for a white cell, but it says little where the blocks do too."""
    if len(block_tints) > 0:
        usual_block = np.median(block_tints, axis=0)
    else:
        usual_block = np.full(3, _FAR_FROM_ANY_TINT)
    limit = np.clip(abs(usual_block).max() / noise / 2, *_PALE_LIMITS)
    nearer_to_block = depth - abs(tint - usual_block).max(axis=2)
    return np.asarray(np.clip(_PALE + _PER_NOISE_NEARER * nearer_to_block / noise, -limit, limit))


def _colour_of_white(cells: Cells, sample: Pixels) -> Pixels:
    """For each cell, the colour that a white cell would have there.

    A plane is fitted to the colours of the nearest cells of the sample, by iteratively reweighted
    least squares: in each round, a cell of an odd colour counts for less. All cells are done at
    once, so the arrays are by cell and then by neighbour.
    """
    everywhere = np.argwhere(np.ones_like(sample))
    offsets = np.argwhere(sample) - everywhere[:, None]
    nearest = np.argsort((offsets**2).sum(axis=2), axis=1)[:, :_NEIGHBOURS]
    offsets = np.take_along_axis(offsets, nearest[..., None], axis=1)
    colours = cells.colour[sample][nearest]
    distances = (offsets**2).sum(axis=2)
    # A cell of the sample is left out of its own fit, or it would vouch for itself.
    closeness = np.where(distances > 0, 1 / (1 + distances / _HALF_WEIGHT_DISTANCE), 0) + _TINY

    # A plane is its colour at the cell itself, its slope down, and its slope across.
    terms = np.concatenate([np.ones_like(offsets[..., :1]), offsets], axis=2)
    damping = np.diag([0, _SLOPE_DAMPING, _SLOPE_DAMPING])
    fitted = np.median(colours, axis=1, keepdims=True)
    for odd_colour in _ODD_COLOURS:
        oddness = abs(colours - fitted).max(axis=2) / odd_colour
        weights = closeness / (1 + oddness**2) ** 2
        weights /= weights.sum(axis=1, keepdims=True)
        weighted = (terms * weights[..., None]).swapaxes(1, 2)
        plane = np.linalg.solve(weighted @ terms + damping, weighted @ colours)
        fitted = terms @ plane
    return np.asarray(plane[:, 0].reshape(cells.colour.shape))
