"""What marks a highlight in our pictures. `drawing/` stamps it, and `scanning/` looks for it.

Lengths are in cells, from a cell's top left corner.
"""

from __future__ import annotations

from kakuro_sat.core.highlights import Part

Point = tuple[float, float]

# The tint of a highlighted white cell. In grey, it is less than half as dark as the palest block.
LILAC = "#f2ebff"
_CORNER = 0.24  # as long as leaves room for a given's ring and for candidates
_DIAMOND = 0.125  # from its middle to a tip: as large as fits beside a sum


def _corner(x: int, y: int) -> tuple[Point, ...]:
    return (x, y), (abs(x - _CORNER), y), (x, abs(y - _CORNER))


def _diamond(x: float, y: float) -> tuple[Point, ...]:
    return (x - _DIAMOND, y), (x, y - _DIAMOND), (x + _DIAMOND, y), (x, y + _DIAMOND)


# The solid shapes that show a highlight where its tint is lost, as in black and white. Where four
# highlighted cells meet, their corners make a diamond too. The scanner looks for these outlines,
# so to move one is to stop reading the pages that are already in print.
EMBLEMS: dict[Part, list[tuple[Point, ...]]] = {
    "cell": [_corner(0, 0), _corner(1, 0), _corner(1, 1), _corner(0, 1)],
    "across": [_diamond(0.82, 0.58)],
    "down": [_diamond(0.18, 0.42)],
}
