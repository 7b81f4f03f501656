r"""A first look at a table: how wide it is, and which of its lines are surely rows.

Most lines of a grid are typed rightly, so its width is the commonest among the lines that are all
cells. With the width known, a line can be judged on its own. In a grid three cells wide:

    \4 . .          surely a row: it is all cells
    \4 . oops       surely a row: it has a clue, so the word is a slip to be reported
    page 3          not surely a row: `extent.py` decides, by where it stands
"""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from kakuro_sat.formats.rows.comments import is_comment
from kakuro_sat.formats.rows.fields import split_lines
from kakuro_sat.formats.rows.labels import column_labels
from kakuro_sat.formats.rows.row import SIZE, WORD, IsCell, Row, has_clue
from kakuro_sat.formats.shared.text import Line

# One number and nothing else: `12`, or `12,,,` as a spreadsheet pads it.
LONE_NUMBER = re.compile(r"[\s\"|,;]*+([0-9]{1,3})[\s\"|,;]*+")
# A comment with this many cells, and at most one field that is none, has the look of a row.
_CELLS_OF_A_LOOKALIKE = 3


class Survey(NamedTuple):
    """What the later steps know of a table. They name a line by its place in `rows`."""

    rows: list[Row]  # every line but the rules and comments
    sure: list[int]  # the places of those that are rows wherever they stand
    separator: str
    width: int
    is_cell: IsCell
    unknown: set[str]  # the fields that are no cells
    lookalikes: list[Line]  # comments that have the look of a row
    cut: list[Line]  # the lines whose end is read as a comment, though it could be cells


def survey_of(lines: list[Line], is_cell: IsCell) -> Survey:
    separator, split = split_lines(lines, is_cell)
    # A grid has few different fields, so each is judged once.
    fields: set[str] = set()
    for row in split:
        fields.update(row.fields)
        if row.uncut:
            fields.update(row.uncut)
    unknown = {field for field in fields if not is_cell(field)}
    width = _usual_width(split, unknown)

    rows: list[Row] = []
    sure, lookalikes, cut = [], [], []
    for as_split in split:
        row, is_cut_in_doubt = _fitted(as_split, width, is_cell)
        if is_cut_in_doubt:
            cut.append(row.line)
        if is_comment(row, width, is_cell):
            if row.count_cells(is_cell) >= max(len(row.written) - 1, _CELLS_OF_A_LOOKALIKE):
                lookalikes.append(row.line)
            continue
        is_all_cells = unknown.isdisjoint(row.fields)
        if any(row.fields) and (is_all_cells or _is_mistyped_row(row, width, is_cell)):
            sure.append(len(rows))
        rows.append(row)
    return Survey(rows, sure, separator, width, is_cell, unknown, lookalikes, cut)


def is_numbers(row: Row) -> bool:
    """Whether a line is one number or two, as a size is."""
    text = " ".join(row.fields)
    return bool(SIZE.fullmatch(text) or LONE_NUMBER.fullmatch(text))


def _usual_width(rows: list[Row], unknown: set[str]) -> int:
    written = [row for row in rows if any(row.fields)]
    whole = [row for row in written if unknown.isdisjoint(row.fields)]
    # A size may pass for a row of digits, and must have no say.
    if len(whole) > 1 and is_numbers(whole[0]):
        is_on_two_lines = len(whole) > 2 and len(whole[0].written) == len(whole[1].written) == 1
        whole = whole[2:] if is_on_two_lines else whole[1:]
    widths = Counter([len(row.fields) for row in whole or written])
    return max(widths, key=lambda width: widths[width], default=0)


def _fitted(row: Row, width: int, is_cell: IsCell) -> tuple[Row, bool]:
    """The line with or without what looks like a comment, whichever makes a row of this width.

    The second result says whether what was cut off could have been meant as cells.
    """
    fields, uncut = row.fields, row.uncut
    if uncut:
        if len(fields) == width:
            return row, all(map(is_cell, uncut)) or has_clue(uncut[width:], is_cell)
        if len(uncut) == width:
            return row._replace(fields=uncut), False
        if fields[width:] == [""]:  # the comment stood in a field of its own
            return row._replace(fields=fields[:width]), False
    elif len(fields) > width and WORD.match(fields[width]):
        # Words after a whole row with a clue are a comment that lacks its mark.
        head = fields[:width]
        if all(map(is_cell, head)) and has_clue(head, is_cell) and not head[0].startswith("#"):
            return row._replace(fields=head), True
    return row, False


def _is_mistyped_row(row: Row, width: int, is_cell: IsCell) -> bool:
    """Whether a line that is not all cells, and is no comment, is a row all the same."""
    written = row.written
    if written[0].startswith("#"):
        return True  # it was found to be no comment because it could be a row
    if column_labels(row.line) == "names":
        return False
    if has_clue(row.fields, is_cell):
        # `3/4` in a title may be a date, so a clue needs a backslash or the right width.
        if len(row.fields) == width or any("\\" in field for field in written):
            return True
    return any(map(is_cell, written)) and not any(map(WORD.search, written))
