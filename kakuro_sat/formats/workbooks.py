"""The sheets of an .xlsx, .ods or .xls file, each as the CSV that it would be saved as."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, time, timedelta

from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.formats.text import MAX_BYTES

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_UNPACKED = 8 * MAX_BYTES
# The library holds the whole rectangle in memory, however few of its cells are used.
_FAR_CELL = re.compile(rb'<(?:\w+:)?c r="(?:[A-Z]{3}[0-9]+|[A-Z]+[0-9]{5,})"[^>/]*+>')


def sheets_of(data: bytes) -> list[tuple[str, str | InputError]]:
    """The name and text of each sheet that is not empty, or what is wrong with it."""
    try:
        from python_calamine import CalamineError, CalamineWorkbook
    except ImportError:
        advice = "Or save the sheet as CSV, and give that file."
        raise MissingExtraError.of("Reading a workbook", "sheets", advice) from None
    _refuse_vast(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        found = [
            (name, book.get_sheet_by_name(name).to_python(skip_empty_area=False))
            for name in book.sheet_names
        ]
    except CalamineError as error:
        advice = "If it is a spreadsheet, save it again as .xlsx, .ods or as CSV."
        raise InputError(f"this is no workbook that can be read: {error}", advice=advice) from None
    return [(name, _as_csv(rows)) for name, rows in found if any(map(any, rows))]


def _refuse_vast(data: bytes) -> None:
    with suppress(zipfile.BadZipFile, RuntimeError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise InputError(f"the workbook is past the limit of {_MOST_UNPACKED >> 20} MiB")
        for name in archive.namelist():
            if "worksheets/" in name and _FAR_CELL.search(archive.read(name)):
                cause = "a sheet has a cell past the limit of column ZZ and row 9,999"
                raise InputError(cause, advice="Delete what lies far from the grid.")


def _as_csv(rows: Sequence[Sequence[object]]) -> str | InputError:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for number, row in enumerate(rows, 1):
        if any(isinstance(value, date | time | timedelta) for value in row):
            if any(re.fullmatch(r"[xX#]|.*\\.*", str(value)) for value in row):
                return InputError(
                    "a cell of this row holds a date or a time",
                    line=number,
                    advice="A spreadsheet takes 3/4, 3-4 and 3:4 for those. Write 3\\4.",
                )
        writer.writerow(
            f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())
            for value in row
        )
    return text.getvalue()
