"""A scene as SVG."""

from __future__ import annotations

import textwrap
from html import escape

from kakuro_sat.drawing.paper import Width
from kakuro_sat.drawing.parts import INK, PAPER, Label, Path, Shape, parts_of
from kakuro_sat.drawing.scene import Scene, Stamp

_CELL = 40
_MARGIN = 12
_FONT = "'DejaVu Sans', Verdana, Arial, sans-serif"
_TITLE, _CAPTION = 18, 13
_LETTER_WIDTH = 0.62  # in ems, and on the wide side: the viewer's font is unknown


def _number(cells: float) -> str:
    return f"{round(cells * _CELL, 2):g}"


def _element(shape: Shape, stamp: Stamp) -> str:
    def x(offset: float) -> str:
        return _number(stamp.cell.col - 1 + offset)

    def y(offset: float) -> str:
        return _number(stamp.cell.row - 1 + offset)

    if isinstance(shape, Label):
        weight = ' font-weight="bold"' * shape.bold
        return (
            f'<text class="{stamp.part}" x="{x(shape.at[0])}" y="{y(shape.at[1])}" '
            f'font-size="{_number(shape.size)}" fill="{shape.fill}"{weight}>{stamp.text}</text>'
        )
    stroke = f'stroke="{shape.stroke or "none"}" stroke-width="{_number(shape.width)}"'
    if isinstance(shape, Path):
        points = " ".join(f"{x(across)},{y(down)}" for across, down in shape.points)
        dash = f' stroke-dasharray="{_number(shape.dash)}"' * bool(shape.dash)
        tag = "polygon" if shape.points[2:] else "polyline"
        return f'<{tag} points="{points}" fill="{shape.fill or "none"}" {stroke}{dash}/>'
    centre = f'cx="{x(shape.centre[0])}" cy="{y(shape.centre[1])}"'
    return f'<circle {centre} r="{_number(shape.radius)}" fill="none" {stroke}/>'


def svg(scene: Scene, style: str, column: Width | None = None) -> str:
    """In a `column`, the grid fills that width."""
    parts = parts_of(style)
    width = max(scene.cols * _CELL, 320 if (scene.title or scene.caption) and not column else 0)
    margin = 1 if column else _MARGIN

    def folded(text: str, size: int) -> list[str]:
        letters = max(1, int(width / size / _LETTER_WIDTH))
        return [line for part in text.splitlines() for line in textwrap.wrap(part, letters)]

    def text(line: str, y: float, size: int) -> str:
        return f'<text x="0" y="{y:g}" font-size="{size}" fill="{INK}">{escape(line)}</text>'

    title, caption = folded(scene.title, _TITLE), folded(scene.caption, _CAPTION)
    above, below = len(title) * (_TITLE + 8), len(caption) * (_CAPTION + 5) + 4 * bool(caption)
    bottom = scene.rows * _CELL
    box = -margin, -margin - above, width + 2 * margin, above + bottom + below + 2 * margin
    scale, unit = (column.number / box[2], column.unit) if column else (1, "")
    size = f'width="{box[2] * scale:g}{unit}" height="{box[3] * scale:g}{unit}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="{" ".join(map(str, box))}" role="img" font-family="{_FONT}">',
        f"<title>{escape(scene.title or 'Kakuro')}</title>",
        '<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>'.format(*box, PAPER),
        *(text(line, n * (_TITLE + 8) - above - 10, _TITLE) for n, line in enumerate(title, 1)),
        '<g text-anchor="middle" stroke-linejoin="round">',
        *(_element(shape, stamp) for stamp in scene.stamps for shape in parts[stamp.part]),
        "</g>",
        *(
            text(line, bottom + 4 + n * (_CAPTION + 5), _CAPTION)
            for n, line in enumerate(caption, 1)
        ),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
