r"""Settle which line is the grid's first row, and which its last.

The lines that are surely rows give a first answer, which may be wrong at either end. Column
numbers and a page number look like rows, and are none. A badly mistyped row does not look like
one, but if it touches the grid it must be taken in, so that it gets its error.

    1  2  3         dropped: it counts, and a clue edge follows it
    X  3\ 4\
    \7 .  .
    xy oo oo        taken in: it touches the grid, and has three short fields

    12              dropped: it is set apart, and is not of the grid's width

A size that agrees with the rows settles the matter.
"""

from __future__ import annotations

from collections.abc import Collection

from kakuro_sat.core.remarks import Doubt
from kakuro_sat.formats.rows.cells import WORD, Row, has_clue, is_black, is_cell, is_clue_edge
from kakuro_sat.formats.rows.labels import LONG_COUNT, SHORT_COUNT, column_labels
from kakuro_sat.formats.rows.table import ADD_SIZE, Table
from kakuro_sat.formats.shared.text import Line

_SHORT_FIELD = 3  # Fields no longer than this are likelier to be mistyped cells than prose.


def keep_the_grid(table: Table, labelled: Collection[int]) -> None:
    """Pass over what is above and below the grid, but for blank rows and doubtful neighbours.

    `labelled` has the numbers of the lines from which a row label was taken.
    """
    rows, size = table.rows, table.size
    sure = _without_column_numbers(table, labelled)
    # A file may be double-spaced, so lines touch if no more than the usual gap parts them.
    usual_gap = min([rows[at].line.gap for at in sure[1:]], default=0)
    if _ends_in_page_number(table, sure, usual_gap):
        sure = sure[:-1]
    start, stop = sure[0], sure[-1] + 1

    def touches_above(at: int) -> bool:
        return rows[at].line.gap <= usual_gap

    if not size or not size.suits(len(sure), table.width):
        top = rows[start].fields
        if "" in top or not is_black(top):  # nothing belongs above a clue edge
            while start and touches_above(start) and _may_be_row(rows[start - 1], table):
                start -= 1
        while stop < len(rows) and touches_above(stop) and _may_be_row(rows[stop], table):
            stop += 1

    # Blank rows may be white cells or padding, which `shape.py` decides.
    while start and rows[start - 1].is_blank:
        start -= 1
    while stop < len(rows) and rows[stop].is_blank:
        stop += 1
    table.keep(start, stop)


def _without_column_numbers(table: Table, labelled: Collection[int]) -> list[int]:
    """The indices of the sure rows, less a line above them that counts, and the like below."""
    rows, size, sure = table.rows, table.size, table.sure()
    if size and size.rows in (len(sure), len(rows)):
        return sure  # the size counts the top line as a row
    top = rows[sure[0]]
    if len(sure) < 2 or not column_labels(top.line):
        return sure

    lacks_row_label = bool(labelled) and top.line.number not in labelled
    is_beyond_size = size is not None and size.suits(len(sure) - 1, len(top.written))
    is_above_grid = lacks_row_label or is_beyond_size or is_clue_edge(rows[sure[1]].fields)
    is_long_enough = len(top.written) > SHORT_COUNT
    if is_above_grid or len(top.fields) != table.width:
        if len(sure) > 2 and rows[sure[-1]].written == top.written:
            return sure[1:-1]
        if is_above_grid or is_long_enough:
            return sure[1:]
    elif is_long_enough and not size:
        refuse = table.clued or len(top.written) >= LONG_COUNT
        doubt_count(table, top.line, "the first row could be column numbers", refuse)
    return sure


def doubt_count(table: Table, line: Line, cause: str, refuse: bool) -> None:
    """Doubt or refuse a table with a count that could be labels or digits."""
    advice = f"Remove them or, if they are digits: {ADD_SIZE}"
    if refuse:
        table.refusal = line.error(cause, advice)
    else:
        text = f"line {line.number}: {cause}, but they are read as digits"
        table.remarks.append(Doubt(None, text, advice))


def _ends_in_page_number(table: Table, sure: list[int], usual_gap: int) -> bool:
    """Whether the last line that looks like a row is a page number, or some such."""
    last = table.rows[sure[-1]]
    if len(sure) < 2 or len(last.fields) == table.width or has_clue(last.fields):
        return False
    if table.size and table.size.suits(len(sure) - 1, table.width):
        return True
    return table.clued and last.line.gap > usual_gap and "." not in last.fields


def is_like_a_row(row: Row, table: Table) -> bool:
    """Whether a line that was passed over may well have been meant as a row."""
    if len(row.written) < 2 or len(row.fields) < table.width - 1:
        return False
    if table.clued:
        return _may_be_row(row, table) and not WORD.search(row.line.plain)
    # Digits that count may be a row that lacks a cell, unless there is one for each column.
    if column_labels(row.line) == "numbers":
        return len(row.written) != len(table.rows[0].fields)
    return _may_be_row(row, table) and row.cell_count > 1


def _may_be_row(row: Row, table: Table) -> bool:
    """Whether a line of words that touches the grid could be a row of it."""
    written, cells = row.written, row.cell_count
    if not written or column_labels(row.line):
        return False
    half = len(written) / 2
    if len(row.fields) != table.width:
        return is_cell(written[0]) and cells >= half
    if max(map(len, written)) <= _SHORT_FIELD:
        return True
    bare_sums = [field for field in written if field.isdigit() and len(field) > 1]
    # With no clues, nothing else would show that a row is missing, so one cell is enough.
    return cells + len(bare_sums) >= half or (cells > 0 and not table.clued)
