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

import re

from kakuro_sat.core.puzzle import check_size
from kakuro_sat.core.remarks import Doubt, Note
from kakuro_sat.formats.rows.cells import Row, are_cells, is_black, is_clue, used_columns
from kakuro_sat.formats.rows.labels import column_labels
from kakuro_sat.formats.rows.table import LONE_NUMBER, Size, Table, is_numbers

_DIGITS = re.compile("[0-9]+")
# The size may come after other numbers, such as the puzzle's own and its page's.
_MOST_TRIES = 3


def take_size(table: Table) -> None:
    """Take the size out of the table's rows, and pass over whatever stands above it."""
    numbers = _numbers_above_the_grid(table.rows)
    for at in list(numbers)[:_MOST_TRIES]:
        row = table.rows[at]
        sides, end = numbers[at], at + 1
        if len(sides) == 1 and len(numbers.get(end, [])) == 1:
            sides, end = sides + numbers[end], end + 1  # the size is on two lines
        below = [other for other in table.rows[end:] if other.is_sure]
        if below and column_labels(below[0].line) and len(below) not in sides:
            del below[0]  # the size does not count it as a row
        widths = _widths(below, table)
        if len(sides) == 1 and (
            sides[0] in widths or (sides[0] + 1 == len(below) and len(below) in widths)
        ):
            sides = sides * 2  # the side of a square, with or without its clue edge

        if len(sides) == 2 and _is_size(size := Size(row.line, *sides), row, below, table):
            with row.line.blamed():
                check_size(size.rows, size.cols)
            table.size = size
            del table.rows[at:end]
            table.keep(at, len(table.rows))
            return
        opens_a_grid = bool(below) and (is_numbers(below[0]) or is_black(below[0].fields))
        if len(row.fields) == table.width or not opens_a_grid:
            return  # these numbers may be a row
        if at + 1 not in numbers:
            table.keep(at + 1, len(table.rows))  # they are the puzzle's number, or some such
            return


def _numbers_above_the_grid(rows: list[Row]) -> dict[int, list[int]]:
    """By their indices, the lines of one or two numbers above the first that can only be a row."""
    numbers = {}
    for at, row in enumerate(rows):
        if is_numbers(row):
            numbers[at] = [int(number) for number in _DIGITS.findall(" ".join(row.fields))]
        elif row.is_sure:
            break
    return numbers


def _widths(rows: list[Row], table: Table) -> range:
    """How wide the grid may be. A blank column at either side is padding, or else white cells."""
    return range(min(len(used_columns(rows)), table.width) or table.width, table.width + 1)


def _is_size(size: Size, row: Row, below: list[Row], table: Table) -> bool:
    """Whether a line of numbers is the size. If that is in doubt, the table is told."""
    width = table.width
    if width == 1:
        return not LONE_NUMBER.fullmatch(row.line.plain)
    if len(row.fields) != width or not are_cells(row.fields):
        return True

    # The line would make a row.
    if "x" in row.line.plain.lower():
        return False  # `2 X 3` is two digits and a block
    used, own = used_columns(below), used_columns([row])
    stands_first = own.start <= used.start and len(own) == len(row.written)
    cells = [cell for other in below for cell in other.written]
    if any(map(is_clue, cells)) or "?" in cells:
        # The top row of a grid with clues has no digits, so this is a size if it is spelled as one.
        # A spreadsheet pads it on the right.
        return 2 in (size.rows, size.cols) if width == 2 else stands_first

    # There are no clues, so the numbers must agree with the rows, and stand first on their line.
    agreed = [wide for wide in _widths(below, table) if size.suits(len(below), wide)]
    if not below or not agreed or not stands_first:
        return False
    if not any(cell.isdigit() and cell != "0" for cell in cells):
        return True  # a layout, whose rows have no digits
    if len(below) == 1:
        return False
    advice = (
        f"Write the size as {size.rows}x{size.cols}. If it is a row, put "
        f"{len(below) + 1}x{agreed[0]} above it."
    )
    if agreed[0] == 2:
        table.refusal = row.line.error("this could be the size, or the first row", advice)
        return False
    text = f"{row.line} is read as the size, and not as a row"
    is_padding = all(len(other.written) == agreed[0] for other in below)  # no cell is blank
    table.remarks.append(Note(None, text) if is_padding else Doubt(None, text, advice))
    return True
