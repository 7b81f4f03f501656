r"""Find the size among the numbers that stand above a grid.

Numbers are the size unless they are as good a row as those below them. That happens only where
the line is as wide as the grid, and the grid has no clues.

    2 3         2 3,,       2 3         17
    X 3\ 4\     X,1,2       1 2         2 3
    \7 . .      X,3,4       3 1         X 3\ 4\ ...
                            2 4

The first is a size, since it is narrower than the rows. The second is as wide as they are, but is
taken as the size, since it agrees with them. The third could be the size, columns first, or a
fourth row, and is refused. In the last, 17 is the puzzle's number.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from kakuro_sat.core.remarks import Doubt, Note
from kakuro_sat.formats.rows.row import Caveat, Row, is_black, is_clue
from kakuro_sat.formats.rows.shape import Size
from kakuro_sat.formats.rows.survey import LONE_NUMBER, Survey, is_numbers
from kakuro_sat.formats.shared.text import Line

_DIGITS = re.compile("[0-9]+")
# The size may come after other numbers, such as the puzzle's own and its page's.
_MOST_TRIES = 3


class Heading(NamedTuple):
    start: int = 0  # the place of the first line that may belong to the grid
    size: Size | None = None
    size_lines: tuple[Line, ...] = ()
    caveat: Caveat | None = None


def heading_of(survey: Survey, sure: list[int]) -> Heading:
    """`sure` has the places of the lines taken for rows so far. The size may be among them."""
    numbers = _numbers_above_the_grid(survey)
    for at in list(numbers)[:_MOST_TRIES]:
        row = survey.rows[at]
        sides, end = numbers[at], at
        if len(sides) == 1 and len(numbers.get(at + 1, [])) == 1:
            sides, end = sides + numbers[at + 1], at + 1  # the size is on two lines
        below = [survey.rows[other] for other in sure if other > end]
        if len(sides) == 1 and _is_side_of_square(sides[0], survey.width, len(below)):
            sides = [sides[0], sides[0]]

        caveat = None
        if len(sides) == 2:
            size = Size(row.line, *sides)
            is_size, caveat = _judged(size, row, below, survey)
            if is_size:
                return Heading(end + 1, size.checked(), (row.line, survey.rows[end].line), caveat)
        if len(row.fields) == survey.width or not _starts_a_grid(below):
            return Heading(caveat=caveat)  # these numbers may be a row
        if at + 1 not in numbers:
            return Heading(start=at + 1)  # they are the puzzle's number, or some such
    return Heading()


def _numbers_above_the_grid(survey: Survey) -> dict[int, list[int]]:
    """By their places, the lines of one or two numbers above the first that can only be a row."""
    sure = set(survey.sure)
    numbers = {}
    for at, row in enumerate(survey.rows):
        if is_numbers(row):
            numbers[at] = [int(number) for number in _DIGITS.findall(" ".join(row.fields))]
        elif at in sure:
            break
    return numbers


def _is_side_of_square(side: int, width: int, height: int) -> bool:
    """Whether a lone number is the grid's width, or the side of a square less its clue edge."""
    return side == width or side + 1 == width == height


def _starts_a_grid(rows: list[Row]) -> bool:
    """Whether these rows open as a puzzle does, with a size or a clue edge."""
    return bool(rows) and (is_numbers(rows[0]) or is_black(rows[0].fields))


def _judged(size: Size, row: Row, below: list[Row], survey: Survey) -> tuple[bool, Caveat | None]:
    """Whether a line of numbers is the size, and what is in doubt about that."""
    width, is_cell = survey.width, survey.is_cell
    if width == 1:
        return not LONE_NUMBER.fullmatch(row.line.plain), None
    if len(row.fields) != width or not all(map(is_cell, row.fields)):
        return True, None

    # The line would make a row.
    if "x" in row.line.plain.lower() or not below:
        return False, None  # `2 X 3` is two digits and a block
    cells = [cell for other in below for cell in other.written]
    if any(is_cell(cell) and (is_clue(cell) or cell == "?") for cell in cells):
        # The top row of a grid with clues has no digits, so this is a size if it is spelled as one.
        if width == 2:
            return 2 in (size.rows, size.cols), None
        return row.fields[0] != "", None  # a spreadsheet pads it on the right

    # There are no clues, so the numbers must agree with the rows, and stand first on their line.
    if not size.suits(len(below), width) or not all(row.fields[: len(row.written)]):
        return False, None
    if not any(cell.isdigit() and cell != "0" for cell in cells):
        return True, None  # a layout, whose rows have no digits
    if len(below) == 1:
        return False, None
    advice = (
        f"Write the size as {size.rows}x{size.cols}. If it is a row, put "
        f"{len(below) + 1}x{width} above it."
    )
    if width == 2:
        return False, row.line.error("this could be the size, or the first row", advice)
    text = f"{row.line} is read as the size, and not as a row"
    if all(all(other.fields) for other in below):
        return True, Note(None, text)  # no row has a blank field, so these are padding
    return True, Doubt(None, text, advice)
