r"""Find the rows of a typed or exported table, whatever stands around them.

`_table_of` takes the steps that the package's docstring lists. One question cannot be answered by
any single step: whether a first column that counts 1, 2, 3 is labels or digits. So such a text is
read both ways, and `_better_of` compares the two tables.

    1  X  3\ 4\         1 2 4
    2  \3 .  .          2 X 1
    3  \4 .  .          3 1 2

On the left a clue edge follows the count, so the count is labels. On the right it is read as the
digits of a fill, with a warning.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import MAX_SIDE
from kakuro_sat.formats.notes import is_note
from kakuro_sat.formats.rows import labels, shape
from kakuro_sat.formats.rows.extent import extent_of, without_column_numbers
from kakuro_sat.formats.rows.heading import Heading, heading_of
from kakuro_sat.formats.rows.other_text import is_other_text
from kakuro_sat.formats.rows.row import Doubt, IsCell, Row, has_clue, is_black, is_clue_edge
from kakuro_sat.formats.rows.survey import Survey, survey_of
from kakuro_sat.formats.sheet import unrecognised
from kakuro_sat.formats.text import Line, passed_over

_SPREADSHEET_SEPARATORS = ("\t", ";", ",")
_PLAIN_CHARACTERS = frozenset("X.\\0123456789")
_EXCEL_HINT = "sep="  # Excel names the separator in a first line, `sep=;`.
# Room for the tallest grid with a rule under each row, and 200 lines of other text.
_MOST_LINES = 2 * MAX_SIDE + 200


class Table(NamedTuple):
    rows: list[Row]
    size: shape.Size | None
    doubts: list[Doubt]

    @property
    def warnings(self) -> list[str]:
        return [doubt for doubt in self.doubts if isinstance(doubt, str)]

    @property
    def refusal(self) -> InputError | None:
        """Why this is too ambiguous to be a puzzle. It can still be read as an answer."""
        refusals = [doubt for doubt in self.doubts if isinstance(doubt, InputError)]
        return refusals[-1] if refusals else None

    def with_doubt(self, doubt: Doubt) -> Table:
        return self._replace(doubts=[*self.doubts, doubt])


def read_table(lines: list[Line], is_cell: IsCell) -> Table:
    """The rows of one grid. They make a rectangle, but their fields may not all be cells."""
    if plain_table := _as_its_size_says(lines, is_cell):
        return plain_table
    lines = [line for line in lines if not is_note(line)]
    _refuse_too_many(lines)
    labelled = _as_labelled(lines, is_cell)
    if labelled is None:
        return _table_of(lines, is_cell)
    try:
        plain = _table_of(lines, is_cell)
    except InputError:
        return labelled
    return _better_of(plain, labelled, lines)


def _as_its_size_says(lines: list[Line], is_cell: IsCell) -> Table | None:
    """Most texts are a size, and just the cells that it promises, between spaces.

    They leave nothing to decide, and to see that first takes a fifth off `verify` on a collection.
    """
    rows = [Row(line, line.plain.split()) for line in lines[1:]]
    if not rows or lines[0].plain != f"{len(rows)} {len(rows[0].fields)}":
        return None
    size = shape.Size(lines[0], len(rows), len(rows[0].fields))
    # In a narrower grid the size could be a row, and with no X there could be labels or comments.
    if size.cols <= 2 or rows[0].fields[0] != "X" or max(size.rows, size.cols) > MAX_SIDE:
        return None
    if any(len(row.fields) != size.cols or "\t" in row.line.plain for row in rows):
        return None
    fields = set().union(*[row.fields for row in rows])
    if not _PLAIN_CHARACTERS.issuperset("".join(fields)) or not all(map(is_cell, fields)):
        return None
    return Table(rows, size, [])


def _refuse_too_many(lines: list[Line]) -> None:
    if len(lines) > _MOST_LINES:
        content = [line for line in lines if line.has_content]
        if len(content) > _MOST_LINES:
            raise content[MAX_SIDE].error(f"the grid is past the limit of {MAX_SIDE} rows")


def _table_of(lines: list[Line], is_cell: IsCell, labelled: Collection[int] = ()) -> Table:
    """`labelled` has the numbers of the lines from which a row label was taken."""
    survey = survey_of(lines, is_cell)
    heading = heading_of(survey, _sure_rows(survey, start=0))
    sure = _sure_rows(survey, heading.start)
    if not sure:
        raise unrecognised()
    clued = any(has_clue(survey.rows[at].fields, is_cell) for at in sure)

    sure, column_doubt = without_column_numbers(survey, sure, heading, labelled, clued)
    extent = extent_of(survey, sure, heading, clued)
    rows = survey.rows[extent.start : extent.stop]
    passed = _passed_over(survey, heading, extent)
    if is_other_text(rows, survey, heading.size, clued, len(passed)):
        raise unrecognised()

    if survey.separator == "|":
        rows = shape.without_markdown_head(rows, lines, heading.size)
    if survey.separator in _SPREADSHEET_SEPARATORS:
        rows = shape.without_padding(rows, heading.size)
    size_warnings = shape.check_shape(rows, heading.size)
    doubts = [*survey.warnings, heading.doubt, column_doubt, *size_warnings, *passed_over(passed)]
    return Table(rows, heading.size, [doubt for doubt in doubts if doubt is not None])


def _sure_rows(survey: Survey, start: int) -> list[int]:
    """The places of the sure rows from `start` on. With none, the grid may be all blank fields."""
    if sure := [at for at in survey.sure if at >= start]:
        return sure
    return [at for at in range(start, len(survey.rows)) if survey.rows[at].is_blank]


def _passed_over(survey: Survey, heading: Heading, extent: range) -> list[Line]:
    """The lines that were not read, and that the user should hear of."""
    passed = list(survey.lookalikes)
    for row in survey.rows[: extent.start] + survey.rows[extent.stop :]:
        is_understood = row.line in heading.size_lines or row.line.plain.startswith(_EXCEL_HINT)
        if not is_understood and not row.is_blank:
            passed.append(row.line)
    return sorted(passed)


def _as_labelled(lines: list[Line], is_cell: IsCell) -> Table | None:
    """The table that there is if its rows start with labels."""
    stripped = labels.without_row_labels(lines)
    if not stripped:
        return None
    try:
        table = _table_of([stripped.get(line.number, line) for line in lines], is_cell, stripped)
    except InputError:
        return None
    first, *rest = table.rows
    # Only the clue edge may go without a label.
    if first.line.number not in stripped and not is_black(first.fields):
        return None
    if not rest or any(row.line.number not in stripped for row in rest):
        return None
    return table.with_doubt("the labels at the start of the rows were left out")


def _better_of(plain: Table, labelled: Table, lines: list[Line]) -> Table:
    """Choose between a table that keeps the count in its first column, and one that drops it."""
    if plain.size:
        return plain  # the size agrees with it
    if _is_count_labels(plain, labelled, lines):
        return labelled
    if len(plain.rows) <= labels.SHORT_COUNT:
        return plain
    refuse = len(plain.rows) >= labels.LONG_COUNT
    cause = "the first column could be row numbers"
    return plain.with_doubt(labels.label_doubt(plain.rows[0].line, cause, refuse))


def _is_count_labels(plain: Table, labelled: Table, lines: list[Line]) -> bool:
    """Whether something besides the count itself shows that it is labels."""
    if not all(row.fields[0].isdigit() for row in plain.rows[1:]):
        return True  # `A` and `r1` are no digits
    top = labelled.rows[0]
    if is_clue_edge([row.fields[0] for row in labelled.rows]) and is_clue_edge(top.fields):
        return True
    # One warning says that the labels were left out. Another is of a line that only this reading
    # passes over, as it does one that numbers the columns.
    if len(labelled.warnings) > len(plain.warnings) + 1:
        return True
    return any(labels.column_labels(line) for line in lines if line.number < top.line.number)
