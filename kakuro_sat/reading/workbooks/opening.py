"""Open a workbook, with the library that can read its kind.

openpyxl and odfpy give the values and the styles of .xlsx and .ods files. Of the binary kinds,
.xls and .xlsb, and of a file that those two cannot read, python-calamine gives the values alone.
"""

import io
import re
import zipfile
from contextlib import suppress

from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.formats.shared.text import MAX_BYTES
from kakuro_sat.reading.workbooks.looks import MOST_CELLS, Look, Place, too_crowded, too_far

_MOST_UNPACKED = 8 * MAX_BYTES
# python-calamine holds the whole rectangle in memory, however few of its cells are used. This
# finds a cell with three letters or five digits in its name: `<c r="AAA1">`, `<c r="A10000">`.
_FAR_CELL = re.compile(rb'<(?:\w+:)?c r="(?:[A-Z]{3}[0-9]+|[A-Z]+[0-9]{5,})"[^>/]*+>')
# openpyxl makes an object for each cell of these ranges.
_RANGE = re.compile(rb'<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?ref="([A-Z0-9]+:[A-Z0-9]+)"')
_SAVE_AGAIN = "If it is a spreadsheet, save it again as .xlsx, .ods or as CSV."


def looks_of(data: bytes) -> dict[str, Look]:
    """The values and the look of each sheet, by its name."""
    try:
        _refuse_vast(data)
        return _with_styles(data) or _values_of(data)
    except ImportError:
        advice = "Or save the sheet as CSV, and give that file."
        raise MissingExtraError.of("Reading a workbook", "sheets", advice) from None


def _with_styles(data: bytes) -> dict[str, Look]:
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
                    raise too_far()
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
