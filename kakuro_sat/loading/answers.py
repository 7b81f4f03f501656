"""Read a player's answer, or a setter's key, to a puzzle that is already known."""

from __future__ import annotations

import re
from typing import NamedTuple

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle
from kakuro_sat.formats import format_of
from kakuro_sat.formats.passages import Passage
from kakuro_sat.formats.reading import content_of, naming, sheet_of
from kakuro_sat.formats.sheet import Sheet, with_clue_edge
from kakuro_sat.loading.contents import only_passage
from kakuro_sat.system.files import PathName

_MARKS = re.compile(r"\[([0-9 ,]*)\]")  # `[129]` or `[1, 2, 9]`
_JSON = re.compile(r"\s*(\{|\[\s*(\[|$))")  # `{` or `[[`, whose brackets are no pencil marks


class Written(NamedTuple):
    """A cell with pencil marks is 0 in `rows`."""

    rows: Solution
    marks: dict[Cell, tuple[int, ...]]
    warnings: list[str]


def load_answer(source: PathName, puzzle: Puzzle) -> Solution:
    """Read a full or partial answer to `puzzle`: rows with None for black and 0 for empty."""
    return read_answer(source, puzzle).rows


def load_marks(source: PathName, puzzle: Puzzle) -> dict[Cell, tuple[int, ...]]:
    """Read the pencil marks of an answer, which are written as [129]."""
    return read_answer(source, puzzle).marks


def read_answer(source: PathName, puzzle: Puzzle) -> Written:
    with naming(source):
        passage = only_passage(content_of(source))
        if seen := passage.sighting:
            return Written(seen.entries, {}, list(map(str, seen.doubts)))
        lines = passage.lines
        if isinstance(lines, InputError):
            raise lines
        rows = [line for line in lines if line.has_content]
        marks = [found for line in rows for found in _MARKS.findall(line.plain)]
        if not marks or _JSON.match(rows[0].plain):
            return _read(passage, puzzle)

        def read_as(token: str) -> Written:
            plain = [line._replace(plain=_MARKS.sub(token, line.plain)) for line in lines]
            return _read(passage._replace(lines=plain), puzzle)

        # Read once as empty cells and once as digits, the marks show where they stand.
        written = read_as(".")
        cells = [
            Cell(r, c)
            for r, pair in enumerate(zip(written.rows, read_as("9").rows, strict=False), 1)
            for c, (empty, filled) in enumerate(zip(*pair, strict=False), 1)
            if empty != filled
        ]
        if len(cells) != len(marks):
            raise InputError(
                "some pencil marks are not in a cell of their own",
                advice="Write each cell's marks in place of its dot, as [129].",
            )
        digits = (tuple(sorted({int(d) for d in text if d.isdigit()})) for text in marks)
        return written._replace(marks=dict(zip(cells, digits, strict=True)))


def _read(passage: Passage, puzzle: Puzzle) -> Written:
    if isinstance(passage.lines, list) and (read := format_of(passage.lines).answer):
        if rows := read(passage.lines):
            return Written(rows, {}, [])
    sheet = sheet_of(passage)
    return Written(sheet.entries or _rows(sheet, puzzle), {}, sheet.warnings)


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
