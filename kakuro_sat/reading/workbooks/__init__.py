"""Find the puzzles in a workbook, by reading each sheet as the CSV that it would be saved as.

`opening.py` gives each sheet's values with its look (`looks.py`). In the CSV a shaded or crossed
block then has an X (`shading.py`), and a digit that cannot be seen is left out (`unseen.py`).
"""

from __future__ import annotations

import csv
import io
import re
from datetime import date, time, timedelta
from typing import NamedTuple

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import BLOCK
from kakuro_sat.core.remarks import Note, Remark
from kakuro_sat.core.words import listed
from kakuro_sat.formats import format_of, puzzlink
from kakuro_sat.formats.rows.cells import WORD
from kakuro_sat.formats.shared.sheet import Sheet, with_clue_edge
from kakuro_sat.formats.shared.text import lines_of
from kakuro_sat.reading.passages import Passage, in_text
from kakuro_sat.reading.workbooks.looks import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    NO_VALUE,
    Area,
    Finding,
    Look,
    Place,
    cell_name,
    too_crowded,
    too_far,
)
from kakuro_sat.reading.workbooks.opening import looks_of
from kakuro_sat.reading.workbooks.shading import shading_of
from kakuro_sat.reading.workbooks.unseen import doubts_of_layout, findings_on_ink, hidden_digits

# No grid has this many blank rows or columns in a row, nor as few values as this.
_FAR = 100
_FEW_VALUES = 3
_NUMBERS = re.compile("[0-9]+(?: [0-9]+)?")
# A list of names and values is half words, and a log of dates and numbers somewhat less.
_SHARE_OF_WORDS = 1 / 3


class _Worksheet(NamedTuple):
    values: list[str]  # of the cells that are not blank
    text: str = ""
    margin: int = 0  # the columns at the left that the text leaves out
    findings: tuple[Finding, ...] = ()
    refusal: InputError | None = None  # why it cannot be read as a puzzle


def in_workbook(data: bytes, format: str | None) -> list[Passage]:
    """The puzzles of the sheets that are shown and hold a grid. There is at least one."""
    looks = looks_of(data)
    shown = {name: _worksheet(name, look) for name, look in looks.items() if not look.is_hidden}
    shown = {name: sheet for name, sheet in shown.items() if sheet.text or sheet.refusal}
    grids = {name: sheet for name, sheet in shown.items() if not _is_words(sheet, format)}
    # Beside a puzzle, a sheet that has nothing but shading is a blank form.
    grids = {name: sheet for name, sheet in grids.items() if sheet.values or sheet.refusal} or grids
    hidden = [name for name, look in looks.items() if look.is_hidden and look.values]
    if not grids:
        advice = "Hidden sheets are not read." if hidden else ""
        raise InputError("no sheet of this workbook holds a grid", advice=advice)

    passed = [Note(None, f"passed over the sheet '{name}', which is hidden") for name in hidden]
    for name in shown:
        if name not in grids:
            passed.append(Note(None, f"passed over the sheet '{name}', which holds no grid"))
    found = []
    for name, sheet in grids.items():
        if sheet.refusal:
            found.append(Passage([], name, refusal=sheet.refusal))
            continue
        for part in in_text(sheet.text, format):
            remarks = (*passed, *_remarks(name, sheet, part, format), *part.remarks)
            found.append(part._replace(sheet=name, remarks=remarks))
            passed = []  # only the first puzzle tells of the sheets that were passed over
    return found


def _remarks(name: str, sheet: _Worksheet, part: Passage, format: str | None) -> list[Remark]:
    """The sheet's findings, with each cell named as the sheet does and as this puzzle does."""
    cells = _cells_of(part, sheet.margin, format) if sheet.findings else {}
    remarks = []
    for kind, places, text, advice, topic in sheet.findings:
        if len(places) == 1:
            cell, names = cells.get(places[0]), [cell_name(places[0])]
        else:
            cell = None
            names = [cell_name(p) + (f" ({cells[p]})" if p in cells else "") for p in places]
        where = f"in the sheet '{name}', "
        remarks.append(kind(cell, where + text.format(listed(names, most=4)), advice, topic=topic))
    return remarks


def _cells_of(part: Passage, margin: int, format: str | None) -> dict[Place, Cell]:
    """The puzzle's cell for each place of the sheet that its grid covers."""
    try:
        read = format_of(part.lines, format).read(part.lines)
    except InputError:
        return {}  # the error comes again when the passage is read
    if not isinstance(read, Sheet) or read.left is None:
        return {}
    grid = read.grid
    if read.filled:
        grid = with_clue_edge([[square or BLOCK for square in row] for row in grid])
    top, left = len(grid) - len(read.grid), len(grid[0]) - len(read.grid[0])
    return {
        (line.number - 1, margin + read.left + c): Cell(top + r + 1, left + c + 1)
        for r, line in enumerate(read.lines)
        for c in range(len(read.grid[0]))
    }


def _is_words(sheet: _Worksheet, format: str | None) -> bool:
    """Whether a sheet is words. A mistyped grid is not, for it must get its error."""
    words = [value for value in sheet.values if WORD.search(value)]
    if not sheet.values or (sheet.refusal and not words):
        return False
    if puzzlink.SIGN.search(sheet.text) or puzzlink.is_penpa(sheet.text):
        return False
    is_one_column = not any("," in line.strip(",") for line in sheet.text.splitlines())
    if is_one_column and not any("\\" in value for value in sheet.values):
        return True
    clues = [value for value in sheet.values if "\\" in value and not WORD.search(value)]
    if len(clues) > 1 or len(words) < _SHARE_OF_WORDS * len(sheet.values):
        return False
    try:
        lines = lines_of(sheet.text)
        format_of(lines, format).read(lines)
    except InputError:
        return True
    return False


def _worksheet(name: str, look: Look) -> _Worksheet:
    written = {p: text for p, value in sorted(look.values.items()) if (text := _as_text(value))}
    if any(row >= MOST_ROWS or column >= MOST_COLUMNS for row, column in written):
        raise too_far()
    values = dict.fromkeys(look.crossed, "X") | written
    findings = []
    if far := _far_from_the_rest(values, axis=0) | _far_from_the_rest(values, axis=1):
        findings.append(Finding(Note, sorted(far), "passed over {}, far from the grid"))
        values = {place: value for place, value in values.items() if place not in far}
    if values and Area.around(list(values)).size > MOST_CELLS:
        return _Worksheet(list(written.values()), refusal=too_crowded())

    findings += findings_on_ink(values, look)
    hidden = hidden_digits(values, look)
    # A hidden digit leaves an empty cell. It is spelled as the sheet's other empty cells are.
    is_clued = any("\\" in value for value in values.values())  # or else 0 may be a block
    empty = next((mark for mark in ("._0" if is_clued else "?") if mark in values.values()), ".")
    for place in hidden:
        del values[place]
    shading = shading_of(values, look)
    findings += [*shading.findings, *doubts_of_layout(values, look, shading)]
    values |= dict.fromkeys(hidden, empty) | dict.fromkeys(shading.blocks, "X")
    text, margin = _as_csv(values)
    refusal = _refusal(name, written, look)
    return _Worksheet(list(written.values()), text, margin, tuple(findings), refusal)


def _as_text(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())


def _far_from_the_rest(values: dict[Place, str], axis: int) -> set[Place]:
    """A few stray values that many blank rows, or on the other axis columns, part from the rest."""
    bands: list[list[Place]] = []
    for place in sorted(values, key=lambda place: place[axis]):
        if not bands or place[axis] - bands[-1][-1][axis] > _FAR:
            bands.append([])
        bands[-1].append(place)
    strays = {place for band in bands if len(band) <= _FEW_VALUES for place in band}
    return strays if len(strays) < len(values) else set()


def _as_csv(values: dict[Place, str]) -> tuple[str, int]:
    """The CSV, with each row on the line of its number, and how much of a wide margin it omits."""
    if not values:
        return "", 0
    rows, columns = (range(max(0, s.start - _FAR), s.stop) for s in Area.around(list(values)))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([values.get((row, column), "") for column in columns] for row in rows)
    return "\n" * rows.start + text.getvalue(), columns.start


def _refusal(name: str, values: dict[Place, str], look: Look) -> InputError | None:
    """The error for the first cell that makes the sheet unreadable as a puzzle, if any."""

    def error(place: Place, content: str, advice: str) -> InputError:
        cause = f"cell {cell_name(place)} of the sheet '{name}' holds {content}"
        return InputError(cause, advice=advice)

    for place, fault in sorted(look.faults.items()):
        advice = "Mend the cell, or clear it."
        if fault == NO_VALUE:
            advice = (
                "Open the workbook in a spreadsheet and save it, so that the value is worked out."
            )
        return error(place, fault, advice)
    grid_rows = {row for (row, _), text in values.items() if re.fullmatch(r"[xX#]|.*\\.*", text)}
    for place, text in values.items():
        if place[0] in grid_rows and isinstance(look.values[place], date | time | timedelta):
            advice = "A spreadsheet takes 3/4, 3-4 and 3:4 for those. Write 3\\4."
            return error(place, "a date or a time", advice)
        if place in look.crossed and _NUMBERS.fullmatch(text):
            advice = "Which side of the line a sum is on cannot be read. Type each clue as "
            advice += "down\\across, such as 17\\4, 17\\ or \\4. The border may stay."
            return error(place, f"'{text}' and a diagonal border", advice)
    return None
