"""Find the rows of a typed or exported table, whatever stands around them.

The caller says what a cell looks like.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import MAX_SIDE
from kakuro_sat.formats.notes import is_note
from kakuro_sat.formats.rows import shape
from kakuro_sat.formats.rows.fields import SIZE, IsCell, Row, is_clue, split_lines
from kakuro_sat.formats.rows.labels import column_labels, without_row_labels
from kakuro_sat.formats.rows.shape import ADD_SIZE, Size, is_black
from kakuro_sat.formats.sheet import unrecognised
from kakuro_sat.formats.text import Line, passed_over

_SPREADSHEET = ("\t", ";", ",")
_NUMBER = re.compile(r"[\s\"|,;]*+([0-9]{1,3})[\s\"|,;]*+")
_WORD = re.compile(r"(?![xX]{2})[^\W\d_]{2}")
# A backslash after a letter belongs to a path. After a character beyond ASCII, it is half of a
# Japanese or Chinese character, in a title whose encoding was mistaken.
_MISTYPED_CLUE = re.compile(r"[0-9]\\(?![a-zA-Z])|(?<![a-zA-Z:\x80-\U0010ffff])\\[0-9]")
_MOST_NOTES = 200
# A fill's edge may count 1, 2, 3 by chance. From this length on, labels are likelier.
_LONG_COUNT = 5


@dataclass
class Table:
    rows: list[Row]
    size: Size | None = None
    warnings: list[str] = field(default_factory=list)
    refusal: InputError | None = None

    def doubt(self, line: Line, cause: str, grave: bool) -> None:
        if grave:
            self.refusal = line.error(cause, f"Remove them or, if they are digits: {ADD_SIZE}")
        else:
            self.warnings.append(f"line {line.number}: {cause}, but they are read as digits")


def read_table(lines: list[Line], is_cell: IsCell) -> Table:
    lines = [line for line in lines if not is_note(line)]
    if len(content := [line for line in lines if line.has_content]) > 2 * MAX_SIDE + _MOST_NOTES:
        raise content[MAX_SIDE].error(f"the grid is past the limit of {MAX_SIDE} rows")
    labelled = _as_labelled(lines, is_cell)
    try:
        table = _Finder(lines, is_cell).table()
    except InputError:
        if labelled:
            return labelled
        raise
    if not labelled or table.size:
        return table
    left = [row.fields[0] for row in labelled.rows]
    if not all(row.fields[0].isdigit() for row in table.rows[1:]) or (
        _is_edge(left) and _is_edge(labelled.rows[0].fields)
    ):
        return labelled
    if len(labelled.warnings) > len(table.warnings) + 1 or _has_labels_above(lines, labelled):
        return labelled
    if len(table.rows) > 2:
        grave = len(table.rows) >= _LONG_COUNT
        table.doubt(table.rows[0].line, "the first column could be row numbers", grave)
    return table


def _is_edge(fields: list[str]) -> bool:
    if fields[0] == "-":
        fields = [field.replace("-", "X") for field in fields]
    return (is_black(fields) and any(fields)) or set(fields) == {"0"}


def _has_labels_above(lines: list[Line], table: Table) -> bool:
    return any(column_labels(line) for line in lines if line.number < table.rows[0].line.number)


def _as_labelled(lines: list[Line], is_cell: IsCell) -> Table | None:
    """The table that there is if its rows start with labels."""
    if not (stripped := without_row_labels(lines)):
        return None
    try:
        table = _Finder([stripped.get(n.number, n) for n in lines], is_cell, stripped).table()
    except InputError:
        return None
    first, *rest = table.rows
    # The clue edge may go without a label.
    if first.line.number not in stripped and not is_black(first.fields):
        return None
    if not rest or any(row.line.number not in stripped for row in rest):
        return None
    table.warnings.append("the labels at the start of the rows were left out")
    return table


def is_comment(row: Row, width: int, is_cell: IsCell) -> bool:
    """`#` starts a comment, unless its line could be a row, even a mistyped one."""
    written = row.written
    if not written or not written[0].startswith("#"):
        return False
    fits = len(row.fields) == width
    if 1 < width <= len(row.fields) and all(map(is_cell, row.fields[:width])):
        return False
    if re.fullmatch(r"#N/A|#[A-Z/0]+[!?]", written[0]):
        return False
    if fits and " " not in written[0] and written[0][1:] and written[1:]:
        return not all(map(is_cell, written[1:]))
    clued = _has_clue(row, is_cell)
    if any(map(_WORD.search, written)):
        return not (clued and fits)
    unstuck = [written[0][1:], *written[1:]]  # as in `#1 3`
    if len(row.fields) == width - 1 > 1 and all(map(is_cell, unstuck)):
        return False
    return not (clued or (is_cell(written[0]) and (fits or written.count("#") > 1)))


def _has_clue(row: Row, is_cell: IsCell) -> bool:
    return any(is_cell(field) and is_clue(field) for field in row.fields) or any(
        map(_MISTYPED_CLUE.search, row.fields)
    )


class _Finder:
    def __init__(
        self, lines: list[Line], is_cell: IsCell, labelled: dict[int, Line] | None = None
    ) -> None:
        self._lines = lines
        self._is_cell = is_cell
        self._labelled = labelled
        self._separator, found = split_lines(lines, is_cell)
        self._width = self._usual_width(found)
        self._table = Table([])
        self._passed: list[Line] = []
        self._found = []
        for row in map(self._fitted, found):
            if not is_comment(row, self._width, is_cell):
                self._found.append(row)
            elif self._cells(row) >= max(len(row.written) - 1, 3):
                self._passed.append(row.line)  # a comment, but it has the look of a row

    def table(self) -> Table:
        table, found = self._table, self._found
        sure = [at for at, row in enumerate(found) if self._is_row(row) and any(row.fields)]
        if not sure:
            sure = [at for at, row in enumerate(found) if not any(row.fields)]
        if not sure:
            self._take_size(len(found), [])
            raise unrecognised()
        start = self._take_size(sure[0], sure)
        self._height = len(found) - start
        sure = [at for at in sure if at >= start]
        if not sure:
            sure = [at for at in range(start, len(found)) if not any(found[at].fields)]
        if not sure:
            raise unrecognised()
        self._clued = any(_has_clue(found[at], self._is_cell) for at in sure)
        first, last = self._extent(self._without_column_numbers(sure), start)
        self._passed += [
            row.line
            for row in found[:first] + found[last + 1 :]
            if any(row.fields) and row.line not in self._sizes and row.line.plain[:4] != "sep="
        ]
        rows = found[first : last + 1]
        self._refuse_other_text(rows)
        if self._separator == "|":
            rows = shape.without_markdown_head(rows, self._lines, table.size)
        if self._separator in _SPREADSHEET:
            rows = shape.without_padding(rows, table.size)
        table.rows = rows
        table.warnings += shape.check_shape(rows, table.size)
        table.warnings += passed_over(sorted(self._passed))
        return table

    def _cells(self, row: Row) -> int:
        return sum(map(self._is_cell, row.written))

    def _usual_width(self, rows: list[Row]) -> int:
        full = [row for row in rows if any(row.fields)]
        whole = [row for row in full if all(map(self._is_cell, row.fields))]
        # A size, on one line or two, has no say.
        if whole[1:] and self._is_numbers(whole[0]):
            alone = whole[2:] and len(whole[0].written) == len(whole[1].written) == 1
            del whole[: 2 if alone else 1]
        widths = Counter(len(row.fields) for row in whole or full)
        return widths.most_common(1)[0][0] if widths else 0

    def _is_numbers(self, row: Row) -> bool:
        text = " ".join(row.fields)
        return bool(SIZE.fullmatch(text) or _NUMBER.fullmatch(text))

    def _fitted(self, row: Row) -> Row:
        """With or without what looks like a comment, whichever makes a whole row."""
        width, fields = self._width, row.fields
        if len(fields) == width:
            rest = row._replace(fields=(row.uncut or [])[width:])
            if row.uncut and (all(map(self._is_cell, row.uncut)) or _has_clue(rest, self._is_cell)):
                self._table.warnings.append(f"the end of {row.line} is read as a comment")
            return row
        if row.uncut:
            if len(row.uncut) == width:
                return row._replace(fields=row.uncut)
            return row._replace(fields=fields[:width]) if fields[width:] == [""] else row
        head = row._replace(fields=fields[:width])
        if fields[width:] and _WORD.match(fields[width]) and all(map(self._is_cell, head.fields)):
            if _has_clue(head, self._is_cell) and not fields[0].startswith("#"):
                self._table.warnings.append(f"the end of {row.line} is read as a comment")
                return head
        return row

    def _is_row(self, row: Row) -> bool:
        """Whether a line is a row, even a mistyped one, wherever it stands."""
        written, cells = row.written, self._cells(row)
        if cells == len(written) or written[0].startswith("#"):
            return True
        if column_labels(row.line) == "names":
            return False
        if _has_clue(row, self._is_cell):
            if len(row.fields) == self._width or any("\\" in field for field in written):
                return True
        return bool(cells) and not any(map(_WORD.search, written))

    def _could_be_row(self, row: Row) -> bool:
        """Whether a line of words that touches the grid could be a row of it."""
        written, cells = row.written, self._cells(row)
        if not written or column_labels(row.line):
            return False
        if len(row.fields) != self._width:
            return self._is_cell(written[0]) and 2 * cells >= len(written)
        if max(map(len, written)) <= 3:
            return True
        return 2 * (cells + sum(f.isdigit() and f[1:] != "" for f in written)) >= len(written) or (
            bool(cells) and not self._clued
        )

    def _take_size(self, first_row: int, sure: list[int]) -> int:
        """Note the size line, if there is one. Returns where the lines after it start."""
        found = self._found
        self._sizes: list[Line] = []
        heading = []  # the lines of one or two numbers before anything that can only be a row
        for at, row in enumerate(found):
            if self._is_numbers(row):
                heading.append(at)
            elif at >= first_row and any(row.fields) and self._is_row(row):
                break
        numbers = {at: re.findall("[0-9]+", " ".join(found[at].fields)) for at in heading}
        for at in heading[:3]:
            pair, end = [int(n) for n in numbers[at]], at
            if len(pair) == 1 and len(numbers.get(at + 1, ())) == 1:
                pair, end = [*pair, int(numbers[at + 1][0])], at + 1
            below = [found[other] for other in sure if other > end]
            if len(pair) == 1 and (
                self._width == pair[0] or self._width == len(below) == pair[0] + 1
            ):
                pair *= 2
            size = Size(found[at].line, *pair) if len(pair) == 2 else None
            if size and self._is_size(size, found[at], below):
                self._table.size = size.checked()
                self._sizes = [found[at].line, found[end].line]
                return end + 1
            if len(found[at].fields) == self._width or not (
                below and (self._is_numbers(below[0]) or is_black(below[0].fields))
            ):
                break
            if at + 1 not in heading:
                return at + 1  # the puzzle's number, or some such
        return 0

    def _is_size(self, size: Size, row: Row, below: list[Row]) -> bool:
        """Numbers are the size, unless they are as good a row as those that follow."""
        width = self._width
        if width == 1 and _NUMBER.fullmatch(row.line.plain):
            return False
        if len(row.fields) != width or width == 1 or not all(map(self._is_cell, row.fields)):
            return True
        if "x" in row.line.plain.lower() or not below:
            return False
        cells = [cell for other in below for cell in other.written]
        if any(self._is_cell(cell) and (is_clue(cell) or cell == "?") for cell in cells):
            # A spreadsheet pads the size line to the width of the rows.
            return size.suits(size.rows * size.cols // 2, 2) if width == 2 else bool(row.fields[0])
        if not size.suits(len(below), width) or not all(row.fields[: len(row.written)]):
            return False
        if not any(cell.isdigit() and cell != "0" for cell in cells):
            return True  # a layout, which has no digits
        if not below[1:]:
            return False
        if width > 2:
            self._table.warnings.append(f"{row.line} is read as the size, and not as a row")
            return True
        self._table.refusal = row.line.error(
            "this could be the size, or the first row",
            f"Write the size as {size.rows}x{size.cols}. If it is a row, put "
            f"{len(below) + 1}x2 above it.",
        )
        return False

    def _without_column_numbers(self, sure: list[int]) -> list[int]:
        found, size = self._found, self._table.size
        top = found[sure[0]]
        if (
            len(sure) < 2
            or not column_labels(top.line)
            or (size and size.rows in (len(sure), self._height))
        ):
            return sure
        unlabelled = self._labelled and top.line.number not in self._labelled
        second = found[sure[1]].fields
        if unlabelled or _is_edge(second) or len(top.fields) != self._width:
            if len(sure) > 2 and found[sure[-1]].written == top.written:
                return sure[1:-1]
            if unlabelled or _is_edge(second) or len(top.written) > 2:
                return sure[1:]
        elif len(top.written) > 2 and not size:
            grave = self._clued or len(top.written) >= _LONG_COUNT
            self._table.doubt(top.line, "the first row could be column numbers", grave)
        return sure

    def _extent(self, sure: list[int], start: int) -> tuple[int, int]:
        """The first and last lines of the grid, blank fields and doubtful neighbours included."""
        found, size = self._found, self._table.size
        usual = min((found[at].line.gap for at in sure[1:]), default=0)
        tail = found[sure[-1]]
        if sure[1:] and len(tail.fields) != self._width and not _has_clue(tail, self._is_cell):
            sized = size and size.suits(len(sure) - 1, self._width)
            if sized or (self._clued and tail.line.gap > usual and "." not in tail.fields):
                sure = sure[:-1]  # a page number, or some such
        first, last = sure[0], sure[-1]
        if not (size and size.suits(len(sure), self._width)):
            has_edge = is_black(found[first].fields) and "" not in found[first].fields
            while not has_edge and first > start and found[first].line.gap <= usual:
                if not self._could_be_row(found[first - 1]):
                    break
                first -= 1
            while last + 1 < len(found) and found[last + 1].line.gap <= usual:
                if not self._could_be_row(found[last + 1]):
                    break
                last += 1
        while first > start and not any(found[first - 1].fields):
            first -= 1
        while last + 1 < len(found) and not any(found[last + 1].fields):
            last += 1
        return first, last

    def _refuse_other_text(self, rows: list[Row]) -> None:
        """Text that is mostly not a grid gets no complaint about one of its rows."""
        if not (rows := [row for row in rows if any(row.fields)]):
            return
        unknown = [{f for f in row.fields if not self._is_cell(f)} for row in rows]
        bad, kinds = sum(map(bool, unknown)), len(set().union(*unknown))
        if self._table.size and not bad and self._table.size.suits(len(rows), self._width):
            return
        if self._clued and re.search("[1-9]", "".join(row.line.plain for row in rows)):
            foreign = kinds > 3 and 2 * bad > len(rows)
        else:
            widths = Counter(len(row.fields) for row in rows)
            foreign = (
                (kinds > 1 and bad > 1 and 3 * bad >= len(rows))
                or (len(rows) > 3 and 3 * max(widths.values()) < 2 * len(rows))
                or (bool(self._passed) and (len(rows) < 2 or max(widths) < 2))
                or (len(self._passed) > len(rows) and (bad > 0 or len(widths) > 1))
                or len(self._passed) > 2 * len(rows) + 2
                or 2 * sum(map(self._cells, rows)) < sum(map(len, unknown))
            )
        if foreign:
            raise unrecognised()
