"""`commas`, CodinGame's output: cells between commas, with no header and no padding."""

from __future__ import annotations

import re

from kakuro_sat.core.puzzle import Grid, Puzzle
from kakuro_sat.formats.rows import cells
from kakuro_sat.formats.shared.headers import header_lines
from kakuro_sat.formats.shared.sheet import Format


def bare(grid: Grid) -> str:
    """The cells and nothing else."""
    return "".join(",".join(row) + "\n" for row in cells.token_rows(grid))


def write(puzzle: Puzzle, exact: bool) -> str:
    lines = [_one_field(header) for header in header_lines(puzzle, "commas", exact)]
    edge = [*puzzle.grid[0], *[row[0] for row in puzzle.grid]]
    if any(isinstance(square, int) and square for square in edge):
        # Digits along an edge could pass for a size line or for labels.
        lines.append(cells.size_line(puzzle, ","))
    return "".join(line + "\n" for line in lines) + bare(puzzle.grid)


def _one_field(header: str) -> str:
    # Unquoted, a title's second half would be a cell of its own, and could be a formula.
    return '"' + header.replace('"', '""') + '"' if re.search('[,;"]', header) else header


FORMAT = Format("commas", cells.read, write=write, starts=cells.starts, suffix=".csv")
