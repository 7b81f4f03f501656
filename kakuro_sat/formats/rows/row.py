"""A line that is split into fields, and what fields look like in any spelling of cells."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.remarks import Remark
from kakuro_sat.formats.shared.text import Line

IsCell = Callable[[str], bool]  # In every spelling, a blank field is a cell.
# What a step has to report: a remark, or the reason to refuse the table as a puzzle.
Caveat = Remark | InputError

# Two numbers and nothing else: `3 4`, `3x4`, or `3,4,,` as a spreadsheet pads them.
SIZE = re.compile(r"[\s\"|,;]*+(\d{1,30}+)[\s\"|,;xX]++(\d{1,30}+)[\s\"|,;]*+", re.ASCII)
PENCIL_MARKS = re.compile(r"\[[0-9]{0,9}\]")  # `[129]`, an empty cell of a player's answer
# A field that may be a white cell: a blank, a digit, `.`, `?`, `__`, `-` or pencil marks.
WHITE = re.compile(rf"[0-9.?]?|_++|-|{PENCIL_MARKS.pattern}")
# Two letters together, which no cell has but the wide block `XX`.
WORD = re.compile(r"(?![xX]{2})[^\W\d_]{2}")
# A number beside the mark that parts two sums, or after upc's letter: `17\`, `:4`, `3-4`, `F9`.
_SUM = re.compile(r"[0-9] *[\\:/,-]|[\\:/,CFcf-] *[0-9]")
# A number after that mark, or after upc's F: `\4`, `17/4`, `F9`.
_ACROSS_SUM = re.compile(r"[\\:/,Ff-] *[1-9]")
# A backslash beside a digit, as in `1o7\4`. One beside a letter belongs to a path. One after a
# character beyond ASCII is half of a Japanese or Chinese character, in a title whose encoding was
# mistaken.
_MISTYPED_CLUE = re.compile(r"[0-9]\\(?![a-zA-Z])|(?<![a-zA-Z:])(?<![^\x00-\x7f])\\[0-9]")


class Row(NamedTuple):
    """A line and its fields. It may yet turn out to be no row of the grid.

    `uncut` has the fields of the whole line, if what looks like a comment was cut off.
    """

    line: Line
    fields: list[str]
    uncut: list[str] | None = None

    @property
    def written(self) -> list[str]:
        """The fields that are not blank."""
        return [field for field in self.fields if field]

    @property
    def is_blank(self) -> bool:
        """Whether it is all separators, as a spreadsheet's empty row is."""
        return not any(self.fields)

    def count_cells(self, is_cell: IsCell) -> int:
        """How many of the written fields are cells."""
        return len([field for field in self.written if is_cell(field)])


def is_clue(field: str) -> bool:
    """Whether a field that is a cell has a sum. `-1` is how some programs spell a block."""
    return field != "-1" and _SUM.search(field) is not None


def has_clue(fields: list[str], is_cell: IsCell) -> bool:
    """Whether one of these fields is a clue, even a mistyped one."""
    if any(is_cell(field) and is_clue(field) for field in fields):
        return True
    return any(map(_MISTYPED_CLUE.search, fields))


def is_black(fields: list[str]) -> bool:
    """Whether these could all be black cells, as those of a clue edge are."""
    marked = [field for field in fields if field not in ("", "-")]
    if any(map(WHITE.fullmatch, marked)):
        return False
    if len(marked) == len(fields):
        return True
    # A blank or a dash may be of either colour. It is white if there is an across clue for it.
    return not any(is_clue(field) and _ACROSS_SUM.search(field) for field in marked)


def is_clue_edge(fields: list[str]) -> bool:
    """Whether these are plainly a top row or a left column: black, or all dashes or zeros."""
    if fields[0] == "-":  # the corner is a block, so this grid spells its blocks with dashes
        fields = [field.replace("-", "X") for field in fields]
    if set(fields) == {"0"}:
        return True
    return any(fields) and is_black(fields)
