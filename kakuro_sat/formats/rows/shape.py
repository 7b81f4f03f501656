r"""Trim a spreadsheet's padding, and check that the rows make a rectangle.

In a spreadsheet a blank field is an empty cell, but the file also has blank fields around the
grid, as far as the sheet was ever used. The grid is the rectangle around the written fields,
widened by as much of the padding as the size line claims.

    2,3,,
    X,3\,4\,        the fourth column is padding, since the size says three
    \7,,,
"""

from __future__ import annotations

from statistics import mode

from kakuro_sat.core.board import Cell
from kakuro_sat.core.puzzle import MAX_SIDE
from kakuro_sat.core.remarks import Note
from kakuro_sat.core.words import counted
from kakuro_sat.formats.rows.cells import Row, is_black, may_be_white, used_columns
from kakuro_sat.formats.rows.table import ADD_SIZE, Size, Table
from kakuro_sat.formats.shared.text import Line


def drop_markdown_head(table: Table, lines: list[Line]) -> None:
    """Drop the rule that Markdown needs under a heading row, and that row if it is blank."""
    rows = [row for row in table.rows if len(row.fields) >= table.width]
    grid = [row for row in rows if row.is_sure or row.is_blank]
    if len(rows) < 2 or (table.size and table.size.rows == len(grid)):
        return
    head, second, *rest = rows
    is_ruled = any(head.line.number < line.number < second.line.number for line in lines)
    # The rule `| - | - |` passes for a row. It is a rule if no other row has a dash.
    is_dashes = second.fields == ["-"] * len(head.fields)
    if is_dashes and not any("-" in row.fields for row in [head, *rest]):
        table.rows.remove(second)
        is_ruled = True
    if is_ruled and head.is_blank:
        table.rows.remove(head)


def drop_padding(table: Table) -> None:
    """Drop the empty rows and columns that a spreadsheet saves around the grid."""
    rows = table.rows
    used_rows = [r for r, row in enumerate(rows) if not row.is_blank]
    down = range(used_rows[0], used_rows[-1] + 1)
    across = used_columns(rows)
    height, width = len(rows), max(len(row.fields) for row in rows)

    def has_room(tall: int, wide: int) -> bool:
        return len(down) <= tall <= height and len(across) <= wide <= width

    if table.size:
        _, tall, wide = table.size
        if not has_room(tall, wide) and has_room(wide, tall):
            tall, wide = wide, tall
        down, across = _stretched(down, tall, height), _stretched(across, wide, width)
    core = [row._replace(fields=row.fields[across.start : across.stop]) for row in rows]
    core = core[down.start : down.stop]
    if not table.size:
        if not any(may_be_white(field) for row in core for field in row.fields):
            return  # the blank fields are the only white cells
        # With blanks on its clue edge, a grid could have a last column that is blank throughout.
        has_clues = any("\\" in row.line.plain for row in core)
        if width > across.stop and "" in core[0].fields and has_clues:
            cause = "the blank last column could be white cells or a spreadsheet's padding"
            raise core[0].line.error(cause, ADD_SIZE)
    table.rows, table.left = core, across.start


def _stretched(used: range, length: int, room: int) -> range:
    """The used rows or columns, with padding up to `length`: from after them, then from before."""
    start = min(used.start, max(0, room - length))
    return range(start, max(used.stop, used.start + length))


def check_shape(rows: list[Row], size: Size | None) -> list[Note]:
    """Refuse rows that are too many, or no rectangle, or not the one of the size line."""
    widths = [len(row.fields) for row in rows]
    width = size.cols if size and size.cols in widths else mode(widths)
    for number, (row, have) in enumerate(zip(rows, widths, strict=True), 1):
        if max(number, have) > MAX_SIDE:
            what = "rows" if number > MAX_SIDE else "columns"
            raise row.line.error(f"the grid is past the limit of {MAX_SIDE} {what}")
        if have != width:
            raise row.line.error(
                f"row {number} is too {'short' if have < width else 'long'}: it has "
                f"{counted(have, 'cell')}, and the grid is {width} wide",
                "Give every row the same number of cells: X is a block, and . is an empty cell. "
                "A comment starts with #.",
                Cell(number, min(have, width) + 1),
            )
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


def refuse_second_grid(table: Table) -> None:
    """Refuse a gap among the rows that could part two grids."""
    rows = table.rows
    usual = min((row.line.gap for row in rows[1:]), default=0)  # a file may be double-spaced
    for row in rows[1:]:
        # Among clues, only a row with no white cell could be the top of another grid.
        if row.line.gap > usual and (not table.clued or is_black(row.fields)):
            raise row.line.error(
                "after the blank line, this could be a second grid",
                "If it is, put a size line above each. If not, remove the blank line.",
            )
