r"""Find the rows of a typed or exported table, whatever stands around them.

`_found_in` takes the steps that the package's docstring lists. One question cannot be answered by
any single step: whether a first column that counts 1, 2, 3 is labels or digits. So such a text is
read both ways, and `_better_of` compares the two tables.

    1  X  3\ 4\         1 2 4
    2  \3 .  .          2 X 1
    3  \4 .  .          3 1 2

On the left a clue edge follows the count, so the count is labels. On the right it is read as the
digits of a fill, with a doubt.
"""

import re
from collections.abc import Collection
from itertools import takewhile

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import MAX_SIDE
from kakuro_sat.core.remarks import Doubt, Note, Remark
from kakuro_sat.core.words import listed
from kakuro_sat.formats.rows import labels, shape
from kakuro_sat.formats.rows.cells import Row, has_clue, is_black, is_clue_edge
from kakuro_sat.formats.rows.extent import doubt_count, is_like_a_row, keep_the_grid
from kakuro_sat.formats.rows.other_text import is_other_text, no_grid_in, refuse_legend
from kakuro_sat.formats.rows.size import take_size
from kakuro_sat.formats.rows.table import ADD_SIZE, Table, table_of
from kakuro_sat.formats.shared.headers import is_header
from kakuro_sat.formats.shared.text import Line, passed_over

_SPREADSHEET_SEPARATORS = ("\t", ";", ",")
_PLAIN_ROW = re.compile(r"[X.\\0-9 ]++")


def read_table(lines: list[Line]) -> Table:
    """Find the rows of one grid. They make a rectangle, but their fields may not all be cells."""
    if table := _as_its_size_says(lines):
        return table
    lines = [line for line in lines if not is_header(line)]
    labelled = _as_labelled(lines)
    if labelled is None:
        table = _found_in(lines)
        if not table.size and labels.is_count([row.fields[-1] for row in table.rows]):
            refuse = table.clued or len(table.rows) >= labels.LONG_COUNT
            doubt_count(table, table.rows[0].line, "the last column could be row numbers", refuse)
        return table
    try:
        return _better_of(_found_in(lines), labelled, lines)
    except InputError:
        return labelled


def _as_its_size_says(lines: list[Line]) -> Table | None:
    """The table of a text that is a size and just the rows that it promises, as we write them.

    Most texts are, and to skip the steps for them takes a fifth off `verify` on a collection.
    """
    rows = [Row(line, line.plain.split()) for line in lines[1:]]
    if not rows or lines[0].plain != f"{len(rows)} {len(rows[0].fields)}":
        return None
    width = len(rows[0].fields)
    # In a narrower grid the size could be a row, and with no X there could be labels.
    if width <= 2 or rows[0].fields[0] != "X" or max(len(rows), width) > MAX_SIDE:
        return None
    if all(len(row.fields) == width and _PLAIN_ROW.fullmatch(row.line.plain) for row in rows):
        return Table(rows, " ", width)
    return None


def _found_in(lines: list[Line], labelled: Collection[int] = ()) -> Table:
    """Take the steps. `labelled` has the numbers of the lines from which a row label was taken."""
    table = table_of(lines)
    take_size(table)
    if table.separator == "|":
        shape.drop_markdown_head(table, lines)
    if not table.sure():
        raise no_grid_in(lines)
    table.clued = any(row.is_sure and has_clue(row.fields) for row in table.rows)
    keep_the_grid(table, labelled)

    is_spreadsheet = table.separator in _SPREADSHEET_SEPARATORS
    is_other = is_other_text(table)
    if is_spreadsheet and (table.clued or not is_other):
        refuse_legend(table)
    if is_other:
        raise no_grid_in(lines)

    if is_spreadsheet:
        shape.drop_padding(table)
    if not table.size:
        shape.refuse_second_grid(table)
    size_notes = shape.check_shape(table.rows, table.size)
    table.remarks = [*_comments_cut(table), *table.remarks, *size_notes, *_passed_over(table)]
    return table


def _passed_over(table: Table) -> list[Remark]:
    """The remarks on the lines that were not read. No row stands above a size or a clue edge."""
    top = table.size.line.number if table.size else 0
    if is_clue_edge(table.rows[0].fields):
        top = table.rows[0].line.number
    passed = table.lookalikes + [row.line for row in table.passed]
    like_rows = table.lookalikes + [row.line for row in table.passed if is_like_a_row(row, table)]
    return passed_over(sorted(passed), sorted(line for line in like_rows if line.number > top))


def _comments_cut(table: Table) -> list[Remark]:
    """The remark on comments that look like cells. A row with none shows where the grid ends."""
    if not table.cut:
        return []
    text = f"the end of {listed(table.cut, most=3)} is read as a comment"
    if all(row.uncut for row in table.rows):
        return [Doubt(None, text, "If it is cells, write X for each block. If not, delete it.")]
    return [Note(None, text)]


def _as_labelled(lines: list[Line]) -> Table | None:
    """The table that there is if its rows start with labels."""
    stripped = labels.without_row_labels(lines)
    if not stripped:
        return None
    try:
        table = _found_in([stripped.get(line.number, line) for line in lines], stripped)
    except InputError:
        return None
    first, *rest = table.rows
    # Only the clue edge may go without a label.
    if first.line.number not in stripped and not is_black(first.fields):
        return None
    if not rest or any(row.line.number not in stripped for row in rest):
        return None
    table.remarks.append(Note(None, "the labels at the start of the rows were left out"))
    return table


def _better_of(plain: Table, labelled: Table, lines: list[Line]) -> Table:
    """Choose between a table that keeps the count in its first column, and one that drops it."""
    if plain.size:
        return plain  # the size agrees with it
    top = plain.rows[0].line
    is_digits = all(row.fields[0].isdigit() for row in plain.rows[1:])  # `A` and `r1` are not
    left_column = [row.fields[0] for row in labelled.rows]
    has_edge = is_clue_edge(left_column) and is_clue_edge(labelled.rows[0].fields)
    has_column_labels = any(labels.column_labels(n) for n in lines if n.number < top.number)
    if not is_digits or has_edge or has_column_labels:
        return labelled
    if labelled.rows[0].line.number > top.number:
        # The top row counts too. A small fill may do both by chance.
        if len(labelled.rows) < labels.LONG_COUNT:
            text = f"{top} and the first column are read as labels, but could be digits"
            labelled.remarks.append(Doubt(None, text, ADD_SIZE))
        return labelled
    if len(plain.rows) > labels.SHORT_COUNT:
        # A count that repeats a digit of its run would be refused anyway, for the wrong reason.
        repeats = any(row.fields[0] in takewhile(str.isdigit, row.fields[1:]) for row in plain.rows)
        refuse = repeats or len(plain.rows) >= labels.LONG_COUNT
        doubt_count(plain, top, "the first column could be row numbers", refuse)
    return plain
