"""`grid`, the native format, and CodinGame's `table` and `commas`. They share one reader."""

import re

from kakuro_sat.core.puzzle import Black, Grid, Puzzle, board_of
from kakuro_sat.formats.rows.several import starts
from kakuro_sat.formats.rows.squares import read
from kakuro_sat.formats.shared.headers import header_lines
from kakuro_sat.formats.shared.sheet import Format, token


def _write_grid(puzzle: Puzzle, exact: bool) -> str:
    """Write a size line, then cells with spaces between."""
    rows = [" ".join(map(token, row)) for row in puzzle.grid]
    return "\n".join([*header_lines(puzzle, "grid", exact), _size_line(puzzle), *rows]) + "\n"


def _write_table(puzzle: Puzzle, exact: bool) -> str:
    """Write a size line, then padded cells between pipes."""
    # Among digits with no black cell, a blank would be read back as the block of a fill.
    has_black = any(isinstance(square, Black) for row in puzzle.grid for square in row)
    tokens = [[token(square, "" if has_black else ".") for square in row] for row in puzzle.grid]
    width = max(len(one) for row in tokens for one in row)
    rows = ["| " + " | ".join(one.center(width) for one in row) + " |" for row in tokens]
    return "\n".join([*header_lines(puzzle, "table", exact), _size_line(puzzle), *rows]) + "\n"


def _write_commas(puzzle: Puzzle, exact: bool) -> str:
    """Write cells between commas, with a size line only where it is needed."""
    lines = [_one_field(header) for header in header_lines(puzzle, "commas", exact)]
    edge = [*puzzle.grid[0], *[row[0] for row in puzzle.grid]]
    if any(isinstance(square, int) and square for square in edge):
        # Digits along an edge could pass for a size line or for labels.
        lines.append(_size_line(puzzle, ","))
    return "".join(line + "\n" for line in lines) + bare_commas(puzzle.grid)


def bare_commas(grid: Grid) -> str:
    """The cells between commas, and nothing else."""
    return "".join(",".join(map(token, row)) + "\n" for row in grid)


def _one_field(header: str) -> str:
    # Unquoted, a title's second half would be a cell of its own, and could be a formula.
    return '"' + header.replace('"', '""') + '"' if re.search('[,;"]', header) else header


def _size_line(puzzle: Puzzle, separator: str = " ") -> str:
    if puzzle.cols == 2 and not any(board_of(puzzle).sums):
        separator = "x"  # with no clue below them, two numbers could be the first row
    return f"{puzzle.rows}{separator}{puzzle.cols}"


GRID: Format = Format("grid", read, write=_write_grid, starts=starts)
TABLE: Format = Format("table", read, write=_write_table, starts=starts)
COMMAS: Format = Format("commas", read, write=_write_commas, starts=starts, suffix=".csv")
