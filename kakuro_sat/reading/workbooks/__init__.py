"""The sheets of an .xlsx, .ods or .xls file, each as the CSV that it would be saved as.

`xlsx.py` and `ods.py` give each sheet's values with its look. In the CSV a shaded or crossed block
then has an X (`shading.py`), and a digit that cannot be seen is left out (`unseen.py`). Of any
other kind of workbook, python-calamine gives the values alone.
"""

from __future__ import annotations

import csv
import io
import re
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import date, time, timedelta
from typing import NamedTuple

from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.core.remarks import Note, Remark
from kakuro_sat.formats.shared.text import MAX_BYTES
from kakuro_sat.reading.workbooks.looks import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    NO_VALUE,
    Area,
    Look,
    Place,
    cell_name,
    too_crowded,
)
from kakuro_sat.reading.workbooks.shading import names, shading_of
from kakuro_sat.reading.workbooks.unseen import doubts_of_layout, hidden_digits, remarks_on_ink

_MOST_UNPACKED = 8 * MAX_BYTES
# python-calamine holds the whole rectangle in memory, however few of its cells are used. This
# finds a cell with three letters or five digits in its name: `<c r="AAA1">`, `<c r="A10000">`.
_FAR_CELL = re.compile(rb'<(?:\w+:)?c r="(?:[A-Z]{3}[0-9]+|[A-Z]+[0-9]{5,})"[^>/]*+>')
# openpyxl makes an object for each cell of these ranges.
_RANGE = re.compile(rb'<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?ref="([A-Z0-9]+:[A-Z0-9]+)"')
_SAVE_AGAIN = "If it is a spreadsheet, save it again as .xlsx, .ods or as CSV."
# No grid has this many blank rows or columns in a row, nor as few values as this.
_FAR = 100
_FEW_VALUES = 3
_NUMBERS = re.compile("[0-9]+(?: [0-9]+)?")


class Worksheet(NamedTuple):
    name: str
    text: str = ""
    remarks: tuple[Remark, ...] = ()
    refusal: InputError | None = None  # why it cannot be read as a puzzle
    hidden: bool = False
    values: tuple[str, ...] = ()  # of the cells that are not blank


def sheets_of(data: bytes) -> list[Worksheet]:
    """The sheets that are not empty."""
    try:
        _refuse_vast(data)
        looks = _looks_of(data) or _values_of(data)
    except ImportError:
        advice = "Or save the sheet as CSV, and give that file."
        raise MissingExtraError.of("Reading a workbook", "sheets", advice) from None
    sheets = []
    for name, look in looks.items():
        if not look.is_hidden:
            sheets.append(_worksheet(name, look))
        elif look.values:
            sheets.append(Worksheet(name, hidden=True))
    return [sheet for sheet in sheets if sheet.text or sheet.hidden or sheet.refusal]


def _looks_of(data: bytes) -> dict[str, Look]:
    """Nothing, for the binary kinds, .xls and .xlsb, and for a file that is not understood."""
    try:
        if "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist():
            from kakuro_sat.reading.workbooks import ods

            return ods.looks_of(data)
        from kakuro_sat.reading.workbooks import xlsx

        return xlsx.looks_of(data)
    except (ImportError, InputError):
        raise
    except Exception:  # neither library has an error of its own for such a file
        return {}


def _values_of(data: bytes) -> dict[str, Look]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    looks = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            rows = cells.to_python(skip_empty_area=False)
            if sum(len(row) - row.count("") for row in rows) > MOST_CELLS:
                raise too_crowded()
            values: dict[Place, object] = {
                (r, c): value
                for r, row in enumerate(rows)
                for c, value in enumerate(row)
                if value != ""
            }
            is_hidden = sheet.visible != SheetVisibleEnum.Visible
            looks[sheet.name] = Look(values, is_hidden, has_styles=False)
    except CalamineError as error:
        cause = f"this is no workbook that can be read: {error}"
        raise InputError(cause, advice=_SAVE_AGAIN) from None
    return looks


def _refuse_vast(data: bytes) -> None:
    with suppress(zipfile.BadZipFile, RuntimeError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise InputError(f"the workbook is past the limit of {_MOST_UNPACKED >> 20} MiB")
        merged = 0
        for name in archive.namelist():
            if "worksheets/" in name:
                sheet = archive.read(name)
                if _FAR_CELL.search(sheet):
                    raise _too_far()
                merged += sum(map(_cells_in, _RANGE.findall(sheet)))
        if merged > MOST_CELLS:
            cause = f"the workbook is past the limit of {MOST_CELLS:,} merged or linked cells"
            raise InputError(cause, advice="Unmerge the cells that lie far from the grid.")


def _cells_in(reference: bytes) -> int:
    from openpyxl.utils import range_boundaries

    try:
        left, top, right, bottom = range_boundaries(reference.decode())
        return int(abs(right - left + 1) * abs(bottom - top + 1))
    except (TypeError, ValueError):  # whole rows or columns
        return MOST_CELLS + 1


def _too_far() -> InputError:
    cause = "a sheet has a cell past the limit of column ZZ and row 9,999"
    return InputError(cause, advice="Delete what lies far from the grid.")


def _worksheet(name: str, look: Look) -> Worksheet:
    written = {p: text for p, value in sorted(look.values.items()) if (text := _as_text(value))}
    if any(row >= MOST_ROWS or column >= MOST_COLUMNS for row, column in written):
        raise _too_far()
    values = dict.fromkeys(look.crossed, "X") | written
    remarks: list[Remark] = []
    if far := _far_from_the_rest(values, axis=0) | _far_from_the_rest(values, axis=1):
        remarks.append(Note(None, f"passed over {names(sorted(far))}, far from the grid"))
        values = {place: value for place, value in values.items() if place not in far}
    if values and Area.around(list(values)).size > MOST_CELLS:
        return Worksheet(name, refusal=too_crowded(), values=tuple(written.values()))

    remarks += remarks_on_ink(values, look)
    hidden = hidden_digits(values, look)
    # A hidden digit leaves an empty cell. It is spelled as the sheet's other empty cells are.
    is_clued = any("\\" in value for value in values.values())  # or else 0 may be a block
    empty = next((mark for mark in ("._0" if is_clued else "?") if mark in values.values()), ".")
    for place in hidden:
        del values[place]
    shading = shading_of(values, look)
    remarks += [*shading.remarks, *doubts_of_layout(values, look, shading)]
    return Worksheet(
        name,
        _as_csv(dict.fromkeys(hidden, empty) | values | dict.fromkeys(shading.blocks, "X")),
        tuple(replace(one, text=f"in the sheet '{name}', {one.text}") for one in remarks),
        _refusal(name, written, look),
        values=tuple(written.values()),
    )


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


def _as_csv(values: dict[Place, str]) -> str:
    """Each row is on the line of its own number. Of a wide margin, only some has its commas."""
    if not values:
        return ""
    rows, columns = (range(max(0, s.start - _FAR), s.stop) for s in Area.around(list(values)))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([values.get((row, column), "") for column in columns] for row in rows)
    return "\n" * rows.start + text.getvalue()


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
