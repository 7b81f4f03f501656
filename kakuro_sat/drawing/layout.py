"""Where a single picture's title, grid and caption go, in SVG and in PDF alike.

Lengths are in cells, from the grid's top left corner, and were set by eye.
"""

from collections.abc import Callable
from typing import NamedTuple

from kakuro_sat.drawing.lengths import Width
from kakuro_sat.drawing.scene import Scene

_TITLE_SIZE, _CAPTION_SIZE = 14 / 30, 10 / 30
_SMALLEST_TITLE = 6  # in points, however narrow the picture is
_NARROWEST_TEXT = 8  # a small grid's picture is widened to this for its title or caption
_COLUMN_MARGIN = 1 / 40  # just enough for the outer half of the grid's border
# In font sizes: the height of a line, how far the title is raised clear of the grid, and the room
# for the descenders of the caption's last line where the margin is too thin for them.
_LEADING, _TITLE_LIFT, _DESCENDER = 1.5, 0.6, 0.4

Measure = Callable[[str, float, bool], float]  # the width of a text, given its size and boldness


class Line(NamedTuple):
    text: str
    baseline: float
    size: float
    bold: bool


class Layout(NamedTuple):
    """A picture's edges, with its margin, and its lines of text."""

    left: float
    top: float
    width: float
    height: float
    lines: list[Line]


def layout_of(scene: Scene, margin: float, column: Width | None, measure: Measure) -> Layout:
    """Lay out a scene. In a `column`, the grid fills that width and has next to no margin."""
    room: float = scene.cols
    title_size = _TITLE_SIZE
    if column:
        margin = _COLUMN_MARGIN
        title_size = max(title_size, _SMALLEST_TITLE * (room + 2 * margin) / column.points)
    elif any(scene.titles) or scene.caption:
        room = max(room, _NARROWEST_TEXT)
    ways = [
        _folded(one, lambda text: measure(text, title_size, True) <= room) for one in scene.titles
    ]
    title = min(ways, key=len, default=[])
    caption = _folded(scene.caption, lambda text: measure(text, _CAPTION_SIZE, False) <= room)
    top = -len(title) * _LEADING * title_size
    lines = [
        Line(text, top + (number * _LEADING - _TITLE_LIFT) * title_size, title_size, True)
        for number, text in enumerate(title, 1)
    ]
    bottom: float = scene.rows
    for text in caption:
        bottom += _LEADING * _CAPTION_SIZE
        lines.append(Line(text, bottom, _CAPTION_SIZE, False))
    if column and caption:
        bottom += _DESCENDER * _CAPTION_SIZE
    return Layout(-margin, top - margin, room + 2 * margin, bottom - top + 2 * margin, lines)


def _folded(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Break text into lines that fit, between words where that is possible."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in paragraph.split(" "):
            if lines[-1] and not fits(f"{lines[-1]} {word}"):
                lines.append("")
            for letter in f" {word}" if lines[-1] else word:
                if lines[-1] and not fits(lines[-1] + letter):
                    lines.append("")  # one word is longer than a line
                lines[-1] += letter
    return lines
