"""From a path, a URL or text to a puzzle or an answer."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kakuro_sat.core.board import Solution, as_fill
from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.files import PathName, file_error
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle
from kakuro_sat.core.words import listed
from kakuro_sat.formats import FORMATS, family, filled, json_puzzle, puzzlink
from kakuro_sat.formats.notes import read_notes
from kakuro_sat.formats.sheet import Sheet, exchanged, refuse_stray_clues
from kakuro_sat.formats.text import MAX_BYTES, decode, lines_of

STDIN = "-"


def loads(
    text: str | bytes,
    format: str | None = None,
    *,
    digits: int | None = None,
    across_first: bool = False,
) -> Puzzle:
    """Read a puzzle from text. The format is detected unless it is named.

    `digits` overrides the text's own range, and `across_first` reads each clue as across\\down.
    """
    sheet = sheet_of(text, format)
    grid = exchanged(sheet.grid) if across_first else sheet.grid
    if sheet.filled:
        grid = filled.blocked(grid)
    if digits is None:
        digits = MAX_DIGITS if sheet.digits is None else sheet.digits
    try:
        refuse_stray_clues(grid, across_first)
        puzzle = Puzzle(tuple(map(tuple, grid)), digits, sheet.title, sheet.author, sheet.fill)
        return filled.puzzle_of_fill(puzzle) if sheet.filled else puzzle
    except InputError as error:
        if sheet.lines and (row := re.match(r"r(\d+)", error.cell)):
            error.line, error.text, _ = sheet.lines[int(row[1]) - 1]
        raise


def load(
    source: PathName,
    format: str | None = None,
    *,
    digits: int | None = None,
    across_first: bool = False,
) -> Puzzle:
    """Read a puzzle from a path, from standard input ("-"), or out of a puzz.link URL."""
    with naming(source):
        return loads(content_of(source), format, digits=digits, across_first=across_first)


def load_answer(source: PathName, puzzle: Puzzle) -> Solution:
    """Read a full or partial answer to `puzzle`: rows with None for black and 0 for empty."""
    with naming(source):
        text = content_of(source)
        lines = lines_of(text if isinstance(text, str) else decode(text))
        if json_puzzle.claims(lines) and "solution" in (data := json_puzzle.parse(lines)):
            return _rows_of_json(data["solution"])
        sheet = sheet_of(text)
    if sheet.entries:
        return sheet.entries
    grid = sheet.grid
    if (len(grid), len(grid[0])) == (puzzle.rows - 1, puzzle.cols - 1):
        grid = filled.with_clue_edge(grid)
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


def _rows_of_json(rows: object) -> Solution:
    if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        if all(type(digit) is int for digit in as_fill(rows)):
            return tuple(map(tuple, rows))
    raise InputError('"solution" must be a list of rows of digits, with null for a black cell')


def sheet_of(text: str | bytes, format: str | None = None) -> Sheet:
    if format is not None and format not in FORMATS:
        raise InputError(f"unknown format '{format}': choose {listed(FORMATS, 'or')}")
    lines = lines_of(text if isinstance(text, str) else decode(text))
    if format is None and json_puzzle.claims(lines):
        data = json_puzzle.parse(lines)
        if isinstance(data.get("grid"), str):  # one record of a .jsonl collection
            return sheet_of(data["grid"], "grid" if data["grid"].lstrip()[:1] == "{" else None)
        return json_puzzle.sheet_of(data)
    claimed = (name for name, entry in FORMATS.items() if entry.claims and entry.claims(lines))
    if not (format := format or next(claimed, None)):
        return family.read(lines, may_be_filled=True)
    sheet = FORMATS[format].read(lines)
    if sheet.lines:
        read_notes(lines, sheet)  # a digit range must not be ignored above any format
    return sheet


def is_url(source: PathName) -> bool:
    return isinstance(source, str) and puzzlink.url_in(source) is not None


def content_of(source: PathName) -> str | bytes:
    """What a source holds, read to no more than just past the limit."""
    if is_url(source):
        return os.fspath(source)
    try:
        if source == STDIN:
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        if os.path.isdir(source):
            advice = "Name one file in it. `verify`, `grade` and `book` take whole folders."
            raise InputError("this is a folder, not a puzzle", advice=advice)
        with open(source, "rb") as file:
            # Asking for the whole limit at once would allocate it for every small file.
            start = file.read(2**16)
            return start + file.read(MAX_BYTES + 1 - len(start)) if len(start) == 2**16 else start
    except FileNotFoundError:
        raise InputError("no such file", advice="Check the name and the folder.") from None
    except OSError as error:
        raise file_error("read", source, error) from error


def source_name(source: PathName) -> str:
    return "<stdin>" if source == STDIN else os.fspath(source)


@contextmanager
def naming(source: PathName) -> Iterator[None]:
    """Make input errors say which file they are about."""
    try:
        yield
    except InputError as error:
        error.source = error.source or ("URL" if is_url(source) else source_name(source))
        raise
