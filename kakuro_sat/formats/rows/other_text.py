"""Tell a mistyped grid from a text that is no grid at all.

A shopping list or a program's data may have lines that pass for rows. To say of it that row 2 is
too short would mislead, so it is refused whole, as a layout that is not recognised. A mistyped
grid has few faults, or one fault many times, such as `o` for every empty cell. Other text has
faults of many kinds in many lines. The limits here are rules of thumb, and are not measured.

Two other causes give a grid many faults: a legend beside it, and a spelling of clues that we do
not know. Each has its own error.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import shorten
from kakuro_sat.formats.rows.row import WORD, IsCell, Row
from kakuro_sat.formats.rows.shape import Size
from kakuro_sat.formats.rows.survey import Survey
from kakuro_sat.formats.shared.sheet import EXAMPLE, unrecognised
from kakuro_sat.formats.shared.text import Line

_NONZERO_DIGIT = re.compile("[1-9]")
# Clues are good evidence of a Kakuro. To outweigh them takes more kinds of unknown field than
# this, in more than this share of the rows.
_MOST_KINDS_AMONG_CLUES = 3
_MOST_FAULTY_AMONG_CLUES = 1 / 2
# With no clues, two kinds in this share of the rows are enough.
_TOO_MANY_FAULTY = 1 / 3
# In a grid, at least this share of the rows have one width. A few rows are too few to judge.
_LEAST_OF_ONE_WIDTH = 2 / 3
_FEW_ROWS = 3
# A grid may have this many other lines around it for each of its rows, and a title and a footer.
_OTHER_LINES_FOR_EACH_ROW = 2
_TITLE_AND_FOOTER = 2
_TOKEN = re.compile(r"(?:\([^()]{0,9}\)|\[[^][]{0,9}\]|[^\s|,;])++")  # `X`, `4/B` or `(4, 0)`
_LIKE_A_CLUE = re.compile(r"(?=.*[0-9]).{0,5}[\\/:,].{0,5}")


def no_grid_in(lines: list[Line], is_cell: IsCell) -> InputError:
    """The error for a text with no grid. If it has rows of strange clues, it names a cell."""
    split = [(line, _TOKEN.findall(line.plain)) for line in lines]
    for (line, top), (_, below) in pairwise(split):
        clues = [token for token in top + below if _LIKE_A_CLUE.fullmatch(token)]
        unknown = [token for token in top if not is_cell(token)]
        if unknown and len(top) == len(below) and len(clues) > 2 and not WORD.search(line.plain):
            cause = f"unknown token '{shorten(unknown[0], 30)}'"
            return line.error(cause, EXAMPLE, Cell(1, top.index(unknown[0]) + 1))
    return unrecognised()


def refuse_legend(rows: list[Row], survey: Survey) -> None:
    """Refuse words that share a spreadsheet's rows with the grid, in a column with no cells."""
    written = [(row, c, field) for row in rows for c, field in enumerate(row.fields) if field]
    in_grid = {c for _, c, field in written if field not in survey.unknown}
    for row, c, field in written:
        if c not in in_grid and WORD.search(field):
            raise row.line.error(
                f"'{shorten(field, 30)}', in column {c + 1}, stands beside the grid",
                "A legend or a remark cannot share the grid's rows. Move it to another sheet, or "
                "delete it.",
            )


def is_other_text(
    rows: list[Row], survey: Survey, size: Size | None, clued: bool, passed: int
) -> bool:
    """`rows` were taken for the grid, and `passed` counts the lines that were left out of it."""
    rows = [row for row in rows if any(row.fields)]
    if not rows:
        return False
    faulty = [row for row in rows if not survey.unknown.isdisjoint(row.fields)]
    if size and not faulty and size.suits(len(rows), survey.width):
        return False
    unknown_by_row = [survey.unknown.intersection(row.fields) for row in faulty]
    kinds = len({field for unknown in unknown_by_row for field in unknown})
    faulty_share = len(faulty) / len(rows)
    if clued and any(_NONZERO_DIGIT.search(row.line.plain) for row in rows):
        return kinds > _MOST_KINDS_AMONG_CLUES and faulty_share > _MOST_FAULTY_AMONG_CLUES

    if kinds > 1 and len(faulty) > 1 and faulty_share >= _TOO_MANY_FAULTY:
        return True
    widths = Counter(len(row.fields) for row in rows)
    if len(rows) > _FEW_ROWS and max(widths.values()) / len(rows) < _LEAST_OF_ONE_WIDTH:
        return True
    if passed and (len(rows) == 1 or max(widths) == 1):
        return True  # one row or one column, amid other text
    is_flawless = not faulty and len(widths) == 1
    if passed > len(rows) and not is_flawless:
        return True
    if passed > _OTHER_LINES_FOR_EACH_ROW * len(rows) + _TITLE_AND_FOOTER:
        return True
    # Last, a text is no grid if it has more than two unknown fields for each cell.
    cells = sum(row.count_cells(survey.is_cell) for row in rows)
    return sum(map(len, unknown_by_row)) > 2 * cells
