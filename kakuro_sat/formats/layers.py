"""`layers`: one grid of across sums under `Horizontal`, and one of down sums under `Vertical`.

A white cell is 0 in both, and `#` is a black cell with no sum in that direction. The lines
`Rows = 2` and `Columns = 3` may give the size.
"""

import re
from typing import NoReturn

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Black, Square
from kakuro_sat.core.remarks import Note
from kakuro_sat.formats.rows.cells import WORD, Row
from kakuro_sat.formats.rows.fields import is_rule
from kakuro_sat.formats.rows.shape import check_shape
from kakuro_sat.formats.rows.table import Size
from kakuro_sat.formats.shared.headers import is_header
from kakuro_sat.formats.shared.sheet import Format, Sheet
from kakuro_sat.formats.shared.text import Line, passed_over

# `Horizontal` or `Vertical:`, perhaps quoted and padded by a spreadsheet
_HEADING = re.compile(r"[\s\"]*+(horizontal|vertical)[\s:,;\"]*+", re.IGNORECASE)
# `Rows = 12`, `Columns: 10` or `cols=10`
_SIDE = re.compile(r"[\s\"]*+(rows|col(?:umn)?s)\s*+[=:]\s*+([0-9]{1,9})[\s,;\"]*+", re.IGNORECASE)
_CELL = re.compile(r"#++|[0-9]{1,4}")  # `##` or `17`
_FIELD = re.compile(r"[^\s|,;\"']++")  # No cell is blank, so any separator will do.
_COMMENT = re.compile(rf"#[^#]*?{WORD.pattern}.*")
_NAMES = ["horizontal", "vertical"]


def _headings(lines: list[Line]) -> list[tuple[int, str]]:
    matches = [_HEADING.fullmatch(line.plain) for line in lines]
    return [(at, match[1].lower()) for at, match in enumerate(matches) if match]


def claims(lines: list[Line]) -> bool:
    return {name for _, name in _headings(lines)} == set(_NAMES)


def starts(lines: list[Line]) -> list[int]:
    """Find every other heading after the first, or the size and header lines above it."""
    found = []
    for at, _ in _headings(lines)[2::2]:
        while _SIDE.fullmatch(lines[at - 1].plain) or is_header(lines[at - 1]):
            at -= 1
        found.append(at)
    return found


def read(lines: list[Line]) -> Sheet:
    headings = _headings(lines)
    if sorted(name for _, name in headings) != _NAMES:
        raise lines[0].error("this format has one line Horizontal and one line Vertical")
    (one, name), (other, _) = headings
    size = _size(lines)
    passed = [line for line in lines[:one] if line.has_content and not _SIDE.fullmatch(line.plain)]
    notes: list[Note] = []
    layers = []
    for heading, body in (lines[one], lines[one + 1 : other]), (lines[other], lines[other + 1 :]):
        split = [Row(line, _FIELD.findall(_COMMENT.sub("", line.plain))) for line in body]
        rows = [row for row in split if row.fields and not is_rule(row.line.plain)]
        while rows and _is_footer(rows[-1], len(rows[0].fields)):
            passed.append(rows.pop().line)
        if not rows:
            raise heading.error("no grid follows this heading")
        layers.append(rows)
        notes += check_shape(rows, size)
    across, down = layers if name == "horizontal" else layers[::-1]
    if (len(across), len(across[0].fields)) != (len(down), len(down[0].fields)):
        raise lines[other].error("the two layers differ in size")
    grid = [
        [_square(*pair, Cell(r, c)) for c in range(1, len(pair[0].fields) + 1)]
        for r, pair in enumerate(zip(across, down, strict=True), 1)
    ]
    remarks = [*dict.fromkeys(notes), *passed_over([n for n in passed if not is_header(n)])]
    return Sheet(grid, [row.line for row in across], remarks=remarks)


def _size(lines: list[Line]) -> Size | None:
    rows = cols = None
    for line in lines:
        if side := _SIDE.fullmatch(line.plain):
            if side[1].lower().startswith("r"):
                rows = (line, int(side[2]))
            else:
                cols = int(side[2])
    if rows is None or cols is None:
        return None
    return Size(*rows, cols)


def _is_footer(row: Row, width: int) -> bool:
    is_all_cells = all(map(_CELL.fullmatch, row.fields))
    return not is_all_cells and (len(row.fields) != width or bool(WORD.search(row.line.plain)))


def _square(across: Row, down: Row, place: Cell) -> Square:
    sums = []
    for row in down, across:
        field = row.fields[place.col - 1]
        if not _CELL.fullmatch(field):
            advice = "In a layer, write 0 for a white cell, and a sum or # for a black one."
            raise row.line.unknown(field, advice, place)
        sums.append(None if "#" in field else int(field))
    if sums.count(0) == 1:
        raise down.line.error("this cell is white in one layer and black in the other", "", place)
    return 0 if 0 in sums else Black(sums[0] or 0, sums[1] or 0)


def answer(_: list[Line]) -> NoReturn:
    raise InputError(
        "the layers format cannot hold an answer, since it has no way to tell a digit from a sum",
        advice="Write the answer as one grid, with X for each black cell.",
    )


FORMAT: Format = Format("layers", read, claims, starts=starts, answer=answer, telltales="Hh")
