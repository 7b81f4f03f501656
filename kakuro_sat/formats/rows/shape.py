r"""The size line, a spreadsheet's padding, and whether the rows make a rectangle.

In a spreadsheet a blank field is an empty cell, but the file also has blank fields around the
grid, as far as the sheet was ever used. The grid is the rectangle around the written fields,
widened by as much of the padding as the size line claims.

    2,3,,
    X,3\,4\,        the fourth column is padding, since the size says three
    \7,,,
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from kakuro_sat.core.puzzle import MAX_SIDE, check_size
from kakuro_sat.core.remarks import Note
from kakuro_sat.core.words import counted
from kakuro_sat.formats.rows.row import WHITE, Row, is_black, is_clue
from kakuro_sat.formats.shared.text import Line

ADD_SIZE = "Put a line with the number of rows and columns above the grid."


class Size(NamedTuple):
    """What a size line says."""

    line: Line
    rows: int
    cols: int

    def checked(self) -> Size:
        """The same size, unless it is past the limit."""
        with self.line.blamed():
            check_size(self.rows, self.cols)
        return self

    def suits(self, rows: int, cols: int) -> bool:
        """Whether it is the size of such a grid, rows first or columns first."""
        return (self.rows, self.cols) in ((rows, cols), (cols, rows))


def without_markdown_head(rows: list[Row], lines: list[Line], size: Size | None) -> list[Row]:
    """Markdown needs a heading row and a rule under it. Drop the rule, and a blank heading."""
    if len(rows) < 2 or (size and size.rows == len(rows)):
        return rows
    head, second, *rest = rows
    # The rule `| - | - |` passes for a row. It is a rule if no other row has a dash.
    is_dashes = second.fields == ["-"] * len(head.fields)
    if is_dashes and not any("-" in row.fields for row in [head, *rest]):
        rows = [head, *rest]
        is_ruled = True
    else:
        is_ruled = any(head.line.number < line.number < second.line.number for line in lines)
    if is_ruled and head.is_blank and len(rows) > 1:
        return rows[1:]
    return rows


def without_padding(rows: list[Row], size: Size | None) -> list[Row]:
    """Drop the empty rows and columns that a spreadsheet saves around the grid."""
    used_rows = [r for r, row in enumerate(rows) if not row.is_blank]
    if not used_rows:
        return rows
    used_columns = {c for row in rows for c, field in enumerate(row.fields) if field}
    down = range(used_rows[0], used_rows[-1] + 1)
    across = range(min(used_columns), max(used_columns) + 1)
    height, width = len(rows), max(len(row.fields) for row in rows)

    if size:

        def has_room(tall: int, wide: int) -> bool:
            return len(down) <= tall <= height and len(across) <= wide <= width

        tall, wide = size.rows, size.cols
        if not has_room(tall, wide) and has_room(wide, tall):
            tall, wide = wide, tall
        return _cropped(rows, _stretched(down, tall, height), _stretched(across, wide, width))

    core = _cropped(rows, down, across)
    if core == rows:
        return rows
    if not any(WHITE.fullmatch(field) for row in core for field in row.fields):
        return rows  # the blank fields are the only white cells
    # With blanks on its clue edge, a grid could have a last column that is blank throughout.
    has_clues = any("\\" in row.line.plain for row in core)
    if width > across.stop and "" in core[0].fields and has_clues:
        cause = "the blank last column could be white cells or a spreadsheet's padding"
        raise core[0].line.error(cause, ADD_SIZE)
    return core


def _stretched(used: range, length: int, room: int) -> range:
    """The used rows or columns, with padding up to `length`: from after them, then from before."""
    start = min(used.start, max(0, room - length))
    return range(start, max(used.stop, used.start + length))


def _cropped(rows: list[Row], down: range, across: range) -> list[Row]:
    return [
        row._replace(fields=row.fields[across.start : across.stop])
        for row in rows[down.start : down.stop]
    ]


def check_shape(rows: list[Row], size: Size | None) -> list[Note]:
    """Refuse rows that are no rectangle, or not the one of the size line."""
    widths = [len(row.fields) for row in rows]
    if len(rows) > MAX_SIDE or max(widths) > MAX_SIDE:
        _refuse_past_limit(rows)
    if size is None:
        _refuse_second_grid(rows)
    width = size.cols if size and size.cols in widths else _commonest(widths)
    _refuse_ragged(rows, width)
    if size is None or (size.rows, size.cols) == (len(rows), width):
        return []
    if size.suits(len(rows), width):
        return [Note(None, f"{size.line} is read as columns, then rows")]
    if size.suits(len(rows) - 1, width - 1) and is_black(rows[0].fields):
        return [Note(None, f"{size.line} is read as the size without the clue edge")]
    raise size.line.error(
        f"the header says {size.rows} rows and {size.cols} columns, but the grid has "
        f"{len(rows)} and {width}",
        "Correct it or remove it: it is rows, then columns, clue edge included.",
    )


def _commonest(widths: list[int]) -> int:
    return Counter(widths).most_common(1)[0][0]


def _refuse_past_limit(rows: list[Row]) -> None:
    for number, row in enumerate(rows, 1):
        if number > MAX_SIDE or len(row.fields) > MAX_SIDE:
            what = "rows" if number > MAX_SIDE else "columns"
            raise row.line.error(f"the grid is past the limit of {MAX_SIDE} {what}")


def _refuse_ragged(rows: list[Row], width: int) -> None:
    for number, row in enumerate(rows, 1):
        have = len(row.fields)
        if have != width:
            raise row.line.error(
                f"row {number} is too {'short' if have < width else 'long'}: it has "
                f"{counted(have, 'cell')}, and the grid is {width} wide",
                "Give every row the same number of cells: X is a block, and . is an empty cell. "
                "A comment starts with #.",
                f"r{number}c{min(have, width) + 1}",
            )


def _refuse_second_grid(rows: list[Row]) -> None:
    usual = min((row.line.gap for row in rows[1:]), default=0)  # a file may be double-spaced
    clued = any(is_clue(field) for row in rows for field in row.fields)
    for row in rows[1:]:
        # Among clues, only a row with no white cell could be the top of another grid.
        if row.line.gap > usual and (not clued or is_black(row.fields)):
            raise row.line.error(
                "after the blank line, this could be a second grid",
                "If it is, put a size line above each. If not, remove the blank line.",
            )
