"""A scene as SVG."""

from __future__ import annotations

from html import escape

from kakuro_sat.drawing.layout import layout_of
from kakuro_sat.drawing.lengths import Width
from kakuro_sat.drawing.parts import INK, PAPER, Label, Path, Shape, parts_of
from kakuro_sat.drawing.scene import Scene, Stamp

_CELL = 40  # in SVG's user units. The grid's top left corner is at 0, 0.
_MARGIN = 0.3  # in cells
_FONT = "'DejaVu Sans', Verdana, Arial, sans-serif"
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
    """Draw a scene. In a `column`, the grid fills that width."""
    parts = parts_of(style)
    page = layout_of(scene, _MARGIN, column, lambda text, size, _: len(text) * size * _LETTER_WIDTH)
    left, top, width, height = map(_number, (page.left, page.top, page.width, page.height))
    scale, unit = (column.number / page.width, column.unit) if column else (_CELL, "")
    size = f'width="{page.width * scale:g}{unit}" height="{page.height * scale:g}{unit}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="{left} {top} {width} {height}" role="img" font-family="{_FONT}">',
        f"<title>{escape(scene.name)}</title>",
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{PAPER}"/>',
    ]
    for line in page.lines:
        place = f'x="0" y="{_number(line.baseline)}" font-size="{_number(line.size)}"'
        lines.append(f'<text {place} fill="{INK}">{escape(line.text)}</text>')
    lines.append('<g text-anchor="middle" stroke-linejoin="round">')
    for stamp in scene.stamps:
        lines += [_element(shape, stamp) for shape in parts[stamp.part]]
    return "\n".join([*lines, "</g>", "</svg>", ""])
