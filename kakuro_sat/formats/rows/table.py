r"""A first look at a table: how wide it is, and which of its lines are surely rows.

Most lines of a grid are typed rightly, so its width is the commonest among the lines that are all
cells. With the width known, a line can be judged on its own. In a grid three cells wide:

    \4 . .          surely a row: it is all cells
    \4 . oops       surely a row: it has a clue, so the word is a slip to be reported
    page 3          not surely a row: `extent.py` decides, by where it stands
"""

import re
from dataclasses import dataclass, field
from statistics import mode
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Square
from kakuro_sat.core.remarks import Remark
from kakuro_sat.formats.rows.cells import SIZE, WORD, Row, are_cells, has_clue, is_cell
from kakuro_sat.formats.rows.comments import is_comment
from kakuro_sat.formats.rows.fields import split_lines
from kakuro_sat.formats.rows.labels import column_labels
from kakuro_sat.formats.shared.sheet import Sheet
from kakuro_sat.formats.shared.text import Line

# One number and nothing else: `12`, or `12,,,` as a spreadsheet pads it.
LONE_NUMBER = re.compile(r"[\s\"|,;]*+([0-9]{1,3})[\s\"|,;]*+")
# A comment with this many cells, and at most one field that is none, has the look of a row.
_CELLS_OF_A_LOOKALIKE = 3
_EXCEL_HINT = "sep="  # Excel names the separator in a first line, `sep=;`.
ADD_SIZE = "Put a line with the number of rows and columns above the grid."


class Size(NamedTuple):
    """What a size line says."""

    line: Line
    rows: int
    cols: int

    def suits(self, rows: int, cols: int) -> bool:
        """Whether it is the size of such a grid, rows first or columns first."""
        return (self.rows, self.cols) in ((rows, cols), (cols, rows))


@dataclass
class Table:
    """The lines that may be one grid. Each step takes some away, until only its rows are left."""

    rows: list[Row]
    separator: str
    width: int
    size: Size | None = None
    clued: bool = False
    left: int = 0  # how many fields of labels or padding were taken off each row's start
    passed: list[Row] = field(default_factory=list)  # the lines above and below the grid
    lookalikes: list[Line] = field(default_factory=list)  # comments that have the look of a row
    cut: list[Line] = field(default_factory=list)  # lines whose comment could be more cells
    remarks: list[Remark] = field(default_factory=list)
    refusal: InputError | None = None  # see `Sheet.refusal`

    def as_sheet(self, grid: list[list[Square]]) -> Sheet:
        """A sheet with these squares for the table's fields."""
        lines = [row.line for row in self.rows]
        left = self.left if self.separator == "," else None
        return Sheet(grid, lines, left=left, remarks=self.remarks, refusal=self.refusal)

    def sure(self) -> list[int]:
        """The indices of the lines that are surely rows."""
        return [at for at, row in enumerate(self.rows) if row.is_sure]

    def keep(self, start: int, stop: int) -> None:
        """Pass over the lines that are not in this range."""
        for row in self.rows[:start] + self.rows[stop:]:
            if not row.is_blank and not row.line.plain.startswith(_EXCEL_HINT):
                self.passed.append(row)
        self.rows = self.rows[start:stop]


def table_of(lines: list[Line]) -> Table:
    """A table of every line but the rules and comments."""
    separator, rows = split_lines(lines)
    table = Table([], separator, _usual_width(rows))
    for as_split in rows:
        row = _fitted(as_split, table)
        if not is_comment(row, table.width):
            table.rows.append(row._replace(is_sure=_is_surely_a_row(row, table.width)))
        elif row.cell_count >= max(len(row.written) - 1, _CELLS_OF_A_LOOKALIKE):
            table.lookalikes.append(row.line)
    return table


def is_numbers(row: Row) -> bool:
    """Whether a line is one number or two, as a size is."""
    text = " ".join(row.fields)
    return bool(SIZE.fullmatch(text) or LONE_NUMBER.fullmatch(text))


def _usual_width(rows: list[Row]) -> int:
    written = [row for row in rows if not row.is_blank]
    whole = [row for row in written if are_cells(row.fields)]
    # A size may pass for a row of digits, and must have no say.
    if len(whole) > 1 and is_numbers(whole[0]):
        is_on_two_lines = len(whole) > 2 and len(whole[0].written) == len(whole[1].written) == 1
        whole = whole[2:] if is_on_two_lines else whole[1:]
    return mode([len(row.fields) for row in whole or written] or [0])


def _fitted(row: Row, table: Table) -> Row:
    """The line with or without what looks like a comment, whichever gives it the table's width."""
    fields, uncut, width = row.fields, row.uncut, table.width
    if uncut:
        if len(fields) == width:
            if are_cells(uncut) or has_clue(uncut[width:]):
                table.cut.append(row.line)
        elif len(uncut) == width:
            return row._replace(fields=uncut)
        elif fields[width:] == [""]:  # the comment stood in a field of its own
            return row._replace(fields=fields[:width])
    elif len(fields) > width and WORD.match(fields[width]):
        # Words after a whole row with a clue are a comment that lacks its mark.
        head = fields[:width]
        if are_cells(head) and has_clue(head) and not head[0].startswith("#"):
            table.cut.append(row.line)
            return row._replace(fields=head, uncut=fields)
    return row


def _is_surely_a_row(row: Row, width: int) -> bool:
    """Whether a line that is no comment is a row, though it may be a mistyped one."""
    written = row.written
    if not written:
        return False
    # A line that starts with `#` was found to be no comment because it could be a row.
    if are_cells(written) or written[0].startswith("#"):
        return True
    if column_labels(row.line) == "names":
        return False
    # `3/4` in a title may be a date, so a clue needs a backslash or the right width.
    if has_clue(written) and (len(row.fields) == width or "\\" in "".join(written)):
        return True
    return any(map(is_cell, written)) and not any(map(WORD.search, written))
