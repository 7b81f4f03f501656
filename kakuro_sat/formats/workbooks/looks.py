"""What a sheet shows besides its values, in the same terms for every kind of workbook."""

from __future__ import annotations

from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

Colour = tuple[int, int, int]  # red, green and blue, each from 0 to 255
Place = tuple[int, int]  # a row and a column of the sheet, counted from 0
PAPER: Colour = (255, 255, 255)  # a cell with no fill
INK: Colour = (0, 0, 0)
MOST_ROWS = 9_999
MOST_COLUMNS = 702  # column ZZ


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

    def holds(self, place: Place) -> bool:
        return place[0] in self.rows and place[1] in self.columns

    def within(self, other: Area) -> Area:
        rows, columns = (
            range(max(one.start, two.start), min(one.stop, two.stop))
            for one, two in zip(self, other, strict=True)
        )
        return Area(rows, columns)

    def __str__(self) -> str:
        first, last = (self.rows[0], self.columns[0]), (self.rows[-1], self.columns[-1])
        return f"{cell_name(first)}:{cell_name(last)}"


@dataclass
class Look:
    """A style may cover a whole row or column, so the last row and the last column of `fills`
    stand for all those beyond them.
    """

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
        return [
            (r, c)
            for r, row in enumerate(self.fills)
            for c, colour in enumerate(row)
            if colour not in (row[-1], self.fills[-1][c])
        ]


NO_VALUE = "a formula with no value"


def colour_of(code: str) -> Colour:
    """From hexadecimal digits. What stands before the last six is `#` or an opacity."""
    red, green, blue = bytes.fromhex(code[-6:])
    return red, green, blue


def column_name(column: int) -> str:
    before, letter = divmod(column, len(ascii_uppercase))
    return (column_name(before - 1) if before else "") + ascii_uppercase[letter]


def cell_name(place: Place) -> str:
    return f"{column_name(place[1])}{place[0] + 1}"
