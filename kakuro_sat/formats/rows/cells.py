r"""What a field of a row stands for: a block, an empty cell, a digit or a clue, `down\across`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kakuro_sat.core.puzzle import BLOCK, Black, Square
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
PENCIL_MARKS = re.compile(r"\[[0-9]{0,9}\]")  # `[129]`, an empty cell of a player's answer
_LONGEST_CELL = 40  # A longer field is no cell, and is kept out of the cache.
# A backslash beside a digit, as in `1o7\4`. One beside a letter belongs to a path. One after a
# character beyond ASCII is half of a Japanese or Chinese character, in a title whose encoding was
# mistaken.
_MISTYPED_CLUE = re.compile(r"[0-9]\\(?![a-zA-Z])|(?<![a-zA-Z:])(?<![^\x00-\x7f])\\[0-9]")
# Two letters together, which no cell has but the wide block `XX`.
WORD = re.compile(r"(?![xX]{2})[^\W\d_]{2}")
# Two numbers and nothing else: `3 4`, `3x4`, or `3,4,,` as a spreadsheet pads them.
SIZE = re.compile(r"[\s\"|,;]*+(\d{1,30}+)[\s\"|,;xX]++(\d{1,30}+)[\s\"|,;]*+", re.ASCII)


class Row(NamedTuple):
    """A line and its fields. It may yet turn out to be no row of the grid."""

    line: Line
    fields: list[str]
    uncut: list[str] | None = None  # the fields of the whole line, if a comment was cut off
    is_sure: bool = False  # whether it looks like a row, wherever it stands

    @property
    def written(self) -> list[str]:
        """The fields that are not blank."""
        return [field for field in self.fields if field]

    @property
    def is_blank(self) -> bool:
        """Whether it is all separators, as a spreadsheet's empty row is."""
        return not any(self.fields)

    @property
    def cell_count(self) -> int:
        """How many of the written fields are cells."""
        return sum(map(is_cell, self.written))


def used_columns(rows: list[Row]) -> range:
    """The columns from the first in which one of these rows has something written, to the last."""
    used = {c for row in rows for c, field in enumerate(row.fields) if field}
    return range(min(used), max(used) + 1) if used else range(0)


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


def is_cell(field: str) -> bool:
    """Whether a field may stand in a row. `?` does in upc, and gets its error in other formats."""
    return len(field) <= _LONGEST_CELL and (_known_square(field) is not None or field == "?")


def are_cells(fields: Iterable[str]) -> bool:
    return all(map(is_cell, set(fields)))  # a row has few different fields


def is_clue(field: str) -> bool:
    square = square_of(field)
    return isinstance(square, Black) and square != BLOCK


def has_clue(fields: list[str]) -> bool:
    """Whether one of these fields is a clue, even a mistyped one."""
    return any(map(is_clue, fields)) or any(map(_MISTYPED_CLUE.search, fields))


def may_be_white(field: str) -> bool:
    return field in ("-", "?") or isinstance(square_of(field), int)


def is_black(fields: list[str]) -> bool:
    """Whether these could all be black cells, as those of a clue edge are."""
    marked = [field for field in fields if field not in ("", "-")]
    if any(map(may_be_white, marked)):
        return False
    if len(marked) == len(fields):
        return True
    # A blank or a dash may be of either colour. It is white if there is an across clue for it.
    return not any(isinstance(square, Black) and square.across for square in map(square_of, marked))


def is_clue_edge(fields: list[str]) -> bool:
    """Whether these are plainly a top row or a left column: black, or all dashes or zeros."""
    if fields[:1] == ["-"]:  # the corner is a block, so this grid spells its blocks with dashes
        fields = ["X" if field == "-" else field for field in fields]
    return set(fields) == {"0"} or (any(fields) and is_black(fields))
