"""`commas`, CodinGame's output: cells between commas, with no header and no padding."""

from __future__ import annotations

import re

from kakuro_sat.core.puzzle import Black, Grid, Puzzle
from kakuro_sat.formats import family
from kakuro_sat.formats.notes import note_lines
from kakuro_sat.formats.sheet import Format


def bare(grid: Grid) -> str:
    """The cells and nothing else."""
    return "".join(",".join(row) + "\n" for row in family.token_rows(grid))


def write(puzzle: Puzzle) -> str:
    lines = [_one_field(note) for note in note_lines(puzzle, "commas")]
    if not any(isinstance(square, Black) for square in puzzle.grid[0]) and any(puzzle.grid[0]):
        # A first row of digits could pass for a size line or for column numbers.
        lines.append(family.size_line(puzzle, ","))
    return "".join(line + "\n" for line in lines) + bare(puzzle.grid)


def _one_field(note: str) -> str:
    # Unquoted, a title's second half would be a cell of its own, and could be a formula.
    return '"' + note.replace('"', '""') + '"' if re.search('[,;"]', note) else note


FORMAT = Format("commas", family.read, write=write, suffix=".csv")
