"""Tell a mistyped grid from a text that is no grid at all.

A shopping list or a program's data may have lines that pass for rows. To say of it that row 2 is
too short would mislead, so it is refused whole, as a layout that is not recognised. A mistyped
grid has few faults, or one fault many times, such as `o` for every empty cell. Other text has
faults of many kinds in many lines. The limits here are rules of thumb, and are not measured.

Two other causes give a grid many faults: a legend beside it, and a spelling of clues that we do
not know. Each has its own error.
"""

import re
from itertools import pairwise

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import shorten
from kakuro_sat.formats.rows.cells import WORD, are_cells, is_cell
from kakuro_sat.formats.rows.table import Table
from kakuro_sat.formats.shared.sheet import EXAMPLE, unrecognised
from kakuro_sat.formats.shared.text import Line

# Clues are good evidence of a Kakuro. To outweigh them takes more kinds of fault than this.
_MOST_KINDS_AMONG_CLUES = 3
# A grid may have this many other lines around it for each of its rows, and a title and a footer.
_OTHER_LINES_FOR_EACH_ROW = 2
_TITLE_AND_FOOTER = 2
_TOKEN = re.compile(r"(?:\([^()]{0,9}\)|\[[^][]{0,9}\]|[^\s|,;])++")  # `X`, `4/B` or `(4, 0)`
_LIKE_A_CLUE = re.compile(r"(?=.*[0-9]).{0,5}[\\/:,].{0,5}")


def no_grid_in(lines: list[Line]) -> InputError:
    """The error for a text with no grid. If it has rows of strange clues, it names a cell."""
    split = [(line, _TOKEN.findall(line.plain)) for line in lines]
    for (line, top), (_, below) in pairwise(split):
        clues = [token for token in top + below if _LIKE_A_CLUE.fullmatch(token)]
        unknown = [token for token in top if not is_cell(token)]
        if unknown and len(top) == len(below) and len(clues) > 2 and not WORD.search(line.plain):
            return line.unknown(unknown[0], EXAMPLE, Cell(1, top.index(unknown[0]) + 1))
    return unrecognised()


def refuse_legend(table: Table) -> None:
    """Refuse words that share a spreadsheet's rows with the grid, in a column with no cells."""
    if all(are_cells(row.fields) for row in table.rows):
        return
    written = [(row, c, field) for row in table.rows for c, field in enumerate(row.fields) if field]
    in_grid = {c for _, c, field in written if is_cell(field)}
    for row, c, field in written:
        if c not in in_grid and WORD.search(field):
            raise row.line.error(
                f"'{shorten(field, 30)}', in column {c + 1}, stands beside the grid",
                "A legend or a remark cannot share the grid's rows. Move it to another sheet, or "
                "delete it.",
            )


def is_other_text(table: Table) -> bool:
    """Whether the lines that were taken for the grid are likelier to be something else."""
    rows = [row.fields for row in table.rows if not row.is_blank]
    faulty = [row for row in rows if not are_cells(row)]
    kinds = len({field for row in faulty for field in row if not is_cell(field)})
    if table.clued:
        return kinds > _MOST_KINDS_AMONG_CLUES and len(faulty) > len(rows) / 2
    if not faulty and table.size and table.size.suits(len(rows), table.width):
        return False
    # With no clues to go by, a row of another width is a fault too, and two kinds are enough.
    kinds += len({len(row) for row in rows} - {table.width})
    faulty += [row for row in rows if len(row) != table.width and are_cells(row)]
    if kinds > 1 and len(faulty) > 1 and len(faulty) >= len(rows) / 3:
        return True
    passed = len(table.passed) + len(table.lookalikes)
    if len(rows) == 1 or max(map(len, rows)) == 1:
        return passed > 0 or kinds > 2  # one row or one column is a grid only on its own
    return passed > _OTHER_LINES_FOR_EACH_ROW * len(rows) + _TITLE_AND_FOOTER
