"""Cells spelled `down\\across`, as most formats of rows have them, and what their writers share."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from kakuro_sat.core.board import Cell
from kakuro_sat.core.puzzle import BLOCK, Black, Grid, Puzzle, Square, board_of
from kakuro_sat.core.words import listed, shorten
from kakuro_sat.formats.rows import several
from kakuro_sat.formats.rows.fields import Row
from kakuro_sat.formats.rows.finding import read_table
from kakuro_sat.formats.sheet import Sheet, token
from kakuro_sat.formats.text import Line

_BLOCKS = re.compile(r"[xX]++|#++|\*++|[\u2588\u25a0]++|-1?|\.{3,}+")
_EMPTIES = re.compile(r"|\.|_++")
_DIGIT = re.compile(r"([0-9])(?:\.0)?")
# Markdown and program source double the backslash.
_CLUE = re.compile(r"(?:([0-9]{1,4})|_*+) *+(?:\\\\?|[:/,]) *+(?:([0-9]{1,4})|_*+)")
_DASH_CLUE = re.compile(r"(?:([0-9]{1,2})|_*+)-(?:([0-9]{1,2})|_*+)")
# A dash may stand for the sum that a clue lacks: `4\-`, `-\4` and `-\-`.
_DASH_FOR_NO_SUM = re.compile(
    r"(?:([0-9]{1,4})|-{0,2}+) *+\\\\? *+(?:([0-9]{1,4})|-{0,2}+)"
    r"|(?:([0-9]{1,4})|-)[:/](?:([0-9]{1,4})|-)"
)
_OUR_CELL = re.compile(r"[X.1-9]|[0-9]{0,4}\\[0-9]{0,4}")
_LONGEST_CELL = 40


def square_of(field: str) -> Square | None:
    """What a field stands for, or None if it is no cell."""
    return _known_square(field) if len(field) <= _LONGEST_CELL else None


@lru_cache(maxsize=4096)
def _known_square(field: str) -> Square | None:
    if _EMPTIES.fullmatch(field):
        return 0
    if _BLOCKS.fullmatch(field):
        return BLOCK
    if digit := _DIGIT.fullmatch(field):
        return int(digit[1])
    if clue := _CLUE.fullmatch(field) or _DASH_CLUE.fullmatch(field):
        return Black(int(clue[1] or 0), int(clue[2] or 0))
    if clue := _DASH_FOR_NO_SUM.fullmatch(field):
        return Black(int(clue[1] or clue[3] or 0), int(clue[2] or clue[4] or 0))
    return None


def _is_cell(field: str) -> bool:
    return square_of(field) is not None


def _as_we_write_it(lines: list[Line]) -> list[Row] | None:
    """A shortcut for text that is just a size line and the rows that it promises."""
    size = lines[0].plain.split()
    if len(size) != 2 or size[0] != str(len(lines) - 1) or len(lines) < 3 or size[1] in ("1", "2"):
        return None
    rows = [Row(line, line.plain.split()) for line in lines[1:]]
    if {len(row.fields) for row in rows} != {len(rows[0].fields)} or size[1] != str(
        len(rows[0].fields)
    ):
        return None
    fields = set().union(*[row.fields for row in rows])
    return rows if "X" in fields and all(map(_OUR_CELL.fullmatch, fields)) else None


def starts(lines: list[Line]) -> list[int]:
    return several.starts(lines, _is_cell)


def read(lines: list[Line]) -> Sheet:
    return read_spelled(lines)[0]


def read_spelled(lines: list[Line]) -> tuple[Sheet, dict[str, Square]]:
    """The sheet, and the square that each of its fields stands for."""
    sheet = Sheet([], [])
    if rows := _as_we_write_it(lines):
        squares: dict[str, Any] = {
            f: _known_square(f) for f in set().union(*[row.fields for row in rows])
        }
        sheet.grid = [list(map(squares.__getitem__, row.fields)) for row in rows]
        sheet.lines = lines[1:]
        return sheet, squares
    table = read_table(lines, _is_cell)
    rows, sheet.warnings, sheet.refusal = table.rows, table.warnings, table.refusal
    squares = _squares(rows)
    clued = any(isinstance(square, Black) and square != BLOCK for square in squares.values())
    if "-" in squares and _dash_is_empty(squares, rows, clued):
        squares["-"] = 0
    if any(re.fullmatch("[0-9]+-[0-9_]*", field) for field in squares):
        if "-1" in squares and rows[0].fields[0] != "-1":
            squares["-1"] = Black(across=1)
    else:
        _refuse_negative_numbers(rows, squares)
    sheet.grid = [list(map(squares.__getitem__, row.fields)) for row in rows]
    sheet.lines = [row.line for row in rows]
    if clued and "" in squares:
        _refuse_blank_edge(rows, squares)
    sheet.doubts += _stray_zeros(rows, squares)
    return sheet, squares


def _unknown(rows: list[Row], field: str) -> Exception:
    r, row = next((r, row) for r, row in enumerate(rows, 1) if field in row.fields)
    advice = "Write X for a block, . for an empty cell, a digit, or down\\across."
    if field.isascii() and field.isdigit() and len(field) < 5:
        advice = f"For a clue, write {field}\\ (down) or \\{field} (across)."
    elif re.fullmatch(r"\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d+([-/:.])\d+\1\d+", field):
        advice = "A spreadsheet takes 3/4, 3-4 and 3:4 for a date or a time. Write 3\\4."
    elif "?" in field:
        advice += " Leave out a sum that is not known, as in 17\\, or write X if neither is."
    elif re.search(r"[^\W\d_]{2}", field):
        advice += " If this line is a comment, start it with # and a space."
    place = Cell(r, row.fields.index(field) + 1)
    return row.line.error(f"unknown token '{shorten(field, 30)}'", advice, place)


def _squares(rows: list[Row]) -> dict[str, Square]:
    squares: dict[str, Square] = {}
    for field in dict.fromkeys([field for row in rows for field in row.fields]):
        square = square_of(field)
        if square is None:
            raise _unknown(rows, field)
        squares[field] = square
    return squares


def _refuse_negative_numbers(rows: list[Row], squares: dict[str, Square]) -> None:
    """With no clue such as `8-` beside it, `-6` is somebody's code for a sum of either kind."""
    for field in squares:
        if field[:1] == "-" and field[1:].isdigit() and field != "-1":
            raise _unknown(rows, field)


def _dash_is_empty(squares: dict[str, Square], rows: list[Row], clued: bool) -> bool:
    others = [square for field, square in squares.items() if field != "-"]
    if 0 in others:
        return False
    return BLOCK in others or (clued and rows[0].fields[0] != "-")


def _refuse_blank_edge(rows: list[Row], squares: dict[str, Square]) -> None:
    if any(field and square == 0 for field, square in squares.items()):
        for r, row in enumerate(rows, 1):
            if "" in (row.fields if r == 1 else row.fields[:1]):
                raise row.line.error(
                    "a blank field on the clue edge, in a grid that marks its empty cells",
                    "Write X if it is a block, or mark it as the other empty cells are marked.",
                    Cell(r, row.fields.index("") + 1),
                )


def _stray_zeros(rows: list[Row], squares: dict[str, Square]) -> list[str]:
    """Where empty cells have another mark, a 0 may be meant as a digit or as a block."""
    zeros = {"0", "0.0"}
    marks = {field for field, square in squares.items() if square == 0} - zeros
    if not any(isinstance(square, Black) for square in squares.values()):
        marks.discard("")  # in a fill with no X, blanks and zeros are both blocks
    if not marks or zeros.isdisjoint(squares):
        return []
    places = [
        Cell(r, c)
        for r, row in enumerate(rows, 1)
        for c, field in enumerate(row.fields, 1)
        if field in zeros
    ]
    usual = f"'{max(marks)}'" if max(marks) else "blank"
    return [
        f"the 0 in {listed(places, most=3)} is read as an empty cell, though other empty cells "
        f"are {usual}. A Kakuro has no digit 0: write another digit, or X for a block."
    ]


def token_rows(grid: Grid, empty: str = ".") -> list[list[str]]:
    return [[token(square, empty) for square in row] for row in grid]


def size_line(puzzle: Puzzle, separator: str = " ") -> str:
    if puzzle.cols == 2 and not any(board_of(puzzle).sums):
        separator = "x"  # with no clue below them, two numbers could be the first row
    return f"{puzzle.rows}{separator}{puzzle.cols}"
