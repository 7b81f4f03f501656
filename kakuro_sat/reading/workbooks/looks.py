"""What a sheet holds and how it shows it, in the same terms for every kind of workbook."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.remarks import Remark

Colour = tuple[int, int, int]  # red, green and blue, each from 0 to 255
Place = tuple[int, int]  # a row and a column of the sheet, counted from 0
PAPER: Colour = (255, 255, 255)  # a cell with no fill
INK: Colour = (0, 0, 0)
MOST_ROWS = 9_999
MOST_COLUMNS = 702  # column ZZ
MOST_CELLS = 1_000_000  # in the rectangle around a sheet's values: four of the largest grid
_ALIKE = 48  # two colours that pass for one are no further apart. It is set by eye.

COLOURED_OUT = "has the colour of its background"
NO_VALUE = "a formula with no value"


class Area(NamedTuple):
    rows: range
    columns: range

    @classmethod
    def around(cls, places: list[Place]) -> Area:
        rows = [row for row, _ in places]
        columns = [column for _, column in places]
        return cls(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))

    def places(self) -> list[Place]:
        return [(row, column) for row in self.rows for column in self.columns]

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def holds(self, place: Place) -> bool:
        return place[0] in self.rows and place[1] in self.columns

    def __str__(self) -> str:
        first, last = (self.rows[0], self.columns[0]), (self.rows[-1], self.columns[-1])
        return f"{cell_name(first)}:{cell_name(last)}"


@dataclass
class Look:
    """One sheet's values and styles.

    A style may cover a whole row or column, so the last row and the last column of `fills` stand
    for all those beyond them. Rows that are alike share one list.

    `unseen` has the cells whose value may be out of sight. A value may be shown in several ways, as
    each part of a rich text is, or under each conditional format. For each way there is the reason
    why it cannot be seen, or "" if it can.
    """

    values: dict[Place, object] = field(default_factory=dict)
    is_hidden: bool = False  # the whole sheet
    has_styles: bool = True  # or else only the values could be read
    unseen: dict[Place, set[str]] = field(default_factory=dict)
    crossed: set[Place] = field(default_factory=set)  # the cells with a diagonal border
    fills: list[list[Colour]] = field(default_factory=lambda: [[PAPER]])
    faults: dict[Place, str] = field(default_factory=dict)  # what a cell has in place of a value
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    conditional: list[Area] = field(default_factory=list)  # where a rule may change the fill

    def fill(self, place: Place) -> Colour:
        row = self.fills[min(place[0], len(self.fills) - 1)]
        return row[min(place[1], len(row) - 1)]

    def painted(self) -> list[Place]:
        """The cells whose fill is not simply that of their whole row or column."""
        places = []
        for row, like in groupby(range(len(self.fills)), self.fills.__getitem__):
            columns = [c for c, one in enumerate(row) if one not in (row[-1], self.fills[-1][c])]
            places += [(r, c) for r in like for c in columns]
        return places


class Finding(NamedTuple):
    """A remark whose cells are named later, when it is known where the puzzle lies on the sheet."""

    kind: type[Remark]
    places: list[Place]
    text: str  # with `{}` for the cells' names
    advice: str = ""
    topic: str = ""


def is_alike(one: Colour, other: Colour) -> bool:
    return math.dist(one, other) <= _ALIKE


def why_unseen(is_struck: bool, is_formatted_out: bool, is_coloured_out: bool) -> str:
    """Why a value that is shown in this way cannot be seen, or "" if it can."""
    if is_struck:
        return "is struck out"
    if is_formatted_out:
        return "is hidden by its number format"
    return COLOURED_OUT if is_coloured_out else ""


def too_crowded() -> InputError:
    cause = f"a sheet is past the limit of {MOST_CELLS:,} values and blanks among them"
    return InputError(cause, advice="Delete what lies far from the grid.")


def too_far() -> InputError:
    cause = "a sheet has a cell past the limit of column ZZ and row 9,999"
    return InputError(cause, advice="Delete what lies far from the grid.")


def colour_of(code: str) -> Colour:
    """Read hexadecimal digits. What stands before the last six is `#` or an opacity."""
    red, green, blue = bytes.fromhex(code[-6:])
    return red, green, blue


def column_name(column: int) -> str:
    before, letter = divmod(column, len(ascii_uppercase))
    return (column_name(before - 1) if before else "") + ascii_uppercase[letter]


def cell_name(place: Place) -> str:
    return f"{column_name(place[1])}{place[0] + 1}"
