"""A grid as aligned text. Whatever is marked gets brackets, so colour is never needed."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle

_BLACK, _MARKED, _DIGIT, _GIVEN, _FAINT = "37;100", "1;30;103", "1", "1;4", "2"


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
    """`marked` holds (cell, "across" | "down" | "cell"), and may map each to a letter for it.

    `notes` are shown in place of digits. With `around`, only those cells and their clues are.
    """
    if not isinstance(marked, Mapping):
        marked = set(marked)  # each cell is looked up in it
    corners = around or [Cell(1, 1), Cell(puzzle.rows, puzzle.cols)]
    rows, cols = (range(max(1, min(at) - 1), max(at) + 1) for at in zip(*corners, strict=True))
    cells = [[_cell(puzzle, Cell(r, c), digits, marked, notes or {}) for c in cols] for r in rows]
    widths = [
        max(len(f"c{c}"), *(len(text) for text, _ in column))
        for c, column in enumerate(zip(*cells, strict=True), cols[0])
    ]
    margin = len(f"r{puzzle.rows} ")
    even = max(5, *widths)
    boxed = look.unicode and margin + (even + 1) * len(cols) + 1 <= look.width
    if boxed:
        widths = [even] * len(cols)
    bar = look.paint("│", _FAINT) if boxed else " "

    def shown(text: str, style: str, width: int) -> str:
        if text == "X" and (look.colour or boxed):
            text = "" if look.colour else "▒" * width
        return look.paint(text.center(width), style)

    def rule(ends: str) -> str:
        line = ends[0] + ends[1].join("─" * width for width in widths) + ends[2]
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


def _cell(
    puzzle: Puzzle,
    place: Cell,
    digits: Solution | None,
    marked: Collection[tuple[Cell, str]],
    notes: Mapping[Cell, str],
) -> tuple[str, str]:
    square = puzzle.grid[place.row - 1][place.col - 1]
    letters = marked if isinstance(marked, Mapping) else {}
    if isinstance(square, Black):
        sides = [
            f"[{total or '?'}]{letters.get((place, side), '')}"
            if (place, side) in marked
            else str(total or "")
            for side, total in square._asdict().items()
        ]
        text = "\\".join(sides)
        if "[" in text:
            return text, _MARKED
        if (place, "cell") in marked:
            return "[X]", _MARKED
        return "X" if square == BLOCK else text, _BLACK
    digit = (digits[place.row - 1][place.col - 1] if digits else 0) or square
    text = notes.get(place) or str(digit or ".")
    if (place, "cell") in marked:
        return f"[{text}]{letters.get((place, 'cell'), '')}", _MARKED
    return text, _GIVEN if square else _DIGIT if digit else ""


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
    # Each column takes three characters or more, so a very wide grid is not drawn only to see that.
    too_wide = not around and 3 * puzzle.cols > look.width
    for most in 9, 5, 3:
        # Where the grid is too wide for them, many candidates give way to a star.
        shown = {cell: text if len(text) <= most else "*" for cell, text in notes.items()}
        if too_wide:
            continue
        lines = draw(puzzle, Look(), digits, marked, shown, around).splitlines()
        if max(map(len, lines)) <= look.width:
            break
    key = f"\n[*] has more than {most} candidates, which --json lists." * (shown != notes)
    return draw(puzzle, look, digits, marked, shown, around) + key
