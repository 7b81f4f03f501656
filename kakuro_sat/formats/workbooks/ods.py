"""The look of each sheet of an .ods file, through odfpy.

The file gives like rows, columns and cells once, with a count. A count often runs to the end of
the sheet, a million rows on, so nothing is repeated past our limits.
"""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import Any

from odf import opendocument
from odf.namespaces import FONS, OFFICENS, STYLENS, TABLENS

from kakuro_sat.formats.workbooks.looks import (
    MOST_COLUMNS,
    MOST_ROWS,
    NO_VALUE,
    PAPER,
    Area,
    Colour,
    Look,
    colour_of,
)

_LIBREOFFICE = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|Err:[0-9]+")
_GROUP = re.compile(r"table-(?:header-)?(?:rows|columns)|table-(?:row|column)-group")


def looks_of(data: bytes) -> dict[str, Look]:
    book = opendocument.load(io.BytesIO(data))
    styles = _Styles(book)
    return {
        _table(sheet, "name"): _look(sheet, styles)
        for sheet in _children(book.spreadsheet, "table")
    }


def _table(element: Any, attribute: str) -> str:
    return str(element.attributes.get((TABLENS, attribute), ""))


def _children(parent: Any, *tags: str) -> Iterator[Any]:
    """The children with these tags, be they in groups of rows or columns."""
    for child in parent.childNodes:
        tag = child.qname[1] if child.nodeType == child.ELEMENT_NODE else ""
        if tag in tags:
            yield child
        elif _GROUP.fullmatch(tag):
            yield from _children(child, *tags)


def _spans(elements: Iterator[Any], kind: str, most: int) -> Iterator[tuple[Any, range]]:
    """Each element with the rows or columns that it stands for, up to one past the limit."""
    start = 0
    for element in elements:
        end = min(start + int(_table(element, f"number-{kind}-repeated") or 1), most + 1)
        if start < end:
            yield element, range(start, end)
        start = end


class _Styles:
    def __init__(self, book: Any) -> None:
        self._by_name = {
            style.attributes.get((STYLENS, "name")): style
            for group in (book.styles, book.automaticstyles)
            for style in _children(group, "style")
            if style.attributes.get((STYLENS, "family")) == "table-cell"
        }
        self._known: dict[str, Colour] = {}

    def _lineage(self, name: str) -> list[Any]:
        """The style, its parent, and so on."""
        found: list[Any] = []
        while name in self._by_name and self._by_name[name] not in found:
            found.append(self._by_name[name])
            name = found[-1].attributes.get((STYLENS, "parent-style-name"), "")
        return found

    def shade(self, name: str) -> Colour:
        if name not in self._known:
            codes = [
                properties.attributes.get((FONS, "background-color"))
                for style in self._lineage(name or "Default")
                for properties in _children(style, "table-cell-properties")
            ]
            code = next(filter(None, codes), "transparent")
            self._known[name] = PAPER if code == "transparent" else colour_of(code)
        return self._known[name]

    def is_conditional(self, name: str) -> bool:
        return any(list(_children(style, "map")) for style in self._lineage(name))


def _look(sheet: Any, styles: _Styles) -> Look:
    look = Look()
    of_column = [""] * (MOST_COLUMNS + 1)
    for column, columns in _spans(_children(sheet, "table-column"), "columns", MOST_COLUMNS):
        for c in columns:
            of_column[c] = _table(column, "default-cell-style-name")
        if _is_hidden(column):
            look.hidden_columns.update(columns)

    fills: list[list[Colour]] = []
    merged: list[Area] = []
    for row, rows in _spans(_children(sheet, "table-row"), "rows", MOST_ROWS):
        of_row = _table(row, "default-cell-style-name")
        names = [of_row] * len(of_column) if of_row else of_column.copy()
        cells = _children(row, "table-cell", "covered-table-cell")
        for cell, columns in _spans(cells, "columns", MOST_COLUMNS):
            if own := _table(cell, "style-name"):
                names[columns.start : columns.stop] = [own] * len(columns)
            if any(map(styles.is_conditional, set(names[columns.start : columns.stop]))):
                look.conditional.append(Area(rows, columns))
            if fault := _fault(cell):
                look.faults[rows[0], columns[0]] = fault
            if _table(cell, "number-rows-spanned") or _table(cell, "number-columns-spanned"):
                merged.append(_merged(cell, rows[0], columns[0]))
        shades = {name: styles.shade(name) for name in set(names)}
        fills += [[shades[name] for name in names]] * len(rows)
        if _is_hidden(row):
            look.hidden_rows.update(rows)
    if len(fills) <= MOST_ROWS:
        fills.append([PAPER] * len(of_column))
    look.fills = _without_repeats(fills)
    for area in merged:
        first = look.fill((area.rows[0], area.columns[0]))
        for shaded in look.fills[area.rows.start : area.rows.stop]:
            covered = slice(area.columns.start, area.columns.stop)
            shaded[covered] = [first] * len(shaded[covered])
    return look


def _merged(cell: Any, row: int, column: int) -> Area:
    height = int(_table(cell, "number-rows-spanned") or 1)
    width = int(_table(cell, "number-columns-spanned") or 1)
    return Area(range(row, row + height), range(column, column + width))


def _without_repeats(fills: list[list[Colour]]) -> list[list[Colour]]:
    """Cut off the like rows and columns at the far ends, but for two of each."""
    while len(fills) > 2 and fills[-1] == fills[-2] == fills[-3]:
        fills.pop()
    width = len(fills[0])
    while width > 2 and all(row[width - 3] == row[width - 2] == row[-1] for row in fills):
        width -= 1
    return [row[:width] for row in fills]


def _is_hidden(line: Any) -> bool:
    return _table(line, "visibility") in ("collapse", "filter")


def _fault(cell: Any) -> str:
    is_error = cell.attributes.get((_LIBREOFFICE, "value-type")) == "error"
    if not is_error and not _table(cell, "formula") and not cell.childNodes:
        return ""
    paragraphs = list(_children(cell, "p"))
    shown = "".join(map(str, paragraphs))
    if is_error or _ERROR.fullmatch(shown):
        return f"the error {shown}".strip()
    has_value = (OFFICENS, "value-type") in cell.attributes
    # LibreOffice saves an empty text as an empty paragraph, with no type.
    is_empty_text = bool(paragraphs) and not shown
    if _table(cell, "formula") and not has_value and not is_empty_text:
        return NO_VALUE
    return ""
