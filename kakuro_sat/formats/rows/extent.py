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

from kakuro_sat.formats.rows.heading import Heading
from kakuro_sat.formats.rows.labels import LONG_COUNT, SHORT_COUNT, column_labels, label_doubt
from kakuro_sat.formats.rows.row import WORD, Caveat, Row, has_clue, is_black, is_clue_edge
from kakuro_sat.formats.rows.shape import Size
from kakuro_sat.formats.rows.survey import Survey

_SHORT_FIELD = 3  # Fields no longer than this are likelier to be mistyped cells than prose.


def without_column_numbers(
    survey: Survey, sure: list[int], heading: Heading, labelled: Collection[int], clued: bool
) -> tuple[list[int], Caveat | None]:
    """`sure`, less a line above the grid that numbers its columns, and the like below it.

    `labelled` has the numbers of the lines from which a row label was taken.
    """
    rows, size = survey.rows, heading.size
    if size and size.rows in (len(sure), len(rows) - heading.start):
        return sure, None  # the size counts the top line as a row
    top = rows[sure[0]]
    if len(sure) < 2 or not column_labels(top.line):
        return sure, None

    lacks_row_label = bool(labelled) and top.line.number not in labelled
    is_above_grid = lacks_row_label or is_clue_edge(rows[sure[1]].fields)
    is_long_enough = len(top.written) > SHORT_COUNT
    if is_above_grid or len(top.fields) != survey.width:
        if len(sure) > 2 and rows[sure[-1]].written == top.written:
            return sure[1:-1], None
        if is_above_grid or is_long_enough:
            return sure[1:], None
    elif is_long_enough and not size:
        refuse = clued or len(top.written) >= LONG_COUNT
        return sure, label_doubt(top.line, "the first row could be column numbers", refuse)
    return sure, None


def extent_of(survey: Survey, sure: list[int], heading: Heading, clued: bool) -> range:
    """The places of the grid's lines, with its blank rows and its doubtful neighbours."""
    rows, size = survey.rows, heading.size
    # A file may be double-spaced, so lines touch if no more than the usual gap parts them.
    usual_gap = min([rows[at].line.gap for at in sure[1:]], default=0)
    if _ends_in_page_number(survey, sure, size, clued, usual_gap):
        sure = sure[:-1]
    first, last = sure[0], sure[-1]

    if not size or not size.suits(len(sure), survey.width):
        top = rows[first].fields
        starts_with_edge = is_black(top) and "" not in top
        if not starts_with_edge:
            while first > heading.start and rows[first].line.gap <= usual_gap:
                if not _could_be_row(rows[first - 1], survey, clued):
                    break
                first -= 1
        while last + 1 < len(rows) and rows[last + 1].line.gap <= usual_gap:
            if not _could_be_row(rows[last + 1], survey, clued):
                break
            last += 1

    # Blank rows may be white cells or padding, which `shape.py` decides.
    while first > heading.start and rows[first - 1].is_blank:
        first -= 1
    while last + 1 < len(rows) and rows[last + 1].is_blank:
        last += 1
    return range(first, last + 1)


def _ends_in_page_number(
    survey: Survey, sure: list[int], size: Size | None, clued: bool, usual_gap: int
) -> bool:
    """Whether the last line that looks like a row is a page number, or some such."""
    last = survey.rows[sure[-1]]
    if len(sure) < 2 or len(last.fields) == survey.width or has_clue(last.fields, survey.is_cell):
        return False
    if size and size.suits(len(sure) - 1, survey.width):
        return True
    return clued and last.line.gap > usual_gap and "." not in last.fields


def is_like_a_row(row: Row, survey: Survey, clued: bool) -> bool:
    """Whether a line that was left out of the grid may well have been meant as a row."""
    if len(row.written) < 2 or len(row.fields) < survey.width - 1:
        return False
    if clued:
        return _could_be_row(row, survey, clued) and not WORD.search(row.line.plain)
    # Digits that count may be a row that lacks a cell, unless there is one for each column.
    if column_labels(row.line) == "numbers":
        return len(row.written) != survey.width
    return _could_be_row(row, survey, clued) and row.count_cells(survey.is_cell) > 1


def _could_be_row(row: Row, survey: Survey, clued: bool) -> bool:
    """Whether a line of words that touches the grid could be a row of it."""
    written = row.written
    if not written or column_labels(row.line):
        return False
    cells = row.count_cells(survey.is_cell)
    half = len(written) / 2
    if len(row.fields) != survey.width:
        return survey.is_cell(written[0]) and cells >= half
    if max(map(len, written)) <= _SHORT_FIELD:
        return True
    bare_sums = [field for field in written if field.isdigit() and len(field) > 1]
    if cells + len(bare_sums) >= half:
        return True
    # With no clues, nothing else would show that a row is missing, so one cell is enough.
    return cells > 0 and not clued
