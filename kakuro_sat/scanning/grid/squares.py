"""Find the shapes in a picture that could be cells.

A cell is a patch of even colour between lines, so its outline has four straight sides. From a steep
angle it is no rectangle, but it is still nearly a parallelogram. Each square is therefore kept as
its centre and two vectors, one across it and one down it. An upright cell of 40 pixels has (40, 0)
and (0, 40), and one that leans to the right might have (40, 0) and (-15, 30).

The patches come from several masks, each of which takes something else for a line. Each patch is
then measured against the box round it, and against a parallelogram through its corners.
"""

from collections.abc import Iterator
from math import cos, pi, radians, sin
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.pages import Pixels

MOST_STRETCH = 3.5  # a spreadsheet's cells are about this many times as wide as high

# A picture is brought to between these sizes, for which the blurs and blocks below were chosen.
_WORKING_SIDES = 1400, 2000
_MOST_ENLARGED = 3.0
_LEAST_AREA = 64  # in working pixels: nothing can be read in a cell under 8 pixels a side
_LEAST_FULLNESS = 0.83  # of the box round a shape; a disc fills 0.79, and rounded tiles 0.9
_LEAST_ROUNDNESS = 0.92  # of the circle round a shape; an octagon fills 0.9
_LEAST_SOLIDITY = 0.55  # of a shape's hull; a digit that touches the frame takes a bite out
_LEAST_LEANING_FULLNESS = 0.5  # of its box; a rhombus with corners of 40 degrees fills 0.57
_CORNER_SLACK = 0.03  # of the perimeter: how far a side may be from straight
_LEAST_FIT = 0.9  # of a shape's hull, which its four corners must enclose
_MOST_TAPER = 0.25  # of a side; opposite sides of a cell differ by less even in a steep photo
_LEAST_LEAN = 0.08  # the cosine of a corner: under this (5 degrees), the box is as good
_CLEAN_SHARE = 0.7  # of a clean page, this much is quite flat; a camera's grain leaves far less
_MOST_SHAPES = 15_000  # for each mask; the largest grid that is read has 10,000 cells
_SAME_AREA = 1.5  # shapes are of about one size if their areas are within this factor
_LEAN_PENALTY = 10  # a shape's lean over this is taken from its squareness
_NEIGHBOURS = np.ones((3, 3), np.uint8)

# The masks. Blurs and blocks are in working pixels, and the rest in grey levels.
_LIGHT_BLUR, _MEDIUM_BLUR, _HEAVY_BLUR = 0.8, 1.2, 2.0
_FAINT_LINE, _BOLD_LINE = 7, 30  # the change that a line makes after a light blur
_FAINTEST_LINE = 3  # after a medium one
_LINE_IN_GRAIN = 5  # and after a heavy one
_SMALL_BLOCK, _LARGE_BLOCK = 21, 61  # a pixel is held against the mean of such a block round it
_DARK_LINE, _LIGHT_LINE = 3, -2  # how far under that mean a line is


class Squares(NamedTuple):
    """The squarest first. `sides` has two vectors for each: across it, and down it."""

    centres: Pixels
    sides: Pixels


class _Shape(NamedTuple):
    """`squareness` is 1 at best. `sides` has the x and y of one side, and then of the other."""

    squareness: float
    centre: tuple[float, float]
    sides: list[float]


def planes_of(pixels: Pixels) -> Pixels:
    """One plane if the picture is grey, as most print is, which is a third of the work."""
    if pixels.ndim == 2:
        return pixels
    red, green, blue = cv2.split(pixels)
    if np.array_equal(red, green) and np.array_equal(red, blue):
        return red
    return pixels


def grey_of(planes: Pixels) -> Pixels:
    return planes if planes.ndim == 2 else cv2.cvtColor(planes, cv2.COLOR_RGB2GRAY)


def _change(planes: Pixels, blur: float) -> Pixels:
    """How much the colour changes round each pixel."""
    smooth = cv2.GaussianBlur(planes, (0, 0), blur)
    change = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, _NEIGHBOURS)
    if change.ndim == 2:
        return change
    red, green, blue = cv2.split(change)
    return cv2.max(cv2.max(red, green), blue)


def _rooms(planes: Pixels) -> Iterator[Pixels]:
    """Masks of what lies between the lines. No one of them suits every style and every camera."""
    sharp = _change(planes, _LIGHT_BLUR)
    yield sharp < _FAINT_LINE
    yield sharp < _BOLD_LINE
    yield _change(planes, _MEDIUM_BLUR) < _FAINTEST_LINE
    is_clean = cv2.countNonZero(sharp) < (1 - _CLEAN_SHARE) * sharp.size
    if is_clean and planes.ndim == 2:
        return  # the rest are for grain, shadows, and tints that are hard to tell apart
    yield _change(planes, _HEAVY_BLUR) < _LINE_IN_GRAIN
    grey = cv2.GaussianBlur(grey_of(planes), (0, 0), _MEDIUM_BLUR)
    mean = cv2.ADAPTIVE_THRESH_MEAN_C
    for block in _SMALL_BLOCK, _LARGE_BLOCK:
        light = cv2.adaptiveThreshold(grey, 1, mean, cv2.THRESH_BINARY, block, _DARK_LINE)
        yield cv2.erode(light, _NEIGHBOURS)
    dark = cv2.adaptiveThreshold(grey, 1, mean, cv2.THRESH_BINARY_INV, _SMALL_BLOCK, _LIGHT_LINE)
    yield cv2.erode(dark, _NEIGHBOURS)


def _outlines(room: Pixels) -> list[tuple[float, Pixels]]:
    """The area and the outline of each patch that is large enough."""
    outlines, _ = cv2.findContours(room.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    # The outline of a hole runs the other way round, so its area has the other sign.
    sized = [(-cv2.contourArea(outline, True), outline) for outline in outlines]
    least = float(_LEAST_AREA)
    if len(sized) > _MOST_SHAPES:
        # All of about that size go too, or fine graph paper would be left in many small pieces.
        least = max(least, _SAME_AREA * sorted(area for area, _ in sized)[-_MOST_SHAPES])
    return [(area, outline) for area, outline in sized if area >= least]


def _leaning(hull: Pixels, area: float) -> tuple[float, list[float]] | None:
    """How well a parallelogram that is no rectangle fits this shape, and its two sides."""
    corners = cv2.approxPolyDP(hull, _CORNER_SLACK * cv2.arcLength(hull, True), True)
    if len(corners) != 4:
        return None
    fit = cv2.contourArea(corners) / area
    if fit < _LEAST_FIT:
        return None
    # Complex numbers serve as vectors. Each side is the mean of two opposite ones.
    a, b, c, d = (complex(x, y) for x, y in corners[:, 0].tolist())
    one, other = (b - a + c - d) / 2, (d - a + c - b) / 2
    taper = abs((b - a) - (c - d)) / min(abs(one), abs(other))
    lean = abs((one * other.conjugate()).real) / abs(one * other)  # the cosine between them
    if taper > _MOST_TAPER or lean < _LEAST_LEAN:
        return None
    # The more it leans, the later it is tried: an upright rectangle is the safer seed.
    return fit - lean / _LEAN_PENALTY, [one.real, one.imag, other.real, other.imag]


def _square(outline: Pixels, area: float) -> _Shape | None:
    """Fit a cell to a patch, or give None if that is too far from a parallelogram."""
    hull = cv2.convexHull(outline)
    whole = cv2.contourArea(hull)
    if area <= _LEAST_SOLIDITY * whole:
        return None
    centre, radius = cv2.minEnclosingCircle(hull)
    if whole > _LEAST_ROUNDNESS * pi * radius**2:  # the circle of a highlight fills its cell
        return _Shape(0, (centre[0], centre[1]), [2 * radius, 0, 0, 2 * radius])
    _, (width, height), degrees = cv2.minAreaRect(hull)
    fullness = whole / (width * height)
    if fullness < _LEAST_LEANING_FULLNESS or not 1 / MOST_STRETCH < width / height < MOST_STRETCH:
        return None
    x, y = cos(radians(degrees)), sin(radians(degrees))
    sides = [width * x, width * y, -height * y, height * x]
    may_lean = fullness < 1 - _LEAST_LEAN / 2  # a shape that leans leaves corners of its box empty
    leaning = _leaning(hull, whole) if may_lean else None
    if leaning is not None:
        fullness, sides = leaning
    elif fullness <= _LEAST_FULLNESS:
        return None
    moments = cv2.moments(hull)
    return _Shape(fullness, (moments["m10"] / whole, moments["m01"] / whole), sides)


def _across_then_down(sides: Pixels) -> Pixels:
    """The more level side first, pointing right, and then the other, pointing down."""
    level = abs(sides[:, :, 0]) / np.linalg.norm(sides, axis=2)
    exchanged = level[:, 1] > level[:, 0]
    sides[exchanged] = sides[exchanged, ::-1]
    sides[sides[:, 0, 0] < 0, 0] *= -1
    sides[sides[:, 1, 1] < 0, 1] *= -1
    return sides


def squares_in(planes: Pixels) -> Squares:
    """A cell is usually there several times, once for each mask that shows it."""
    longest = max(planes.shape[:2])
    scale = min(_MOST_ENLARGED, float(np.clip(longest, *_WORKING_SIDES)) / longest)
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    size = [max(1, round(side * scale)) for side in planes.shape[1::-1]]
    found = []
    for room in _rooms(cv2.resize(planes, size, interpolation=how)):
        for area, outline in _outlines(room):
            if square := _square(outline, area):
                found.append(square)
    found.sort(key=lambda square: (-square.squareness, square.centre))
    centres = np.array([square.centre for square in found]).reshape(-1, 2)
    sides = np.array([square.sides for square in found]).reshape(-1, 2, 2)
    # A picture is scaled about its corner, which is half a pixel before its first pixel's centre.
    return Squares((centres + 0.5) / scale - 0.5, _across_then_down(sides / scale))
