r"""Turn the fields of a table into squares.

Most fields mean the same in any grid, and `cells.py` says what. Two depend on the other fields:

    X  3\ 4\        -  3\ 4\        -1 3- 4-
    \7 -  -         \7 .  .         -7 .  .

`-` is an empty cell on the left, where X is the block, and a block in the middle, where the dot is
the empty cell. `-1` is a block, unless clues have dashes and the corner is spelled otherwise.
"""

import re
from collections.abc import Collection
from itertools import chain

from kakuro_sat.core.board import Cell
from kakuro_sat.core.digits import TOTAL
from kakuro_sat.core.puzzle import BLOCK, Black, Square
from kakuro_sat.core.remarks import Doubt, Remark
from kakuro_sat.core.words import listed
from kakuro_sat.formats.rows.cells import PENCIL_MARKS, WORD, Row, is_clue, square_of
from kakuro_sat.formats.rows.finding import read_table
from kakuro_sat.formats.shared.sheet import Sheet
from kakuro_sat.formats.shared.slips import MOST_OF_A_KIND
from kakuro_sat.formats.shared.text import Line

_DOWN_SUM_AND_DASH = re.compile("[0-9]+-[0-9_]*")  # `17-` and `17-4`, which no number could be
_NEGATIVE = re.compile("-(?!1$)[0-9]+")  # but for the block `-1`
# What a spreadsheet makes of a clue: `3-Apr`, `Apr-3`, `3/4/2020` or `03:04:00`.
_DATE_OR_TIME = re.compile(r"\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d+([-/:.])\d+\1\d+")
_BARE_SUM = re.compile("[0-9]{1,4}")  # `17`, a clue that has lost its backslash
ZEROS = frozenset({"0", "0.0"})


def read(lines: list[Line]) -> Sheet:
    return read_spelled(lines)[0]


def read_spelled(lines: list[Line]) -> tuple[Sheet, dict[str, Square]]:
    """Read the sheet, and say which square each of its fields stands for."""
    table = read_table(lines)
    rows = table.rows
    squares = _squares(rows)
    _settle_dashes(squares, rows)
    if any(map(is_clue, squares)):
        if all(isinstance(square, Black) for square in squares.values()):
            # With no white cell at all, a block that is spelled unlike the corner is an empty cell.
            unlike = [f for f in squares if squares[f] == BLOCK and f != rows[0].fields[0]]
            if len(unlike) == 1:
                squares[unlike[0]] = 0
        if "" in squares:
            _refuse_blank_edge(rows, squares)
    for row in rows:
        # Where other clues have no mark for an absent sum, `#\3` may be `\3` in a comment.
        if row.fields[0].startswith("#\\") and any(field.startswith("\\") for field in squares):
            raise _unknown(rows, row.fields[0])
    sheet = table.as_sheet([list(map(squares.__getitem__, row.fields)) for row in rows])
    sheet.puzzle_remarks = _stray_zeros(rows, squares)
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
    return row.line.unknown(field, advice, Cell(r, row.fields.index(field) + 1))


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


def _settle_dashes(squares: dict[str, Square], rows: list[Row]) -> None:
    """Decide what `-` and `-1` stand for in this grid."""
    dashed = [field for field in squares if "-" in field]
    corner = rows[0].fields[0]
    if "-" in dashed:
        # It is an empty cell if nothing else is, and if blocks are spelled in another way.
        others = [square for field, square in squares.items() if field != "-"]
        if 0 not in others and (BLOCK in others or (corner != "-" and any(map(is_clue, squares)))):
            squares["-"] = 0
    if any(map(_DOWN_SUM_AND_DASH.fullmatch, dashed)):
        if "-1" in dashed and corner != "-1":
            squares["-1"] = Black(across=1)
    elif negative := next(filter(_NEGATIVE.fullmatch, dashed), None):
        # With no clue such as `8-` beside it, `-6` is somebody's code for a sum of either kind.
        raise _unknown(rows, negative)


def _refuse_blank_edge(rows: list[Row], squares: dict[str, Square]) -> None:
    """Refuse a blank on the clue edge if empty cells have a mark. It may be a block or a slip."""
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
    """Doubt each 0 if empty cells have another mark. It may be meant as a digit or a block."""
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
