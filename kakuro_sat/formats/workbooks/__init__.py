"""The sheets of an .xlsx, .ods or .xls file, each as the CSV that it would be saved as.

python-calamine gives the values. It knows nothing of shading, and gives an error as a blank, so
a second library gives each sheet's look. A shaded block then has an X in the CSV.
"""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from typing import NamedTuple

from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.core.words import listed
from kakuro_sat.formats.text import MAX_BYTES
from kakuro_sat.formats.workbooks.looks import (
    MOST_COLUMNS,
    MOST_ROWS,
    NO_VALUE,
    Area,
    Look,
    Place,
    cell_name,
    column_name,
)
from kakuro_sat.formats.workbooks.shading import Shading, names, shading_of

_MOST_UNPACKED = 8 * MAX_BYTES
# The library holds the whole rectangle in memory, however few of its cells are used. This
# finds a cell with three letters or five digits in its name: `<c r="AAA1">`, `<c r="A10000">`.
_FAR_CELL = re.compile(rb'<(?:\w+:)?c r="(?:[A-Z]{3}[0-9]+|[A-Z]+[0-9]{5,})"[^>/]*+>')
# openpyxl makes an object for each cell of these ranges. This is four of the largest grid.
_RANGE = re.compile(rb'<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?ref="([A-Z0-9]+:[A-Z0-9]+)"')
_MOST_MERGED = 1_000_000
_MOST_VALUES = 1_000_000  # on one sheet
_SAVE_AGAIN = "If it is a spreadsheet, save it again as .xlsx, .ods or as CSV."


class Worksheet(NamedTuple):
    name: str
    text: str = ""
    warnings: tuple[str, ...] = ()
    refusal: InputError | None = None  # why it cannot be read as a puzzle
    hidden: bool = False
    values: tuple[str, ...] = ()  # of the cells that are not blank


def sheets_of(data: bytes) -> list[Worksheet]:
    """The sheets that are not empty."""
    try:
        _refuse_vast(data)
        values, hidden = _values_of(data)
        _refuse_crowded(values)
        looks = _looks_of(data)
    except ImportError:
        advice = "Or save the sheet as CSV, and give that file."
        raise MissingExtraError.of("Reading a workbook", "sheets", advice) from None
    sheets = []
    for name, rows in values.items():
        if name not in hidden:
            sheets.append(_worksheet(name, rows, looks.get(name)))
        elif any(map(any, rows)):
            sheets.append(Worksheet(name, hidden=True))
    return [sheet for sheet in sheets if sheet.text or sheet.hidden or sheet.refusal]


def _values_of(data: bytes) -> tuple[dict[str, Sequence[Sequence[object]]], set[str]]:
    """The rows of each sheet, and the names of the hidden sheets."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
        return {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }, hidden
    except CalamineError as error:
        cause = f"this is no workbook that can be read: {error}"
        raise InputError(cause, advice=_SAVE_AGAIN) from None


def _looks_of(data: bytes) -> dict[str, Look]:
    """Nothing, for the binary kinds: .xls and .xlsb."""
    if not data.startswith(b"PK"):
        return {}
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).namelist()
        if "content.xml" in parts:
            from kakuro_sat.formats.workbooks import ods

            return ods.looks_of(data)
        if "xl/workbook.bin" in parts:
            return {}
        from kakuro_sat.formats.workbooks import xlsx

        return xlsx.looks_of(data)
    except ImportError:
        raise
    except Exception:
        # Neither library has an error of its own for a file that it does not understand. The
        # values still stand, and each sheet that has a blank cell gets a warning.
        return {}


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
        if merged > _MOST_MERGED:
            cause = f"the workbook is past the limit of {_MOST_MERGED:,} merged or linked cells"
            raise InputError(cause, advice="Unmerge the cells that lie far from the grid.")


def _refuse_crowded(values: dict[str, Sequence[Sequence[object]]]) -> None:
    """An .ods file can repeat a value a million times in a few bytes."""
    for name, rows in values.items():
        if sum(len(row) - row.count("") for row in rows) > _MOST_VALUES:
            cause = f"the sheet '{name}' is past the limit of {_MOST_VALUES:,} values"
            raise InputError(cause, advice="Delete what lies far from the grid.")


def _cells_in(reference: bytes) -> int:
    from openpyxl.utils import range_boundaries

    try:
        left, top, right, bottom = range_boundaries(reference.decode())
        return int(abs(right - left + 1) * abs(bottom - top + 1))
    except (TypeError, ValueError):  # whole rows or columns
        return _MOST_MERGED + 1


def _too_far() -> InputError:
    cause = "a sheet has a cell past the limit of column ZZ and row 9,999"
    return InputError(cause, advice="Delete what lies far from the grid.")


def _worksheet(name: str, rows: Sequence[Sequence[object]], look: Look | None) -> Worksheet:
    values = {
        (r, c): text
        for r, row in enumerate(rows)
        for c, value in enumerate(row)
        if value != "" and (text := _as_text(value))
    }
    if any(row >= MOST_ROWS or column >= MOST_COLUMNS for row, column in values):
        raise _too_far()
    shading = shading_of(values, look or Look())
    warnings = [*shading.warnings, *_unseen(values, look, shading)]
    return Worksheet(
        name,
        _as_csv(values | dict.fromkeys(shading.blocks, "X")),
        tuple(f"in the sheet '{name}', {warning}" for warning in warnings),
        _fault(name, look) or _date_among_cells(rows),
        values=tuple(values.values()),
    )


def _as_text(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())


def _as_csv(values: dict[Place, str]) -> str:
    if not values:
        return ""
    rows, columns = Area.around([(0, 0), *values])
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([values.get((row, column), "") for column in columns] for row in rows)
    return text.getvalue()


def _fault(name: str, look: Look | None) -> InputError | None:
    if look is None or not look.faults:
        return None
    place, fault = min(look.faults.items())
    advice = "Mend the cell, or clear it."
    if fault == NO_VALUE:
        advice = "Open the workbook in a spreadsheet and save it, so that the value is worked out."
    return InputError(f"cell {cell_name(place)} of the sheet '{name}' holds {fault}", advice=advice)


def _date_among_cells(rows: Sequence[Sequence[object]]) -> InputError | None:
    for number, row in enumerate(rows, 1):
        if any(isinstance(value, date | time | timedelta) for value in row):
            if any(re.fullmatch(r"[xX#]|.*\\.*", str(value)) for value in row):
                return InputError(
                    "a cell of this row holds a date or a time",
                    line=number,
                    advice="A spreadsheet takes 3/4, 3-4 and 3:4 for those. Write 3\\4.",
                )
    return None


def _unseen(values: dict[Place, str], look: Look | None, shading: Shading) -> list[str]:
    """Warnings for the ways in which a sheet may show another grid than the one that is read."""
    if shading.area is None:
        return []
    blocks = set(shading.blocks)
    blanks = [p for p in shading.area.places() if p not in values and p not in blocks]
    if look is None:
        if not blanks:
            return []
        return [
            f"a blank cell such as {cell_name(blanks[0])} could be shaded or hold an error, which "
            "cannot be read from this file. Save it again as .xlsx or .ods."
        ]
    warnings = []
    under_rules = {p for area in look.conditional for p in area.within(shading.area).places()}
    if ruled := [place for place in blanks if place in under_rules]:
        warnings.append(
            f"conditional formatting may shade {names(ruled)}, and is not read. "
            "Type X in each block."
        )
    used = Area.around([*values, *blocks]) if values or blocks else shading.area
    hidden = [f"row {row + 1}" for row in used.rows if row in look.hidden_rows]
    hidden += [f"column {column_name(c)}" for c in used.columns if c in look.hidden_columns]
    if hidden:
        warnings.append(
            f"what is hidden is read with the rest: {listed(hidden, most=4)}. "
            "Delete it if it is no part of the puzzle."
        )
    return warnings
