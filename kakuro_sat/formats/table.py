"""`table`, CodinGame's input: a size line, then padded cells between pipes."""

from __future__ import annotations

from kakuro_sat.core.puzzle import Black, Puzzle
from kakuro_sat.formats.rows import cells
from kakuro_sat.formats.shared.headers import header_lines
from kakuro_sat.formats.shared.sheet import Format


def write(puzzle: Puzzle, exact: bool) -> str:
    # Among digits with no black cell, a blank would be read back as the block of a fill.
    has_black = any(isinstance(square, Black) for row in puzzle.grid for square in row)
    tokens = cells.token_rows(puzzle.grid, empty="" if has_black else ".")
    width = max(len(token) for row in tokens for token in row)
    rows = ["| " + " | ".join(token.center(width) for token in row) + " |" for row in tokens]
    lines = [*header_lines(puzzle, "table", exact), cells.size_line(puzzle), *rows]
    return "\n".join(lines) + "\n"


FORMAT = Format("table", cells.read, write=write, starts=cells.starts)
