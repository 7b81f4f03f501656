"""A grid as aligned text.

Colour is never needed: whatever is marked is written as [7], and whatever is highlighted as <7>.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle

# Styles, as the parameters of ANSI escape sequences.
_BLACK = "37;100"  # white on grey
_MARKED = "1;30;103"  # bold black on yellow
_HIGHLIGHTED = "1;97;45"  # bold white on magenta
_DIGIT = "1"  # bold
_GIVEN = "1;4"  # bold and underlined
_FAINT = "2"

# A box has room for two sums of two digits and the stroke between them.
_NARROWEST_BOX = 5
# Without boxes, a column takes at least its name, such as "c1", and a space.
_NARROWEST_COLUMN = 3
# How many candidates a cell may show. Each limit is tried in turn, until the grid fits the
# terminal.
_CANDIDATE_LIMITS = (9, 5, 3)


class Look(NamedTuple):
    """What the terminal can show."""

    colour: bool = False
    unicode: bool = False
    width: int = 100

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style else text


def draw(
    puzzle: Puzzle,
    look: Look,
    digits: Solution | None = None,
    marked: Collection[tuple[Cell, str]] = (),
    notes: Mapping[Cell, str] | None = None,
    around: Collection[Cell] = (),
) -> str:
    """Draw a grid as text.

    `marked` holds (cell, "across" | "down" | "cell"), and may map each to a letter for it.

    `notes` are shown in place of digits. With `around`, only those cells and their clues are.
    """
    if not isinstance(marked, Mapping):
        marked = set(marked)  # each cell is looked up in it
    corners = around or [Cell(1, 1), Cell(puzzle.rows, puzzle.cols)]
    rows = _span([row for row, _ in corners])
    cols = _span([col for _, col in corners])
    highlights = set(puzzle.highlights)
    cells = [
        [_cell(puzzle, Cell(r, c), digits, marked, notes or {}, highlights) for c in cols]
        for r in rows
    ]
    widths = []
    for c, column in zip(cols, zip(*cells, strict=True), strict=True):
        widest = max(len(text) for text, _ in column)
        widths.append(max(widest, len(f"c{c}")))
    margin = len(f"r{puzzle.rows} ")
    # Boxes are all of one width, and are drawn only if the terminal has room for them.
    box_width = max(_NARROWEST_BOX, *widths)
    bars = len(cols) + 1
    boxed = look.unicode and margin + box_width * len(cols) + bars <= look.width
    if boxed:
        widths = [box_width] * len(cols)
    bar = look.paint("│", _FAINT) if boxed else " "

    def shown(text: str, style: str, width: int) -> str:
        # A block needs no letter where colour or shading can show it.
        if text == "X" and look.colour:
            text = ""
        elif text == "X" and boxed:
            text = "▒" * width
        return look.paint(text.center(width), style)

    def rule(joints: str) -> str:
        left, between, right = joints[0], joints[1], joints[2]
        line = left + between.join("─" * width for width in widths) + right
        return " " * margin + look.paint(line, _FAINT)

    heads = " ".join(f"c{c}".center(width) for c, width in enumerate(widths, cols[0]))
    lines = [" " * (margin + 1) + look.paint(heads.rstrip(), _FAINT)]
    for r, row in enumerate(cells, rows[0]):
        if boxed:
            lines.append(rule("┌┬┐" if r == rows[0] else "├┼┤"))
        middle = bar.join(shown(*cell, width) for cell, width in zip(row, widths, strict=True))
        lines.append((look.paint(f"r{r}".ljust(margin), _FAINT) + bar + middle + bar).rstrip())
    if boxed:
        lines.append(rule("└┴┘"))
    return "\n".join(lines)


def _span(numbers: Sequence[int]) -> range:
    """The rows or columns that cover these, and the one before them, where their clues are."""
    return range(max(1, min(numbers) - 1), max(numbers) + 1)


def _cell(
    puzzle: Puzzle,
    place: Cell,
    digits: Solution | None,
    marked: Collection[tuple[Cell, str]],
    notes: Mapping[Cell, str],
    highlights: Collection[tuple[Cell, str]],
) -> tuple[str, str]:
    """The text of one cell, and its style."""
    square = puzzle.grid[place.row - 1][place.col - 1]
    letters = marked if isinstance(marked, Mapping) else {}

    def bracketed(text: object, part: str) -> str:
        return f"[{text}]{letters.get((place, part), '')}"

    if isinstance(square, Black):
        sides = []
        for side, total in square._asdict().items():
            text = str(total or "")
            if (place, side) in highlights:
                text = f"<{text}>"
            if (place, side) in marked:
                text = bracketed(text or "?", side)
            sides.append(text)
        text = "\\".join(sides)
        if (place, "across") in marked or (place, "down") in marked:
            return text, _MARKED
        if (place, "cell") in marked:
            return "[X]", _MARKED
        if (place, "across") in highlights or (place, "down") in highlights:
            return text, _HIGHLIGHTED
        if square == BLOCK:
            return "X", _BLACK
        return text, _BLACK
    written = digits[place.row - 1][place.col - 1] if digits else 0
    text = notes.get(place) or str(written or square or ".")
    is_highlighted = (place, "cell") in highlights
    if is_highlighted:
        text = f"<{text}>"
    if (place, "cell") in marked:
        return bracketed(text, "cell"), _MARKED
    if is_highlighted:
        return text, f"{_HIGHLIGHTED};{_GIVEN}" if square else _HIGHLIGHTED
    if square:
        return text, _GIVEN
    if written:
        return text, _DIGIT
    return text, ""


def draw_open(
    puzzle: Puzzle,
    look: Look,
    candidates: Mapping[Cell, Sequence[int]],
    digits: Solution | None,
    around: Collection[Cell] = (),
) -> str:
    """The grid with each open cell's candidates in brackets."""
    notes = {cell: "".join(map(str, options)) for cell, options in candidates.items()}
    marked = {(cell, "cell") for cell in notes}
    # A grid that cannot fit whatever it shows is not drawn only to be measured.
    too_wide = not around and _NARROWEST_COLUMN * puzzle.cols > look.width
    for most in _CANDIDATE_LIMITS:
        # Where the grid is too wide for them, many candidates give way to a star.
        shown = {cell: text if len(text) <= most else "*" for cell, text in notes.items()}
        if too_wide:
            continue
        lines = draw(puzzle, Look(), digits, marked, shown, around).splitlines()
        if max(map(len, lines)) <= look.width:
            break
    grid = draw(puzzle, look, digits, marked, shown, around)
    if shown == notes:
        return grid
    return f"{grid}\n[*] has more than {most} candidates, which --json lists."
