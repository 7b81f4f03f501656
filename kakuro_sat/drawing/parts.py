"""How each part of a grid looks. SVG, PDF and the workbench all stamp these same shapes.

Lengths are in cells, from a cell's top left corner. Each mark differs in shape as well as colour.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.highlights import Part
from kakuro_sat.core.words import listed

Point = tuple[float, float]

# The font sizes of sums and of digits. These, and the places below, were set by eye.
CLUE_SIZE = 0.36
DIGIT_SIZE = 0.62
# From the baseline to the middle of a figure, as a share of the font size.
_HALF_A_FIGURE = 0.36
INK, PAPER = "#000000", "#ffffff"
_MID_GREY = 128  # of 255
_PENCIL = "#707070"
_MOST_IN_A_ROW = 3  # pencil marks of a clue's size that fit across a cell
_LINE = 0.028
_DIAGONAL = (0.02, 0.02), (0.98, 0.98)
_DARK_RED, _GREY = "#8b0f0f", "#6f7682"
_GREEN, _MINT = "#17663a", "#a6ecbf"
_BLUE, _RED, _AMBER, _TINT = "#1f4e9c", "#a31515", "#ffe08a", "#fff6d6"
_PURPLE, _LILAC = "#6a1b9a", "#c3a3e3"
_VIOLET = "#56308f"  # of highlights, and of no other mark
# The scanner knows a highlight by these three, so a change must leave printed pages readable.
# In grey, the tint is less than half as dark as the palest block. The circle fills its cell, as in
# a crossword, and a given's ring stands well inside it. A clue has a dot beside its sum.
HIGHLIGHT_TINT = "#f2ebff"
HIGHLIGHT_RADIUS = 0.485
HIGHLIGHT_DOTS: dict[Part, Point] = {"across": (0.82, 0.58), "down": (0.18, 0.42)}


class Path(NamedTuple):
    """Two points make a line, and more a closed shape. An empty colour is none."""

    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = ""
    width: float = _LINE
    dash: float = 0.0

    @property
    def is_closed(self) -> bool:
        return len(self.points) > 2


class Ring(NamedTuple):
    centre: Point
    radius: float
    stroke: str
    width: float = _LINE


class Label(NamedTuple):
    """The stamp's text, centred on a point of its baseline."""

    at: Point
    size: float
    fill: str
    bold: bool = False


class MarkGrid(NamedTuple):
    """Candidates are laid out three by three, as on a telephone. The 1 is at `first`."""

    first: Point
    pitch: float
    size: float


_PRINTED_MARKS = MarkGrid((0.24, 0.335), pitch=0.26, size=0.26)
# A phone's cell is about 26 pixels wide, so marks that can be read there have to fill it.
_SCREEN_MARKS = MarkGrid((0.19, 0.335), pitch=0.31, size=0.4)

Shape = Path | Ring | Label
Parts = dict[str, tuple[Shape, ...]]  # the shapes of each part of a picture, by its name

# The fill of black cells, and the colour of their diagonal and sums.
STYLES = {"dark": ("#2b2b2b", PAPER), "light": ("#d9d9d9", INK), "press": (INK, PAPER)}
# The fill of a highlighted clue's half, and that of its dot.
_HIGHLIGHTED_CLUES = {
    "dark": ("#6d42b0", PAPER),
    "light": ("#cdb6f5", _VIOLET),
    "press": (INK, PAPER),
}
# Solid black swallows the cells' own outlines, so the press style has white seams between black
# cells, which stop short of any white cell's outline. A frame closes those that run out to it.
_PRESS_RULES = {
    "right seam": Path(((1, 0.02), (1, 0.98)), stroke=PAPER),
    "lower seam": Path(((0.02, 1), (0.98, 1)), stroke=PAPER),
    "top edge": Path(((-0.025, 0.01), (1.025, 0.01)), stroke=INK, width=0.07),
    "bottom edge": Path(((-0.025, 0.99), (1.025, 0.99)), stroke=INK, width=0.07),
    "left edge": Path(((0.01, 0), (0.01, 1)), stroke=INK, width=0.07),
    "right edge": Path(((0.99, 0), (0.99, 1)), stroke=INK, width=0.07),
}
_STRIPES = (
    ((0.05, 0.35), (0.35, 0.05)),
    ((0.05, 0.65), (0.65, 0.05)),
    ((0.05, 0.95), (0.95, 0.05)),
    ((0.35, 0.95), (0.95, 0.35)),
    ((0.65, 0.95), (0.95, 0.65)),
)


def square(inset: float = 0.0) -> tuple[Point, ...]:
    return (inset, inset), (1 - inset, inset), (1 - inset, 1 - inset), (inset, 1 - inset)


def _tile(centre: Point, reach: float, fill: str) -> Path:
    x, y = centre
    left, top, right, bottom = x - reach, y - reach, x + reach, y + reach
    return Path(((left, top), (right, top), (right, bottom), (left, bottom)), fill)


def _highlight_parts(style: str) -> Parts:
    """A highlight is two parts: a tint that other marks may cover, and a circle or dot on top."""
    _, on_shade = STYLES[style]
    tint, emblem = _HIGHLIGHTED_CLUES[style]
    parts: Parts = {
        "highlighted white": (Path(square(), HIGHLIGHT_TINT, INK),),
        "cell emblem": (Ring((0.5, 0.5), HIGHLIGHT_RADIUS, _VIOLET, 0.035),),
    }
    corners: dict[Part, Point] = {"across": (1, 0), "down": (0, 1)}
    for side, corner in corners.items():
        parts[f"highlighted {side}"] = (
            Path(((0, 0), corner, (1, 1)), tint),
            Path(square(), stroke=INK),
            Path(_DIAGONAL, stroke=on_shade),
        )
        dot = Ring(HIGHLIGHT_DOTS[side], 0.05, emblem, width=0.1)  # it has no hole
        parts[f"{side} emblem"] = (dot,)
    return parts


def _lesson_parts() -> Parts:
    """A lesson's cell has its letter in a corner, and a row of pencil marks under that.

    Both are as large as a clue, so that a book never prints them under its smallest size.
    """
    head = (0.58, 0.38), (0.8, 0.5), (0.58, 0.62)
    shaft = (0.2, 0.5), (0.6, 0.5)
    parts: Parts = {
        "letter": (Label((0.19, 0.35), CLUE_SIZE, INK, bold=True),),
        "found digit": (Label((0.58, 0.8), DIGIT_SIZE, INK, bold=True),),
        "arrow right": (Path(shaft, stroke=INK), Path(head, INK)),
        "arrow down": (
            Path(tuple((y, x) for x, y in shaft), stroke=INK),
            Path(tuple((y, x) for x, y in head), INK),
        ),
    }
    for count in range(1, _MOST_IN_A_ROW + 1):
        for place in range(1, count + 1):
            x, y = 0.5 + 0.29 * (place - (count + 1) / 2), 0.82
            mark = Label((x, y), CLUE_SIZE, INK)
            stroke = Path(((x - 0.13, y + 0.07), (x + 0.13, y - 0.33)), stroke=INK)
            parts[f"mark {place} of {count}"] = (mark,)
            underline = Path(((x - 0.12, y + 0.07), (x + 0.12, y + 0.07)), stroke=INK, width=0.05)
            parts[f"assumed mark {place} of {count}"] = (mark._replace(bold=True), underline)
            parts[f"struck mark {place} of {count}"] = (mark._replace(fill=_PENCIL), stroke)
    return parts


@cache
def parts_of(style: str) -> Parts:
    """The shapes of each part of a picture, by name, in the order in which they are drawn."""
    parts = _parts(style, _PRINTED_MARKS) | _lesson_parts()
    return recoloured(parts, _in_black_ink) if style == "press" else parts


def _in_black_ink(colour: str) -> str:
    """Make a dark colour solid black, and leave a pale one as bare paper."""
    mean = sum(bytes.fromhex(colour.removeprefix("#"))) / 3
    return INK if mean < _MID_GREY else PAPER


def recoloured(parts: Parts, change: Callable[[str], str]) -> Parts:
    """The same parts, with each colour replaced by what `change` makes of it."""

    def changed(shape: Any) -> Any:
        colours = {key: getattr(shape, key, "") for key in ("fill", "stroke")}
        return shape._replace(**{key: change(old) for key, old in colours.items() if old})

    return {name: tuple(map(changed, shapes)) for name, shapes in parts.items()}


def _parts(style: str, marks: MarkGrid) -> Parts:
    if style not in STYLES:
        raise InputError(f"unknown style '{style}': choose {listed(STYLES, 'or')}")
    shade, on_shade = STYLES[style]
    block = Path(square(), shade, INK)
    middle = (0.5, 0.725)
    parts: Parts = {
        "white": (Path(square(), PAPER, INK),),
        "block": (block,),
        "clue": (block, Path(_DIAGONAL, stroke=on_shade)),
        "given": (Ring((0.5, 0.5), 0.41, INK), Label(middle, DIGIT_SIZE, INK, bold=True)),
        "digit": (Label(middle, DIGIT_SIZE, _BLUE),),
        "row label": (Label((0.55, 0.62), 0.34, _GREY),),
        "column label": (Label((0.5, 0.84), 0.34, _GREY),),
        "answer": (Label(middle, DIGIT_SIZE, INK),),
        "new digit": (
            Label(middle, DIGIT_SIZE, _BLUE, bold=True),
            Path(((0.27, 0.82), (0.73, 0.82)), "", _BLUE, 0.05),
        ),
        "trial digit": (Label(middle, DIGIT_SIZE, _PURPLE),),
        "stripes": tuple(Path(ends, stroke=_LILAC, width=0.06) for ends in _STRIPES),
        "forced digit": (Label(middle, DIGIT_SIZE * 0.8, _GREY),),
        "supplied digit": (
            Label(middle, DIGIT_SIZE * 0.8, _GREEN),
            Path(((0.3, 0.82), (0.7, 0.82)), "", _GREEN, dash=0.06),
        ),
        "supplied block": (Path(square(0.05), "", _MINT, 0.035, 0.07),),
        "changed given": (Path(square(0.05), _MINT, _GREEN, 0.07, 0.1),),
        "tag": (
            Path(((0, 0), (0.32, 0), (0.32, 0.32), (0, 0.32)), _RED, PAPER),
            Label((0.16, 0.26), 0.28, PAPER, bold=True),
        ),
        "wrong digit": (Label(middle, DIGIT_SIZE, _DARK_RED, bold=True),),
        "wrong": (
            Path(square(0.05), "#fbe3e0", _DARK_RED, 0.04),
            Path(((0.68, 0.05), (0.95, 0.05), (0.95, 0.32)), _DARK_RED),
        ),
        "focus": (Path(square(0.05), _TINT, INK, dash=0.07),),
        "conflict given": (Path(square(0.05), _AMBER, _RED, 0.07),),
        **_highlight_parts(style),
    }
    for name, rule in _PRESS_RULES.items():
        parts[name] = (rule,) if style == "press" else ()
    # For each half of a clue cell: where its sum is written, and the triangle that marks it.
    halves = {
        "down": ((0.31, 0.87), ((0.04, 0.09), (0.91, 0.96), (0.04, 0.96))),
        "across": ((0.69, 0.39), ((0.09, 0.04), (0.96, 0.04), (0.96, 0.91))),
    }
    for side, (at, triangle) in halves.items():
        # Ink spreads on newsprint, and would fill the thin strokes of a white sum.
        parts[side] = (Label(at, CLUE_SIZE, on_shade, bold=style == "press"),)
        parts[f"conflict {side}"] = (
            Path(triangle, _AMBER, _RED, 0.05),
            Label(at, CLUE_SIZE, INK, bold=True),
        )
        parts[f"changed {side}"] = (
            Path(triangle, _MINT, _GREEN, 0.05, 0.1),
            Label(at, CLUE_SIZE, INK, bold=True),
        )
        underline = (at[0] - 0.17, at[1] + 0.06), (at[0] + 0.17, at[1] + 0.06)
        parts[f"supplied {side}"] = (
            Label(at, CLUE_SIZE, _MINT),
            Path(underline, "", _MINT, dash=0.06),
        )
    for digit in range(1, MAX_DIGITS + 1):
        row, col = divmod(digit - 1, 3)
        x, y = marks.first[0] + col * marks.pitch, marks.first[1] + row * marks.pitch
        parts[f"candidate {digit}"] = (Label((x, y), marks.size, INK),)
        stroke = Path(((x - 0.11, y + 0.02), (x + 0.11, y - 0.2)), stroke=_RED)
        parts[f"removed {digit}"] = (Label((x, y), marks.size, _RED), stroke)
        # What a hint draws is green and on a tile, so that nobody takes it for a mark.
        tile = _tile((x, y - marks.size * _HALF_A_FIGURE), marks.pitch / 2, _MINT)
        parts[f"hinted {digit}"] = (tile, Label((x, y), marks.size, _GREEN, bold=True))
    parts["assumed digit"] = (
        _tile((0.5, 0.5), 0.34, _GREEN),
        Label(middle, DIGIT_SIZE, PAPER, bold=True),
    )
    return parts


def described(style: str) -> dict[str, list[dict[str, object]]]:
    """The parts as JSON, for a page to stamp. On a screen, marks keep their colours."""
    return {
        name: [{"shape": type(shape).__name__, **shape._asdict()} for shape in shapes]
        for name, shapes in _parts(style, _SCREEN_MARKS).items()
    }
