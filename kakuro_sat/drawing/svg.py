"""A scene as SVG."""

from __future__ import annotations

import math
import textwrap
from html import escape

from kakuro_sat.drawing.lengths import SMALLEST_TITLE, Width
from kakuro_sat.drawing.parts import INK, PAPER, Label, Path, Shape, parts_of
from kakuro_sat.drawing.scene import Scene, Stamp

# Lengths are in SVG's user units, and were set by eye. The grid's top left corner is at 0, 0.
_CELL = 40
_MARGIN = 12
_COLUMN_MARGIN = 1  # just enough for the outer half of the grid's border
_NARROWEST_TEXT = 320  # a small grid's picture is widened to this for its title or caption
_FONT = "'DejaVu Sans', Verdana, Arial, sans-serif"
_TITLE_SIZE, _TITLE_LINE = 18, 26  # the font size, and the height of a line
_CAPTION_SIZE, _CAPTION_LINE = 13, 18
_TITLE_GAP = 10  # from the title's last baseline down to the grid
_CAPTION_GAP = 4  # from the grid down to the caption
_LETTER_WIDTH = 0.62  # in ems, and on the wide side: the viewer's font is unknown


def _number(cells: float) -> str:
    """A length in cells, as SVG text in user units."""
    return f"{round(cells * _CELL, 2):g}"


def _element(shape: Shape, stamp: Stamp) -> str:
    def x(offset: float) -> str:
        return _number(stamp.cell.col - 1 + offset)

    def y(offset: float) -> str:
        return _number(stamp.cell.row - 1 + offset)

    if isinstance(shape, Label):
        weight = ' font-weight="bold"' if shape.bold else ""
        return (
            f'<text class="{stamp.part}" x="{x(shape.at[0])}" y="{y(shape.at[1])}" '
            f'font-size="{_number(shape.size)}" fill="{shape.fill}"{weight}>{stamp.text}</text>'
        )
    stroke = f'stroke="{shape.stroke or "none"}" stroke-width="{_number(shape.width)}"'
    if isinstance(shape, Path):
        points = " ".join(f"{x(across)},{y(down)}" for across, down in shape.points)
        dash = f' stroke-dasharray="{_number(shape.dash)}"' if shape.dash else ""
        tag = "polygon" if shape.is_closed else "polyline"
        return f'<{tag} points="{points}" fill="{shape.fill or "none"}" {stroke}{dash}/>'
    centre = f'cx="{x(shape.centre[0])}" cy="{y(shape.centre[1])}"'
    return f'<circle {centre} r="{_number(shape.radius)}" fill="none" {stroke}/>'


def svg(scene: Scene, style: str, column: Width | None = None) -> str:
    """In a `column`, the grid fills that width."""
    parts = parts_of(style)
    margin = _COLUMN_MARGIN if column else _MARGIN
    width = scene.cols * _CELL
    if (scene.title or scene.caption) and not column:
        width = max(width, _NARROWEST_TEXT)

    title_size = _TITLE_SIZE
    if column:
        title_size = max(title_size, math.ceil(SMALLEST_TITLE * width / column.points))
    title_line = round(_TITLE_LINE * title_size / _TITLE_SIZE)
    title_gap = round(_TITLE_GAP * title_size / _TITLE_SIZE)

    def folded(text: str, size: int) -> list[str]:
        letters = max(1, int(width / size / _LETTER_WIDTH))
        return [line for part in text.splitlines() for line in textwrap.wrap(part, letters)]

    def text(line: str, y: float, size: int) -> str:
        return f'<text x="0" y="{y:g}" font-size="{size}" fill="{INK}">{escape(line)}</text>'

    title = folded(scene.title, title_size)
    caption = folded(scene.caption, _CAPTION_SIZE)
    above = len(title) * title_line
    below = _CAPTION_GAP + len(caption) * _CAPTION_LINE if caption else 0
    bottom = scene.rows * _CELL
    left, top = -margin, -margin - above
    full_width = width + 2 * margin
    full_height = above + bottom + below + 2 * margin
    scale, unit = (column.number / full_width, column.unit) if column else (1, "")
    size = f'width="{full_width * scale:g}{unit}" height="{full_height * scale:g}{unit}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="{left} {top} {full_width} {full_height}" role="img" font-family="{_FONT}">',
        f"<title>{escape(scene.name)}</title>",
        f'<rect x="{left}" y="{top}" width="{full_width}" height="{full_height}" fill="{PAPER}"/>',
    ]
    for number, line in enumerate(title, 1):
        lines.append(text(line, number * title_line - above - title_gap, title_size))
    lines.append('<g text-anchor="middle" stroke-linejoin="round">')
    for stamp in scene.stamps:
        lines += [_element(shape, stamp) for shape in parts[stamp.part]]
    lines.append("</g>")
    for number, line in enumerate(caption, 1):
        lines.append(text(line, bottom + _CAPTION_GAP + number * _CAPTION_LINE, _CAPTION_SIZE))
    lines.append("</svg>")
    return "\n".join(lines) + "\n"
