"""The values and the look of each sheet of an .ods file, through odfpy.

The file gives like rows, columns and cells once, with a count. A count often runs to the end of
the sheet, a million rows on, so nothing is repeated past our limits.
"""

import io
import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import groupby
from typing import Any

from odf import opendocument, teletype
from odf.namespaces import FONS, OFFICENS, STYLENS, TABLENS, TEXTNS

from kakuro_sat.reading.workbooks.looks import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    NO_VALUE,
    PAPER,
    Area,
    Colour,
    Look,
    colour_of,
    is_alike,
    too_crowded,
    why_unseen,
)

_LIBREOFFICE = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|Err:[0-9]+")
_GROUP = re.compile(r"table-(?:header-)?(?:rows|columns)|table-(?:row|column)-group")
_NUMBER_TYPES = ("float", "percentage", "currency")
_PROPERTIES = ("table-properties", "table-cell-properties", "text-properties")
# The parts of a number format that stand for the value.
_PLACEHOLDERS = ("number", "scientific-number", "fraction", "text-content")
_IF_POSITIVE = ("value()>0", "value()>=0")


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
    """The workbook's styles, by name. Where several are given, each overrides those after it."""

    def __init__(self, book: Any) -> None:
        self._by_name = {
            style.attributes.get((STYLENS, "name")): style
            for group in (book.styles, book.automaticstyles)
            for style in _children(group, "style", "number-style", "text-style")
        }
        self.setting = cache(self._setting)

    def _lineage(self, name: str) -> list[Any]:
        """The style, its parent, and so on."""
        found: list[Any] = []
        while name in self._by_name and self._by_name[name] not in found:
            found.append(self._by_name[name])
            name = found[-1].attributes.get((STYLENS, "parent-style-name"), "")
        return found

    def _setting(self, space: str, attribute: str, *names: str) -> str:
        """What the styles say of an attribute, or else what they inherit. "" if there is none."""
        values = [
            holder.attributes.get((space, attribute))
            for name in names
            for style in self._lineage(name)
            for holder in [style, *_children(style, *_PROPERTIES)]
        ]
        return next(filter(None, values), "")

    def is_on(self, attribute: str, *names: str) -> bool:
        return self.setting(STYLENS, attribute, *names) not in ("", "none")

    def shade(self, *names: str) -> Colour:
        code = self.setting(FONS, "background-color", *names)
        return PAPER if code in ("", "transparent") else colour_of(code)

    def rules(self, name: str) -> dict[str, str]:
        """For each condition of a style, the name of the style that it applies."""
        return {
            rule.attributes[STYLENS, "condition"]: rule.attributes[STYLENS, "apply-style-name"]
            for style in self._lineage(name)
            for rule in _children(style, "map")
        }

    def why_unseen(self, names: list[str], is_text: bool, is_refilled: bool = False) -> set[str]:
        """For each section of the number format, why a value cannot be seen, or "" if it can."""
        reasons = set()
        for section in self._sections(self.setting(STYLENS, "data-style-name", *names), is_text):
            ink = self.setting(FONS, "color", section, *names)  # with none, it suits its ground
            is_like_ground = bool(ink) and is_alike(colour_of(ink), self.shade(*names))
            is_empty = bool(section) and not list(_children(self._by_name[section], *_PLACEHOLDERS))
            is_struck = self.is_on("text-line-through-style", *names)
            reasons.add(why_unseen(is_struck, is_empty, is_like_ground and not is_refilled))
        return reasons

    def _sections(self, name: str, is_text: bool) -> list[str]:
        """The sections of a number format that may apply to a text or a positive number."""
        if name not in self._by_name:
            return [""]
        is_for_text = self._by_name[name].qname[1] == "text-style"
        rules = self.rules(name)
        if is_text or (is_for_text and not rules):
            return [name] if is_text and is_for_text else [""]
        if positive := [rules[condition] for condition in _IF_POSITIVE if condition in rules]:
            return positive
        return [*rules.values(), name]


def _look(sheet: Any, styles: _Styles) -> Look:
    is_hidden = styles.setting(TABLENS, "display", _table(sheet, "style-name")) == "false"
    look = Look(is_hidden=is_hidden, fills=[])
    of_column = ["Default"] * (MOST_COLUMNS + 1)
    for column, columns in _spans(_children(sheet, "table-column"), "columns", MOST_COLUMNS):
        for c in columns:
            of_column[c] = _table(column, "default-cell-style-name") or "Default"
        if _is_hidden(column):
            look.hidden_columns.update(columns)

    merged: list[Area] = []
    for row, rows in _spans(_children(sheet, "table-row"), "rows", MOST_ROWS):
        of_row = _table(row, "default-cell-style-name")
        names = [of_row] * len(of_column) if of_row else of_column.copy()
        cells = _children(row, "table-cell", "covered-table-cell")
        for cell, columns in _spans(cells, "columns", MOST_COLUMNS):
            if own := _table(cell, "style-name"):
                names[columns.start : columns.stop] = [own] * len(columns)
            for name, like in groupby(columns, names.__getitem__):
                first, *rest = like
                _add(look, cell, Area(rows, range(first, first + len(rest) + 1)), name, styles)
            if _table(cell, "number-rows-spanned") or _table(cell, "number-columns-spanned"):
                merged.append(_merged(cell, rows[0], columns[0]))
        shade_of = {name: styles.shade(name) for name in set(names)}
        shades = [shade_of[name] for name in names]
        look.fills += [shades] * len(rows)
        if _is_hidden(row):
            look.hidden_rows.update(rows)
    if len(look.fills) <= MOST_ROWS:
        look.fills.append([PAPER] * len(of_column))
    for rows, columns in merged:
        colour = look.fill((rows[0], columns[0]))
        for r in range(rows.start, min(rows.stop, len(look.fills))):
            shades = look.fills[r] = look.fills[r].copy()
            covered = slice(columns.start, columns.stop)
            shades[covered] = [colour] * len(shades[covered])
    return look


def _add(look: Look, cell: Any, area: Area, style: str, styles: _Styles) -> None:
    """Add a cell that is repeated over an area, in one style."""
    rules = styles.rules(style).values()
    if any(styles.setting(FONS, "background-color", rule) for rule in rules):
        look.conditional.append(area)
    is_crossed = styles.is_on("diagonal-tl-br", style) or styles.is_on("diagonal-bl-tr", style)
    if is_crossed and area.size <= MOST_CELLS:
        look.crossed.update(area.places())
    if fault := _fault(cell):
        look.faults[area.rows[0], area.columns[0]] = fault
    elif (value := _value(cell)) != "":
        if len(look.values) + area.size > MOST_CELLS:
            raise too_crowded()
        places = area.places()
        look.values.update(dict.fromkeys(places, value))
        is_text = isinstance(value, str)
        ways = [[*part, style] for part in _styles_of_parts(cell)] or [[style]]
        reasons = {reason for way in ways for reason in styles.why_unseen(way, is_text)}
        for rule in rules:
            # A rule with a fill of its own is there to draw blocks, or to point out a fault.
            is_refilled = not is_alike(styles.shade(rule), styles.shade(style))
            reasons |= styles.why_unseen([rule, style], is_text, is_refilled)
        if cell.qname[1] == "covered-table-cell":
            reasons = {"is covered by a merged cell"}
        if any(reasons):
            look.unseen.update(dict.fromkeys(places, reasons))


def _value(cell: Any) -> object:
    kind = cell.attributes.get((OFFICENS, "value-type"))
    if kind in _NUMBER_TYPES:
        return float(cell.attributes[OFFICENS, "value"])
    if kind in ("date", "time"):
        return date.min  # no cell of a puzzle is one, so its value does not matter
    shown = " ".join(map(teletype.extractText, _children(cell, "p")))
    return shown or cell.attributes.get((OFFICENS, "string-value"), "")


def _styles_of_parts(parent: Any) -> Iterator[list[str]]:
    """For each part of a cell's text, the styles of the spans around it, the innermost first."""
    for child in parent.childNodes:
        if child.nodeType == child.TEXT_NODE and child.data.strip():
            yield []
        elif child.nodeType == child.ELEMENT_NODE and child.qname[0] == TEXTNS:
            own = child.attributes.get((TEXTNS, "style-name"), "")
            yield from ([*inner, own] for inner in _styles_of_parts(child))


def _merged(cell: Any, row: int, column: int) -> Area:
    height = int(_table(cell, "number-rows-spanned") or 1)
    width = int(_table(cell, "number-columns-spanned") or 1)
    return Area(range(row, row + height), range(column, column + width))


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
