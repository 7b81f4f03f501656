"""One reader for every grid of `down\\across` cells, and what their writers share."""

from __future__ import annotations

import re
from functools import lru_cache

from kakuro_sat.core.board import Cell
from kakuro_sat.core.puzzle import BLOCK, Black, Grid, Puzzle, Square, board_of
from kakuro_sat.core.words import shorten
from kakuro_sat.formats.fields import Row
from kakuro_sat.formats.notes import read_notes
from kakuro_sat.formats.sheet import Sheet
from kakuro_sat.formats.tabular import read_table
from kakuro_sat.formats.text import Line

_BLOCKS = re.compile(r"[xX#*\u2588\u25a0]|-1|\.{3,}+")
_EMPTIES = re.compile(r"|\.|_++")
_DIGIT = re.compile(r"([0-9])(?:\.0)?")
# Markdown and program source double the backslash.
_CLUE = re.compile(r"(?:([0-9]{1,4})|_*+) *+(?:\\\\?|[:/,]) *+(?:([0-9]{1,4})|_*+)")
_LONGEST_CELL = 40


def _square(field: str) -> Square | None:
    return _known_square(field) if len(field) <= _LONGEST_CELL else None


@lru_cache(maxsize=4096)
def _known_square(field: str) -> Square | None:
    if _EMPTIES.fullmatch(field):
        return 0
    if field == "-" or _BLOCKS.fullmatch(field):
        return BLOCK
    if digit := _DIGIT.fullmatch(field):
        return int(digit[1])
    if clue := _CLUE.fullmatch(field):
        return Black(int(clue[1] or 0), int(clue[2] or 0))
    return None


def _is_cell(field: str) -> bool:
    return _square(field) is not None


def read(lines: list[Line], *, may_be_filled: bool = False) -> Sheet:
    rows, notes = read_table(lines, _is_cell)
    squares = _squares(rows)
    clued = any(isinstance(square, Black) and square != BLOCK for square in squares.values())
    if "-" in squares and _dash_is_empty(squares, rows, clued):
        squares["-"] = 0
    sheet = Sheet([[squares[field] for field in row.fields] for row in rows], [])
    sheet.lines = [row.line for row in rows]
    named_format = read_notes(notes, sheet)
    if clued:
        _refuse_likely_misreads(rows, squares, sheet, lines)
    elif may_be_filled and not named_format:
        sheet.filled = _looks_filled(sheet.grid, squares)
    return sheet


def _squares(rows: list[Row]) -> dict[str, Square]:
    squares: dict[str, Square] = {}
    for r, row in enumerate(rows, 1):
        for c, field in enumerate(row.fields, 1):
            if field in squares:
                continue
            square = _square(field)
            if square is None:
                advice = "Write X for a block, . for an empty cell, a digit, or down\\across."
                if field.isascii() and field.isdigit() and len(field) < 5:
                    advice = f"For a clue, write {field}\\ (down) or \\{field} (across)."
                raise row.line.error(f"unknown token '{shorten(field, 30)}'", advice, Cell(r, c))
            squares[field] = square
    return squares


def _dash_is_empty(squares: dict[str, Square], rows: list[Row], clued: bool) -> bool:
    others = [square for field, square in squares.items() if field != "-"]
    if 0 in others:
        return False
    return BLOCK in others or (clued and rows[0].fields[0] != "-")


def _looks_filled(grid: list[list[Square]], squares: dict[str, Square]) -> bool:
    kinds = set(squares.values())
    if kinds <= {0, BLOCK}:
        return False
    if BLOCK in kinds or 0 not in kinds:
        return 0 not in kinds
    # With no block token at all, blank fields or a whole edge of "empty" cells are the blocks.
    return "" in squares or (not any(grid[0]) and not any(row[0] for row in grid))


def _refuse_likely_misreads(
    rows: list[Row], squares: dict[str, Square], sheet: Sheet, lines: list[Line]
) -> None:
    if any(field and square == 0 for field, square in squares.items()):
        for r, row in enumerate(rows, 1):
            if "" in (row.fields if r == 1 else row.fields[:1]):
                raise row.line.error(
                    "a blank field on the clue edge, in a grid that marks its empty cells",
                    "Write X if it is a block, or mark it as the other empty cells are marked.",
                    Cell(r, row.fields.index("") + 1),
                )
    top = sheet.grid[0]
    counting = top in (list(range(len(top))), list(range(1, len(top) + 1)))
    if counting and len(top) > 2 and rows[0].line == lines[0]:
        raise rows[0].line.error(
            "the first row looks like column numbers",
            "Remove it. If these are givens, put the number of rows and columns above them.",
        )


def token(square: Square, empty: str = ".") -> str:
    if isinstance(square, int):
        return str(square or empty)
    return "X" if square == BLOCK else f"{square.down or ''}\\{square.across or ''}"


def token_rows(grid: Grid, empty: str = ".") -> list[list[str]]:
    return [[token(square, empty) for square in row] for row in grid]


def size_line(puzzle: Puzzle, separator: str = " ") -> str:
    if puzzle.cols == 2 and not any(board_of(puzzle).sums):
        separator = "x"  # with no clue below them, two numbers could be the first row
    return f"{puzzle.rows}{separator}{puzzle.cols}"
