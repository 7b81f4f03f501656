r"""Cells spelled `down\across`, as most formats of rows have them, and what their writers share.

Most fields mean the same in any grid, and `square_of` says what. Two depend on the other fields:

    X  3\ 4\        -  3\ 4\        -1 3- 4-
    \7 -  -         \7 .  .         -7 .  .

`-` is an empty cell on the left, where X is the block, and a block in the middle, where the dot is
the empty cell. `-1` is a block, unless clues have dashes and the corner is spelled otherwise.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import chain

from kakuro_sat.core.board import Cell
from kakuro_sat.core.digits import TOTAL
from kakuro_sat.core.puzzle import BLOCK, Black, Grid, Puzzle, Square, board_of
from kakuro_sat.core.remarks import Doubt, Remark
from kakuro_sat.core.words import listed, shorten
from kakuro_sat.formats.rows import several
from kakuro_sat.formats.rows.fields import is_rule
from kakuro_sat.formats.rows.finding import read_table
from kakuro_sat.formats.rows.row import PENCIL_MARKS, WORD, Row, has_clue
from kakuro_sat.formats.shared.sheet import Sheet, token
from kakuro_sat.formats.shared.slips import MOST_OF_A_KIND
from kakuro_sat.formats.shared.text import Line

# `X`, `##`, `*`, a filled square, `-`, `-1` or `...`
_BLOCK = re.compile(r"[xX]++|#++|\*++|[\u2588\u25a0]++|-1?|\.{3,}+")
_EMPTY = re.compile(r"|\.|_++")  # a blank, `.` or `__`
_DIGIT = re.compile(r"([0-9])(?:\.0)?")  # `7`, or `7.0` from a spreadsheet
# `17\4`, `17\`, `__\4`, `17:4`, `17/4` or `17,4`. Markdown and program source double the backslash.
_CLUE = re.compile(r"(?:([0-9]{1,4})|_*+) *+(?:\\\\?|[:/,]) *+(?:([0-9]{1,4})|_*+)")
_DASH_CLUE = re.compile(r"(?:([0-9]{1,2})|_*+)-(?:([0-9]{1,2})|_*+)")  # `17-4`, `17-`, `-4`
# A block's mark may stand for the sum that a clue lacks: `4\-`, `**\4`, `x\x`; or `4:-`, `X/4`.
_SUM_OR_MARK = r"(?:([0-9]{1,4})|[-xX*#]{1,2}+)"
_MARK_FOR_NO_SUM = re.compile(
    rf"{_SUM_OR_MARK}? *+\\\\? *+{_SUM_OR_MARK}?|{_SUM_OR_MARK}[:/]{_SUM_OR_MARK}"
)
_DOWN_SUM_AND_DASH = re.compile("[0-9]+-[0-9_]*")  # `17-` and `17-4`, which no number could be
# What a spreadsheet makes of a clue: `3-Apr`, `Apr-3`, `3/4/2020` or `03:04:00`.
_DATE_OR_TIME = re.compile(r"\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d+([-/:.])\d+\1\d+")
_BARE_SUM = re.compile("[0-9]{1,4}")  # `17`, a clue that has lost its backslash
ZEROS = frozenset({"0", "0.0"})
_FEWEST_IN_A_ROW = 3  # Two numbers may be a size.
_LONGEST_CELL = 40  # A longer field is no cell, and is kept out of the cache.


def square_of(field: str) -> Square | None:
    """What a field stands for, or None if it is no cell."""
    return _known_square(field) if len(field) <= _LONGEST_CELL else None


@lru_cache(maxsize=4096)
def _known_square(field: str) -> Square | None:
    if _EMPTY.fullmatch(field) or PENCIL_MARKS.fullmatch(field):
        return 0
    if _BLOCK.fullmatch(field):
        return BLOCK
    if digit := _DIGIT.fullmatch(field):
        return int(digit[1])
    if clue := _CLUE.fullmatch(field) or _DASH_CLUE.fullmatch(field):
        return Black(int(clue[1] or 0), int(clue[2] or 0))
    if clue := _MARK_FOR_NO_SUM.fullmatch(field):
        return Black(int(clue[1] or clue[3] or 0), int(clue[2] or clue[4] or 0))
    return None


def _is_cell(field: str) -> bool:
    return len(field) <= _LONGEST_CELL and _known_square(field) is not None


def is_like_cells(line: Line) -> bool:
    """Whether a line, seen apart from any grid, is a few cells and nothing else."""
    fields = re.findall(r"[^\s|,;]+", line.plain)
    if len(fields) < _FEWEST_IN_A_ROW and not has_clue(fields, _is_cell):
        return False
    return len(fields) > 1 and all(map(_is_cell, fields)) and not is_rule(line.plain)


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
    if clued and all(isinstance(square, Black) for square in squares.values()):
        # With no white cell at all, a block that is spelled unlike the corner is the empty cell.
        unlike = [f for f, square in squares.items() if square == BLOCK and f != rows[0].fields[0]]
        if len(unlike) == 1:
            squares[unlike[0]] = 0
    if any(field.startswith("\\") for field in squares):
        _refuse_rows_commented_out(rows)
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
        remarks=table.remarks,
        puzzle_remarks=_stray_zeros(rows, squares),
        refusal=table.refusal,
    )
    if marks := set(filter(PENCIL_MARKS.fullmatch, squares)):
        sheet.marks = _cells_with(marks, rows)
    return sheet, squares


def _cells_with(fields: Collection[str], rows: list[Row]) -> dict[Cell, str]:
    """The cells that are written as one of these fields, in reading order."""
    return {
        Cell(r, c): field
        for r, row in enumerate(rows, 1)
        for c, field in enumerate(row.fields, 1)
        if field in fields
    }


def has_sums(squares: dict[str, Square]) -> bool:
    return any(isinstance(square, Black) and square != BLOCK for square in squares.values())


def _unknown(rows: list[Row], field: str) -> Exception:
    """The error for the first place that has this field, with a guess at what was meant."""
    r, row = next((r, row) for r, row in enumerate(rows, 1) if field in row.fields)
    advice = "Write X for a block, . for an empty cell, a digit, or down\\across."
    if _BARE_SUM.fullmatch(field) and (clues := _with_backslash(field)):
        advice = f"For a clue, write {listed(clues, 'or')}."
    elif _DATE_OR_TIME.fullmatch(field):
        advice = "A spreadsheet takes 3/4, 3-4 and 3:4 for a date or a time. Write 3\\4."
    elif "?" in field:
        advice += " Leave out a sum that is not known, as in 17\\, or write X if neither is."
    elif WORD.search(field):
        advice += " If this line is a comment, start it with # and a space."
    place = Cell(r, row.fields.index(field) + 1)
    return row.line.error(f"unknown token '{shorten(field, 30)}'", advice, place)


def _with_backslash(number: str) -> list[str]:
    """The clues that this would be if it had lost its backslash, with sums that a run can have."""
    if int(number) <= TOTAL[-1]:
        return [f"{number}\\ (down)", f"\\{number} (across)"]
    halves = [(number[:at], number[at:]) for at in range(1, len(number)) if number[at] != "0"]
    return ["\\".join(sums) for sums in halves if all(0 < int(one) <= TOTAL[-1] for one in sums)]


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


def _refuse_rows_commented_out(rows: list[Row]) -> None:
    r"""Where other clues have no mark for an absent sum, `#\3` may be `\3` in a comment."""
    for row in rows:
        if row.fields[0].startswith("#\\"):
            raise _unknown(rows, row.fields[0])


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


def _stray_zeros(rows: list[Row], squares: dict[str, Square]) -> list[Remark]:
    """Where empty cells have another mark, a 0 may be meant as a digit or as a block."""
    if ZEROS.isdisjoint(squares):
        return []
    marks = {field for field, square in squares.items() if square == 0} - ZEROS
    if not any(isinstance(square, Black) for square in squares.values()):
        marks.discard("")  # in a fill with no X, blanks and zeros are both blocks
    if not marks:
        return []
    places = list(_cells_with(ZEROS, rows))
    usual = f"'{max(marks)}'" if max(marks) else "blank"
    text = f"the 0 is read as an empty cell, though other empty cells are {usual}"
    advice = "Write it as they are or, if it is not empty, write X or a digit from 1 up."
    return [Doubt(place, text, advice) for place in places[:MOST_OF_A_KIND]]


def token_rows(grid: Grid, empty: str = ".") -> list[list[str]]:
    return [[token(square, empty) for square in row] for row in grid]


def size_line(puzzle: Puzzle, separator: str = " ") -> str:
    if puzzle.cols == 2 and not any(board_of(puzzle).sums):
        separator = "x"  # with no clue below them, two numbers could be the first row
    return f"{puzzle.rows}{separator}{puzzle.cols}"
