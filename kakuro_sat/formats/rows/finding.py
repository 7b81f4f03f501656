"""Find the rows of a typed or exported table, whatever stands around them.

The caller says what a cell looks like. Anything that might be part of the grid is either read
or refused: only lines that are plainly not rows are passed over.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import MAX_SIDE, check_size
from kakuro_sat.core.words import counted
from kakuro_sat.formats.fields import SIZE, IsCell, Row, split_lines
from kakuro_sat.formats.text import Line

_SPREADSHEET = ("\t", ";", ",")
_LABEL = re.compile(r'\s*+"?#\s*+[a-zA-Z]{2,}+\s*+:')
_WHITE = re.compile(r"[0-9.?]?|_++|-")  # fields that may be white cells
_ADD_SIZE = "Put a line with the number of rows and columns above the grid."


class Table(NamedTuple):
    rows: list[Row]
    notes: list[Line]  # the `# key: value` lines


def read_table(lines: list[Line], is_cell: IsCell) -> Table:
    labels = [line for line in lines if _LABEL.match(line.plain)]
    others = [line for line in lines if not _LABEL.match(line.plain)]
    separator, rows = split_lines(others, is_cell)
    width = _usual_width(rows, is_cell)
    size, rows = _sort_lines(rows, width, is_cell)
    if separator == "|":
        rows = _without_markdown_head(rows, lines, size)
    if separator in _SPREADSHEET:
        rows = _without_padding(rows, size)
    _check_shape(rows, size, lines)
    return Table(rows, labels)


def _usual_width(rows: list[Row], is_cell: IsCell) -> int:
    full = [row for row in rows if any(row.fields)]
    whole = [row for row in full if all(map(is_cell, row.fields))]
    if whole[1:] and SIZE.fullmatch(whole[0].line.plain):
        del whole[0]
    widths = Counter(len(row.fields) for row in whole or full)
    return widths.most_common(1)[0][0] if widths else 0


def _is_row(row: Row, width: int, is_cell: IsCell) -> bool:
    """Whether a line is a row, even a mistyped one, rather than words."""
    fields = [field for field in row.fields if field]
    cells = [field for field in fields if is_cell(field)]
    text, fits = row.line.plain, len(row.fields) == width
    has_clue = any(map(_is_clue, cells)) or re.search(
        r"[0-9]\\(?![a-zA-Z])|(?<![a-zA-Z:])\\[0-9]", text
    )
    has_word = re.search(r"[^\W\d_]{2}", text)
    if not fields or not fields[0].startswith("#"):
        if len(cells) == len(fields) or (fits and 2 * len(cells) > len(fields)):
            return True
        return bool(has_clue and (fits or "\\" in text)) or bool(cells and not has_word)
    if 1 < width <= len(row.fields) and all(map(is_cell, row.fields[:width])):
        return True
    if has_word:
        return bool(has_clue) and fits
    return bool(has_clue) or (is_cell(fields[0]) and (fits or fields.count("#") > 1))


def _is_clue(cell: str) -> bool:
    return re.search(r"[0-9] *[\\:/,]|[\\:/,CFcf] *[0-9]", cell) is not None


class _Size(NamedTuple):
    line: Line
    rows: int
    cols: int


def _sort_lines(found: list[Row], width: int, is_cell: IsCell) -> tuple[_Size | None, list[Row]]:
    size = None
    rows: list[Row] = []
    notes: list[Line] = []
    is_row = [_is_row(row, width, is_cell) for row in found]
    last = max((at for at, row in enumerate(found) if is_row[at] and any(row.fields)), default=-1)
    started = footer = False
    for at, row in enumerate(found):
        line = row.line
        numbers = None if started or size else SIZE.fullmatch(line.plain)
        if numbers and _is_size(row, width, found[at + 1 : last + 1], is_cell):
            size = _Size(line, int(numbers[1]), int(numbers[2]))
            try:
                check_size(size.rows, size.cols)
            except InputError as error:
                raise line.error(error.cause) from None
            rows = []
        elif is_row[at]:
            rows.append(row)
            started = started or any(row.fields)
        elif line.plain.lstrip(' \t"').startswith("#"):
            notes.append(line)
        elif not started:
            notes.append(line)
            rows = []
        elif at > last and (footer or _set_apart(found[at - 1], row)):
            footer = True
        else:
            rows.append(row)
    if not rows:
        first = next((line for line in notes if not line.plain.startswith("#")), None)
        advice = "A row looks like: \\17 . . 9\\ X. See docs/formats.md."
        cause = "no grid was found"
        raise first.error(cause, advice) if first else InputError(cause, advice=advice)
    return size, rows


def _set_apart(before: Row, row: Row) -> bool:
    return row.line.number > before.line.number + 1 or not any(before.fields)


def _is_size(row: Row, width: int, rest: list[Row], is_cell: IsCell) -> bool:
    """Two numbers are the size, unless they are as good a row as those that follow."""
    if len(row.fields) != width or width == 1 or not all(map(is_cell, row.fields)):
        return True
    numbers = [int(number) for number in re.findall(r"[0-9]+", row.line.plain)]
    if "x" in row.line.plain.lower() or not rest:
        return False
    below = [field for other in rest for field in other.fields]
    if any(is_cell(field) and (_is_clue(field) or field == "?") for field in below):
        # A spreadsheet pads the size line to the width of the rows.
        return numbers[1] == 2 if width == 2 else bool(row.fields[0] and row.fields[1])
    # With no clue below, other digits show that this is a row of a fill or an answer.
    return numbers == [len(rest), width] and not any(
        field.isdigit() and field != "0" for field in below
    )


def _without_markdown_head(rows: list[Row], lines: list[Line], size: _Size | None) -> list[Row]:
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


def _without_padding(rows: list[Row], size: _Size | None) -> list[Row]:
    """Drop the empty rows and columns that a spreadsheet saves around the grid."""
    used = [at for at, row in enumerate(rows) if any(row.fields)]
    if not used:
        return rows
    columns = {c for row in rows for c, field in enumerate(row.fields) if field}
    top, bottom, left, right = used[0], used[-1] + 1, min(columns), max(columns) + 1
    if size:
        # A blank field is an empty cell, so the size may claim some of the padding.
        bottom, right = max(bottom, top + size.rows), max(right, left + size.cols)
        top = min(top, max(0, len(rows) - size.rows))
        left = min(left, max(0, max(len(row.fields) for row in rows) - size.cols))
    core = [Row(row.line, row.fields[left:right]) for row in rows[top:bottom]]
    if size or core == rows:
        return core
    if not any(_WHITE.fullmatch(field) for row in core for field in row.fields):
        return rows  # the blank fields are the only white cells
    padded = max(len(row.fields) for row in rows) > right
    if padded and "" in core[0].fields and any("\\" in row.line.plain for row in core):
        cause = "the blank last column could be white cells or a spreadsheet's padding"
        raise core[0].line.error(cause, _ADD_SIZE)
    return core


def _check_shape(rows: list[Row], size: _Size | None, lines: list[Line]) -> None:
    for number, row in enumerate(rows, 1):
        if number > MAX_SIDE or len(row.fields) > MAX_SIDE:
            what = "rows" if number > MAX_SIDE else "columns"
            raise row.line.error(f"the grid is past the limit of {MAX_SIDE} {what}")
    if size is None:
        _refuse_second_grid(rows, lines)
    widths = Counter(len(row.fields) for row in rows)
    width = size.cols if size and size.cols in widths else widths.most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        have = len(row.fields)
        if have != width:
            raise row.line.error(
                f"row {number} is too {'short' if have < width else 'long'}: it has "
                f"{counted(have, 'cell')}, and the grid is {width} wide",
                "Give every row the same number of cells: X is a block, and . is an empty cell.",
                f"r{number}c{min(have, width) + 1}",
            )
    if size and (size.rows, size.cols) != (len(rows), width):
        advice = "Correct it or remove it: it is rows, then columns, clue edge included."
        raise size.line.error(
            f"the header says {size.rows} rows and {size.cols} columns, but the grid has "
            f"{len(rows)} and {width}",
            advice,
        )


def _refuse_second_grid(rows: list[Row], lines: list[Line]) -> None:
    order = {line.number: at for at, line in enumerate(lines)}
    # A line's number runs ahead of its order by the blank lines above it.
    blanks = [row.line.number - order[row.line.number] for row in rows]
    gaps = [below > above for above, below in pairwise(blanks)]
    clued = any(_is_clue(field) for row in rows for field in row.fields)
    if all(gaps):
        return  # the whole file is double-spaced
    for gap, row in zip(gaps, rows[1:], strict=True):
        # Among clues, only a row with no white cell could be the top of another grid.
        if not gap or (clued and any(map(_WHITE.fullmatch, set(row.fields) - {"-"}))):
            continue
        raise row.line.error(
            "after the blank line, this could be a second grid",
            "Keep one puzzle a file. If it is one grid, remove the blank line.",
        )
