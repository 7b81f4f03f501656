"""`grid`, the native format: a size line, then cells with spaces between."""

from __future__ import annotations

from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.formats.rows import cells
from kakuro_sat.formats.shared.headers import header_lines
from kakuro_sat.formats.shared.sheet import Format


def write(puzzle: Puzzle, exact: bool) -> str:
    rows = [" ".join(row) for row in cells.token_rows(puzzle.grid)]
    lines = [*header_lines(puzzle, "grid", exact), cells.size_line(puzzle), *rows]
    return "\n".join(lines) + "\n"


FORMAT = Format("grid", cells.read, write=write, starts=cells.starts)
