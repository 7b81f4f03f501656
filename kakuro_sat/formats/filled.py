"""`filled`: digits and blocks with no clue, as setters draft. The sums follow from the digits."""

from kakuro_sat.core.puzzle import BLOCK, Black
from kakuro_sat.core.remarks import Doubt, Note
from kakuro_sat.formats.rows import squares
from kakuro_sat.formats.rows.cells import is_clue
from kakuro_sat.formats.rows.several import starts
from kakuro_sat.formats.shared.headers import names_format
from kakuro_sat.formats.shared.sheet import Format, Sheet
from kakuro_sat.formats.shared.text import Line


def read(lines: list[Line]) -> Sheet:
    sheet = squares.read(lines)
    has_blocks = any(BLOCK in row for row in sheet.grid)
    for r, row in enumerate(sheet.grid, 1):
        for c, square in enumerate(row, 1):
            if isinstance(square, Black) and square != BLOCK:
                cause = "a filled grid has no clues"
            elif square == 0 and has_blocks:
                cause = "a filled grid has a digit in every white cell"
            else:
                continue
            advice = "Mend it, or leave out --from."
            raise sheet.lines[r - 1].error(cause, cell=f"r{r}c{c}", command_advice=advice)
    sheet.filled = True
    return sheet


def _read_either(lines: list[Line]) -> Sheet:
    """Read a grid, and take it as a fill if it has digits, no clues and no empty cell."""
    sheet, spelled = squares.read_spelled(lines)
    if any(map(is_clue, spelled)):
        return sheet
    kinds, grid = set(spelled.values()), sheet.grid
    has_digits = not kinds <= {0, BLOCK}
    if not has_digits or names_format(lines):
        return sheet
    if 0 not in kinds:
        sheet.filled = True
    elif BLOCK not in kinds:
        # With no block token at all, what would be empty cells may be the blocks.
        empties = {field for field, square in spelled.items() if square == 0}
        is_edge_empty = not any(grid[0]) and not any(row[0] for row in grid)
        sheet.filled = "" in empties or is_edge_empty or empties <= squares.ZEROS
        if sheet.filled and (marks := empties - squares.ZEROS - {""}) and len(empties) > 1:
            line = next(line for line in sheet.lines if max(marks) in line.plain)
            text = f"there are no clues, so the '{max(marks)}' in {line} is read as a block"
            sheet.puzzle_remarks.append(Doubt(None, text, "Write X for each block."))
        elif empties <= squares.ZEROS and not is_edge_empty:
            text = "there are no clues, so each 0 is read as a block of a fill"
            sheet.puzzle_remarks.append(Note(None, text))
    if sheet.filled and min(len(grid), len(grid[0])) == 1:
        text = f"line {sheet.lines[0].number}: a single row or column of digits is read as a fill"
        advice = "If it is one, put X above it and to its left, as a clue edge."
        sheet.puzzle_remarks.append(Doubt(None, text, advice, "Or add --from filled."))
    return sheet


FORMAT: Format = Format("filled", read, starts=starts)
# What no format claims is a grid of down\across cells, or else a fill.
OR_CLUED: Format = FORMAT._replace(read=_read_either)
