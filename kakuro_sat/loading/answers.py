"""Read a player's answer, or a setter's key, to a puzzle that is already known."""

import re
from typing import NamedTuple

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle
from kakuro_sat.core.remarks import Remark
from kakuro_sat.formats import format_of
from kakuro_sat.formats.shared.sheet import Sheet, with_clue_edge
from kakuro_sat.formats.shared.text import Line
from kakuro_sat.loading.contents import only_passage
from kakuro_sat.reading.puzzles import sheet_of
from kakuro_sat.reading.sources import content_of, naming
from kakuro_sat.system.files import PathName

_SPACED_MARKS = re.compile(r"\[[0-9 ,]*\]")


class Written(NamedTuple):
    """An answer as it is written. A cell with pencil marks is 0 in `rows`."""

    rows: Solution
    marks: dict[Cell, tuple[int, ...]]
    remarks: list[Remark]


def load_answer(source: PathName, puzzle: Puzzle) -> Solution:
    """Read a full or partial answer to `puzzle`: rows with None for black and 0 for empty."""
    return read_answer(source, puzzle).rows


def load_marks(source: PathName, puzzle: Puzzle) -> dict[Cell, tuple[int, ...]]:
    """Read the pencil marks of an answer, which are written as [129]."""
    return read_answer(source, puzzle).marks


def read_answer(source: PathName, puzzle: Puzzle) -> Written:
    with naming(source):
        passage = only_passage(content_of(source))
        if seen := passage.scanned:
            return Written(seen.entries, {}, list(seen.uncertain))
        lines = passage.lines
        if (read := format_of(lines).answer) and (rows := read(lines)):
            return Written(rows, {}, [])
        sheet = sheet_of(passage._replace(lines=list(map(_with_marks_closed_up, lines))))
        rows = sheet.entries or _rows(sheet, puzzle)
        # The rows may have gained a clue edge, or lost a first line.
        down, right = len(rows) - len(sheet.grid), len(rows[0]) - len(sheet.grid[0])
        marks = {
            Cell(cell.row + down, cell.col + right): tuple(sorted(map(int, set(text[1:-1]))))
            for cell, text in sheet.marks.items()
        }
        return Written(rows, marks, sheet.remarks)


def _with_marks_closed_up(line: Line) -> Line:
    """The line with `[1, 2, 9]` as `[129]`, so that no separator stands within a cell."""
    plain = _SPACED_MARKS.sub(lambda marks: re.sub("[ ,]", "", marks[0]), line.plain)
    return line._replace(plain=plain)


def _rows(sheet: Sheet, puzzle: Puzzle) -> Solution:
    grid = sheet.grid
    lacks_edge = len(grid[0]) == puzzle.cols - 1
    expected_rows = puzzle.rows - 1 if lacks_edge else puzzle.rows
    if sheet.refusal and len(grid) == expected_rows + 1:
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
