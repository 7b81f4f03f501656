"""Read a player's answer, or a setter's key, to a puzzle that is already known."""

from __future__ import annotations

from kakuro_sat.core.board import Solution
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle
from kakuro_sat.formats import format_of
from kakuro_sat.formats.reading import content_of, naming, only_passage, sheet_of
from kakuro_sat.formats.sheet import Sheet, with_clue_edge
from kakuro_sat.system.files import PathName


def load_answer(source: PathName, puzzle: Puzzle) -> Solution:
    """Read a full or partial answer to `puzzle`: rows with None for black and 0 for empty."""
    return read_answer(source, puzzle)[0]


def read_answer(source: PathName, puzzle: Puzzle) -> tuple[Solution, list[str]]:
    """The answer, and warnings about its reading."""
    with naming(source):
        passage = only_passage(content_of(source))
        if isinstance(passage.lines, list) and (read := format_of(passage.lines).answer):
            if rows := read(passage.lines):
                return rows, []
        sheet = sheet_of(passage)
    return sheet.entries or _rows(sheet, puzzle), sheet.warnings


def _rows(sheet: Sheet, puzzle: Puzzle) -> Solution:
    grid = sheet.grid
    edgeless = len(grid[0]) == puzzle.cols - 1
    if sheet.refusal and len(grid) == puzzle.rows - edgeless + 1:
        grid = grid[1:]  # the doubtful first line was no row after all
    if (len(grid), len(grid[0])) == (puzzle.rows - 1, puzzle.cols - 1):
        grid = with_clue_edge(grid)
    if sheet.filled and (len(grid), len(grid[0])) == (puzzle.rows, puzzle.cols):
        # A blank may stand for a block as well as for an empty cell. The puzzle says which.
        grid = [
            [
                square or (BLOCK if isinstance(own, Black) else 0)
                for square, own in zip(*rows, strict=True)
            ]
            for rows in zip(grid, puzzle.grid, strict=True)
        ]
    return tuple(tuple(s if isinstance(s, int) else None for s in row) for row in grid)
