r"""Find the rows of a typed or exported table, whatever stands around them.

`_table_of` takes the steps that the package's docstring lists. One question cannot be answered by
any single step: whether a first column that counts 1, 2, 3 is labels or digits. So such a text is
read both ways, and `_better_of` compares the two tables.

    1  X  3\ 4\         1 2 4
    2  \3 .  .          2 X 1
    3  \4 .  .          3 1 2

On the left a clue edge follows the count, so the count is labels. On the right it is read as the
digits of a fill, with a doubt.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import MAX_SIDE
from kakuro_sat.core.remarks import Doubt, Note, Remark
from kakuro_sat.core.words import listed
from kakuro_sat.formats.rows import labels, shape
from kakuro_sat.formats.rows.extent import extent_of, is_like_a_row, without_column_numbers
from kakuro_sat.formats.rows.heading import Heading, heading_of
from kakuro_sat.formats.rows.other_text import is_other_text, no_grid_in, refuse_legend
from kakuro_sat.formats.rows.row import Caveat, IsCell, Row, has_clue, is_black, is_clue_edge
from kakuro_sat.formats.rows.survey import Survey, survey_of
from kakuro_sat.formats.shared.headers import is_header
from kakuro_sat.formats.shared.text import Line, passed_over

_SPREADSHEET_SEPARATORS = ("\t", ";", ",")
_PLAIN_CHARACTERS = frozenset("X.\\0123456789")
_EXCEL_HINT = "sep="  # Excel names the separator in a first line, `sep=;`.
# Room for the tallest grid with a rule under each row, and 200 lines of other text.
_MOST_LINES = 2 * MAX_SIDE + 200


class Table(NamedTuple):
    rows: list[Row]
    size: shape.Size | None
    caveats: list[Caveat]

    @property
    def remarks(self) -> list[Remark]:
        return [caveat for caveat in self.caveats if isinstance(caveat, Remark)]

    @property
    def refusal(self) -> InputError | None:
        """Why this is too ambiguous to be a puzzle. It can still be read as an answer."""
        refusals = [caveat for caveat in self.caveats if isinstance(caveat, InputError)]
        return refusals[-1] if refusals else None

    def with_caveat(self, caveat: Caveat) -> Table:
        return self._replace(caveats=[*self.caveats, caveat])


def read_table(lines: list[Line], is_cell: IsCell) -> Table:
    """The rows of one grid. They make a rectangle, but their fields may not all be cells."""
    if plain_table := _as_its_size_says(lines, is_cell):
        return plain_table
    lines = [line for line in lines if not is_header(line)]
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
        raise no_grid_in(lines, is_cell)
    clued = any(has_clue(survey.rows[at].fields, is_cell) for at in sure)

    sure, column_doubt = without_column_numbers(survey, sure, heading, labelled, clued)
    extent = extent_of(survey, sure, heading, clued)
    rows = survey.rows[extent.start : extent.stop]
    passed = _passed_over(survey, heading, extent)
    is_other = is_other_text(rows, survey, heading.size, clued, len(passed))
    if survey.unknown and survey.separator in _SPREADSHEET_SEPARATORS and (clued or not is_other):
        refuse_legend(rows, survey)
    if is_other:
        raise no_grid_in(lines, is_cell)

    if survey.separator == "|":
        rows = shape.without_markdown_head(rows, lines, heading.size)
    if survey.separator in _SPREADSHEET_SEPARATORS:
        rows = shape.without_padding(rows, heading.size)
    size_notes = shape.check_shape(rows, heading.size)
    caveats = [_comments_cut(survey, rows), heading.caveat, column_doubt, *size_notes]
    caveats += passed_over(passed, _like_rows(passed, rows, survey, heading, clued))
    return Table(rows, heading.size, [caveat for caveat in caveats if caveat is not None])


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


def _like_rows(
    passed: list[Line], rows: list[Row], survey: Survey, heading: Heading, clued: bool
) -> list[Line]:
    """The lines that were passed over and may be rows. None stands above a size or a clue edge."""
    if not passed:
        return []
    top = heading.size.line.number if heading.size else 0
    if is_clue_edge(rows[0].fields):
        top = rows[0].line.number
    suspects = {
        row.line for row in survey.rows if row.line in passed and is_like_a_row(row, survey, clued)
    }
    suspects.update(survey.lookalikes)
    return [line for line in passed if line in suspects and line.number > top]


def _comments_cut(survey: Survey, rows: list[Row]) -> Remark | None:
    """The remark on comments that look like cells. A row with none shows where the grid ends."""
    if not survey.cut:
        return None
    text = f"the end of {listed(survey.cut, most=3)} is read as a comment"
    if all(row.uncut or row.line in survey.cut for row in rows):
        return Doubt(None, text, "If it is cells, write X for each block. If not, delete it.")
    return Note(None, text)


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
    return table.with_caveat(Note(None, "the labels at the start of the rows were left out"))


def _better_of(plain: Table, labelled: Table, lines: list[Line]) -> Table:
    """Choose between a table that keeps the count in its first column, and one that drops it."""
    if plain.size:
        return plain  # the size agrees with it
    if _is_count_labels(plain, labelled, lines):
        return labelled
    if labelled.rows[0].line.number > plain.rows[0].line.number:
        # The top row counts too. A small fill may do both by chance.
        if len(labelled.rows) >= labels.LONG_COUNT:
            return labelled
        text = f"{plain.rows[0].line} and the first column are read as labels, but could be digits"
        return labelled.with_caveat(Doubt(None, text, shape.ADD_SIZE))
    if len(plain.rows) <= labels.SHORT_COUNT:
        return plain
    refuse = len(plain.rows) >= labels.LONG_COUNT
    cause = "the first column could be row numbers"
    return plain.with_caveat(labels.label_doubt(plain.rows[0].line, cause, refuse))


def _is_count_labels(plain: Table, labelled: Table, lines: list[Line]) -> bool:
    """Whether something besides the count itself shows that it is labels."""
    if not all(row.fields[0].isdigit() for row in plain.rows[1:]):
        return True  # `A` and `r1` are no digits
    top = labelled.rows[0]
    if is_clue_edge([row.fields[0] for row in labelled.rows]) and is_clue_edge(top.fields):
        return True
    above = [line for line in lines if line.number < plain.rows[0].line.number]
    return any(map(labels.column_labels, above))
