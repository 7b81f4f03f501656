"""The size line, a spreadsheet's padding, and whether the rows make a rectangle."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import MAX_SIDE, check_size
from kakuro_sat.core.words import counted
from kakuro_sat.formats.rows.fields import WHITE, Row, is_clue
from kakuro_sat.formats.text import Line

ADD_SIZE = "Put a line with the number of rows and columns above the grid."


class Size(NamedTuple):
    line: Line
    rows: int
    cols: int

    def checked(self) -> Size:
        try:
            check_size(self.rows, self.cols)
        except InputError as error:
            raise self.line.error(error.cause) from None
        return self

    def suits(self, rows: int, cols: int) -> bool:
        return (self.rows, self.cols) in ((rows, cols), (cols, rows))


def is_black(fields: list[str]) -> bool:
    """Whether these could all be black cells, as those of a clue edge are."""
    unsure = [field for field in fields if field in ("", "-")]
    if any(WHITE.fullmatch(field) for field in fields if field not in ("", "-")):
        return False
    # A blank or a dash is white if there is an across clue for it.
    return not (unsure and any(is_clue(f) and re.search(r"[\\:/,Ff-] *[1-9]", f) for f in fields))


def without_markdown_head(rows: list[Row], lines: list[Line], size: Size | None) -> list[Row]:
    """Markdown needs a heading row and a rule under it. Neither need be cells."""
    if len(rows) < 2 or (size and size.rows == len(rows)):
        return rows
    head, second, *rest = rows
    ruled = any(head.line.number < line.number < second.line.number for line in lines)
    if second.fields == ["-"] * len(head.fields) and not any(
        "-" in row.fields for row in [head, *rest]
    ):
        rows, ruled = [head, *rest], True
    return rows[1:] if ruled and rows[1:] and not any(head.fields) else rows


def without_padding(rows: list[Row], size: Size | None) -> list[Row]:
    """Drop the empty rows and columns that a spreadsheet saves around the grid."""
    used = [at for at, row in enumerate(rows) if any(row.fields)]
    if not used:
        return rows
    columns = {c for row in rows for c, field in enumerate(row.fields) if field}
    top, bottom, left, right = used[0], used[-1] + 1, min(columns), max(columns) + 1
    widest = max(len(row.fields) for row in rows)
    if size:
        # A blank field is an empty cell, so the size may claim some of the padding.
        tall, wide = size.rows, size.cols
        if not (bottom - top <= tall <= len(rows) and right - left <= wide <= widest):
            if bottom - top <= wide <= len(rows) and right - left <= tall <= widest:
                tall, wide = wide, tall
        bottom, right = max(bottom, top + tall), max(right, left + wide)
        top, left = min(top, max(0, len(rows) - tall)), min(left, max(0, widest - wide))
    core = [row._replace(fields=row.fields[left:right]) for row in rows[top:bottom]]
    if size or core == rows:
        return core
    if not any(WHITE.fullmatch(field) for row in core for field in row.fields):
        return rows  # the blank fields are the only white cells
    if widest > right and "" in core[0].fields and any("\\" in row.line.plain for row in core):
        cause = "the blank last column could be white cells or a spreadsheet's padding"
        raise core[0].line.error(cause, ADD_SIZE)
    return core


def check_shape(rows: list[Row], size: Size | None) -> list[str]:
    """Refuse rows that are no rectangle, or not the one of the size line. Returns warnings."""
    for number, row in enumerate(rows, 1):
        if number > MAX_SIDE or len(row.fields) > MAX_SIDE:
            what = "rows" if number > MAX_SIDE else "columns"
            raise row.line.error(f"the grid is past the limit of {MAX_SIDE} {what}")
    if size is None:
        _refuse_second_grid(rows)
    widths = Counter(len(row.fields) for row in rows)
    width = size.cols if size and size.cols in widths else widths.most_common(1)[0][0]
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
    if size is None or (size.rows, size.cols) == (len(rows), width):
        return []
    if size.suits(len(rows), width):
        return [f"{size.line} is read as columns, then rows"]
    if size.suits(len(rows) - 1, width - 1) and is_black(rows[0].fields):
        return [f"{size.line} is read as the size without the clue edge"]
    raise size.line.error(
        f"the header says {size.rows} rows and {size.cols} columns, but the grid has "
        f"{len(rows)} and {width}",
        "Correct it or remove it: it is rows, then columns, clue edge included.",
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
