"""`table`, CodinGame's input: a size line, then padded cells between pipes."""

from __future__ import annotations

from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.formats.notes import note_lines
from kakuro_sat.formats.rows import cells
from kakuro_sat.formats.sheet import Format


def write(puzzle: Puzzle) -> str:
    tokens = cells.token_rows(puzzle.grid, empty="")
    width = max(len(token) for row in tokens for token in row)
    rows = ["| " + " | ".join(token.center(width) for token in row) + " |" for row in tokens]
    lines = [*note_lines(puzzle, "table"), cells.size_line(puzzle), *rows]
    return "\n".join(lines) + "\n"


FORMAT = Format("table", cells.read, write=write, starts=cells.starts)
