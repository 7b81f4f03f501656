r"""Cells spelled `down\across`, as most formats of rows have them, and what their writers share.

Most fields mean the same in any grid, and `square_of` says what. Two depend on the other fields:

    X  3\ 4\        -  3\ 4\        -1 3- 4-
    \7 -  -         \7 .  .         -7 .  .

`-` is an empty cell on the left, where X is the block, and a block in the middle, where the dot is
the empty cell. `-1` is a block, unless clues have dashes and the corner is spelled otherwise.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import chain

from kakuro_sat.core.board import Cell
from kakuro_sat.core.puzzle import BLOCK, Black, Grid, Puzzle, Square, board_of
from kakuro_sat.core.words import listed, shorten
from kakuro_sat.formats.rows import several
from kakuro_sat.formats.rows.finding import read_table
from kakuro_sat.formats.rows.row import Row
from kakuro_sat.formats.sheet import Sheet, token
from kakuro_sat.formats.text import Line

# `X`, `##`, `*`, a filled square, `-`, `-1` or `...`
_BLOCK = re.compile(r"[xX]++|#++|\*++|[\u2588\u25a0]++|-1?|\.{3,}+")
_EMPTY = re.compile(r"|\.|_++")  # a blank, `.` or `__`
_DIGIT = re.compile(r"([0-9])(?:\.0)?")  # `7`, or `7.0` from a spreadsheet
# `17\4`, `17\`, `__\4`, `17:4`, `17/4` or `17,4`. Markdown and program source double the backslash.
_CLUE = re.compile(r"(?:([0-9]{1,4})|_*+) *+(?:\\\\?|[:/,]) *+(?:([0-9]{1,4})|_*+)")
_DASH_CLUE = re.compile(r"(?:([0-9]{1,2})|_*+)-(?:([0-9]{1,2})|_*+)")  # `17-4`, `17-`, `-4`
# A dash may stand for the sum that a clue lacks: `4\-`, `--\4`, `-\-`; or `4:-`, `-/4`.
_DASH_FOR_NO_SUM = re.compile(
    r"(?:([0-9]{1,4})|-{0,2}+) *+\\\\? *+(?:([0-9]{1,4})|-{0,2}+)"
    r"|(?:([0-9]{1,4})|-)[:/](?:([0-9]{1,4})|-)"
)
_DOWN_SUM_AND_DASH = re.compile("[0-9]+-[0-9_]*")  # `17-` and `17-4`, which no number could be
# What a spreadsheet makes of a clue: `3-Apr`, `Apr-3`, `3/4/2020` or `03:04:00`.
_DATE_OR_TIME = re.compile(r"\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d+([-/:.])\d+\1\d+")
_BARE_SUM = re.compile("[0-9]{1,4}")  # `17`, a clue that has lost its backslash
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
ZEROS = frozenset({"0", "0.0"})
_LONGEST_CELL = 40  # A longer field is no cell, and is kept out of the cache.


def square_of(field: str) -> Square | None:
    """What a field stands for, or None if it is no cell."""
    return _known_square(field) if len(field) <= _LONGEST_CELL else None


@lru_cache(maxsize=4096)
def _known_square(field: str) -> Square | None:
    if _EMPTY.fullmatch(field):
        return 0
    if _BLOCK.fullmatch(field):
        return BLOCK
    if digit := _DIGIT.fullmatch(field):
        return int(digit[1])
    if clue := _CLUE.fullmatch(field) or _DASH_CLUE.fullmatch(field):
        return Black(int(clue[1] or 0), int(clue[2] or 0))
    if clue := _DASH_FOR_NO_SUM.fullmatch(field):
        return Black(int(clue[1] or clue[3] or 0), int(clue[2] or clue[4] or 0))
    return None


def _is_cell(field: str) -> bool:
    return len(field) <= _LONGEST_CELL and _known_square(field) is not None


def starts(lines: list[Line]) -> list[int]:
    return several.starts(lines, _is_cell)


def read(lines: list[Line]) -> Sheet:
    return read_spelled(lines)[0]


def read_spelled(lines: list[Line]) -> tuple[Sheet, dict[str, Square]]:
    """The sheet, and the square that each of its fields stands for."""
    table = read_table(lines, _is_cell)
    rows = table.rows
    squares = _squares(rows)
    clued = has_sums(squares)
    if "-" in squares and _dash_is_empty(squares, rows, clued):
        squares["-"] = 0
    dashed = [field for field in squares if "-" in field]
    if not any(map(_DOWN_SUM_AND_DASH.fullmatch, dashed)):
        _refuse_negative_numbers(rows, dashed)
    elif "-1" in squares and rows[0].fields[0] != "-1":
        squares["-1"] = Black(across=1)
    if "" in squares and clued:
        _refuse_blank_edge(rows, squares)
    sheet = Sheet(
        grid=[list(map(squares.__getitem__, row.fields)) for row in rows],
        lines=[row.line for row in rows],
        warnings=table.warnings,
        puzzle_warnings=_stray_zeros(rows, squares),
        refusal=table.refusal,
    )
    return sheet, squares


def has_sums(squares: dict[str, Square]) -> bool:
    return any(isinstance(square, Black) and square != BLOCK for square in squares.values())


def _unknown(rows: list[Row], field: str) -> Exception:
    """The error for the first place that has this field, with a guess at what was meant."""
    r, row = next((r, row) for r, row in enumerate(rows, 1) if field in row.fields)
    advice = "Write X for a block, . for an empty cell, a digit, or down\\across."
    if _BARE_SUM.fullmatch(field):
        advice = f"For a clue, write {field}\\ (down) or \\{field} (across)."
    elif _DATE_OR_TIME.fullmatch(field):
        advice = "A spreadsheet takes 3/4, 3-4 and 3:4 for a date or a time. Write 3\\4."
    elif "?" in field:
        advice += " Leave out a sum that is not known, as in 17\\, or write X if neither is."
    elif _TWO_LETTERS.search(field):
        advice += " If this line is a comment, start it with # and a space."
    place = Cell(r, row.fields.index(field) + 1)
    return row.line.error(f"unknown token '{shorten(field, 30)}'", advice, place)


def _squares(rows: list[Row]) -> dict[str, Square]:
    """What each different field stands for. The first that is no cell is an error."""
    squares: dict[str, Square] = {}
    for field in dict.fromkeys(chain.from_iterable([row.fields for row in rows])):
        square = square_of(field)
        if square is None:
            raise _unknown(rows, field)
        squares[field] = square
    return squares


def _refuse_negative_numbers(rows: list[Row], fields: list[str]) -> None:
    """With no clue such as `8-` beside it, `-6` is somebody's code for a sum of either kind."""
    for field in fields:
        if field.startswith("-") and field[1:].isdigit() and field != "-1":
            raise _unknown(rows, field)


def _dash_is_empty(squares: dict[str, Square], rows: list[Row], clued: bool) -> bool:
    """`-` is an empty cell if nothing else is, and if blocks are spelled in another way."""
    others = [square for field, square in squares.items() if field != "-"]
    if 0 in others:
        return False
    return BLOCK in others or (clued and rows[0].fields[0] != "-")


def _refuse_blank_edge(rows: list[Row], squares: dict[str, Square]) -> None:
    """Where empty cells have a mark, a blank on the clue edge could be a block or a slip."""
    if not any(field and square == 0 for field, square in squares.items()):
        return
    for r, row in enumerate(rows, 1):
        on_edge = row.fields if r == 1 else row.fields[:1]
        if "" in on_edge:
            raise row.line.error(
                "a blank field on the clue edge, in a grid that marks its empty cells",
                "Write X if it is a block, or mark it as the other empty cells are marked.",
                Cell(r, row.fields.index("") + 1),
            )


def _stray_zeros(rows: list[Row], squares: dict[str, Square]) -> list[str]:
    """Where empty cells have another mark, a 0 may be meant as a digit or as a block."""
    if ZEROS.isdisjoint(squares):
        return []
    marks = {field for field, square in squares.items() if square == 0} - ZEROS
    if not any(isinstance(square, Black) for square in squares.values()):
        marks.discard("")  # in a fill with no X, blanks and zeros are both blocks
    if not marks:
        return []
    places = [
        Cell(r, c)
        for r, row in enumerate(rows, 1)
        for c, field in enumerate(row.fields, 1)
        if field in ZEROS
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
