"""The values and the look of each sheet of an .xlsx file, through openpyxl."""

from __future__ import annotations

import colorsys
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.styles.colors import COLOR_INDEX, Color
from openpyxl.writer.theme import theme_xml

from kakuro_sat.reading.workbooks.looks import (
    INK,
    MOST_COLUMNS,
    MOST_ROWS,
    NO_VALUE,
    PAPER,
    Area,
    Colour,
    Look,
    Place,
    colour_of,
    is_alike,
    why_unseen,
)

# The order in which cells count a theme's colours, which is not the order of the theme's file.
_THEME = ["lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink"]
# The share of a cell that a pattern inks. Stripes and lattices ink about half.
_INKED = {"solid": 1, "darkGray": 0.75, "lightGray": 0.25, "gray125": 0.125, "gray0625": 0.0625}
_HALF = 0.5
_SYSTEM_BACKGROUND = 65  # an index past the end of the palette
# Strict Open XML differs from the usual kind in its namespaces, and openpyxl knows only the usual.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
# In a number format: text that is shown as it is, and what stands for the value.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_BRACKETED = re.compile(r"\[[^]]*\]")
_PLACEHOLDER = re.compile(r"[0#?@]|General", re.IGNORECASE)
_COLOUR_CODE = re.compile(r"\[(?:(Black)|(White)|Color ?([0-9]+))\]", re.IGNORECASE)
_FIRST_NUMBERED_COLOUR = 8  # the index in the palette of [Color1]


def looks_of(data: bytes) -> dict[str, Look]:
    data = _in_usual_namespaces(data)
    # openpyxl gives either the formulas or their saved values.
    book = saved = _load(data, data_only=False)
    formulas = [
        (sheet.title, place)
        for sheet in book.worksheets
        for place, cell in _cells(sheet).items()
        if cell.data_type == "f"
    ]
    if formulas:
        saved = _load(data, data_only=True)
    palette = _Palette(saved)
    looks = {sheet.title: _look(sheet, palette) for sheet in saved.worksheets}
    for name, (row, column) in formulas:
        cell = saved[name].cell(row + 1, column + 1)
        if cell.value is None and cell.data_type != "str":  # "str" is an empty text
            looks[name].faults[row, column] = NO_VALUE
    return looks


def _in_usual_namespaces(data: bytes) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(file, "w") as after:
        for name in before.namelist():
            after.writestr(name, _STRICT.sub(_USUAL, before.read(name)))
    return file.getvalue()


def _load(data: bytes, data_only: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):  # they are about what saving would lose
        file = io.BytesIO(data)
        return openpyxl.load_workbook(file, data_only=data_only, keep_links=False, rich_text=True)


def _cells(sheet: Any) -> dict[Place, Any]:
    # The public ways to walk a sheet create the cells that the file leaves out. Those would
    # then hide the style of their row or column.
    return {(row - 1, column - 1): cell for (row, column), cell in sheet._cells.items()}


def _look(sheet: Any, palette: _Palette) -> Look:
    look = Look(is_hidden=sheet.sheet_state != "visible", fills=_fills(sheet, palette))
    rules = []
    for formatting in sheet.conditional_formatting:
        areas = list(map(_area, formatting.sqref.ranges))
        rules += [(area, rule.dxf) for area in areas for rule in formatting.rules if rule.dxf]
        if any(rule.colorScale or (rule.dxf and rule.dxf.fill) for rule in formatting.rules):
            look.conditional += areas
    for place, cell in _cells(sheet).items():
        border = cell.border
        if (border.diagonalUp or border.diagonalDown) and border.diagonal and border.diagonal.style:
            look.crossed.add(place)
        if cell.data_type == "e":
            look.faults[place] = f"the error {cell.value}"
        elif cell.value is not None:
            look.values[place] = cell.value
            styles = [style for area, style in rules if area.holds(place)]
            if any(reasons := set(_why_unseen(cell, look.fill(place), styles, palette))):
                look.unseen[place] = reasons
    for number, row in sheet.row_dimensions.items():
        if row.hidden or row.height == 0:
            look.hidden_rows.add(number - 1)
    for columns in sheet.column_dimensions.values():
        if columns.hidden or columns.width == 0:
            look.hidden_columns.update(_span(columns))
    return look


def _why_unseen(cell: Any, ground: Colour, rules: list[Any], palette: _Palette) -> Iterator[str]:
    """For each way in which a cell's value may be shown, why it cannot be seen, or "" if it can."""

    def reasons(font: Any, code: str, is_refilled: bool = False) -> Iterator[str]:
        for section in _sections(code, is_text=cell.data_type != "n"):
            ink = palette.ink(section, font.color or cell.font.color)
            yield why_unseen(
                is_struck=font.strike or cell.font.strike,
                is_formatted_out=not _PLACEHOLDER.search(_BRACKETED.sub("", section)),
                is_coloured_out=is_alike(ink, ground) and not is_refilled,
            )

    for part in cell.value if isinstance(cell.value, CellRichText) else [cell.value]:
        if str(part).strip():
            font = part.font if isinstance(part, TextBlock) else cell.font
            yield from reasons(font, cell.number_format)
    for rule in rules:
        code = rule.numFmt.formatCode if rule.numFmt else cell.number_format
        # A rule with a fill of its own is there to draw blocks, or to point out a fault.
        is_refilled = bool(rule.fill) and not is_alike(palette.ruled(rule.fill), ground)
        yield from reasons(rule.font or cell.font, code, is_refilled)


def _sections(code: str, is_text: bool) -> list[str]:
    """The sections of a number format that may apply to a text or a positive number."""
    *numbers, last = sections = _LITERAL.sub("", code).split(";")
    if is_text:
        # The fourth section is for text. Without one, text is shown as it is.
        return [last] if len(numbers) == 3 or "@" in last else ["@"]
    has_conditions = re.search(r"\[[<=>]", code) is not None
    return sections[:3] if has_conditions else sections[:1]


def _span(columns: Any) -> range:
    return range(columns.min - 1, min(columns.max or columns.min, MOST_COLUMNS + 1))


def _area(cells: Any) -> Area:
    return Area(range(cells.min_row - 1, cells.max_row), range(cells.min_col - 1, cells.max_col))


def _fills(sheet: Any, palette: _Palette) -> list[list[Colour]]:
    """The colour of each cell, from its own style, or else its row's, or else its column's."""
    of_cell = {
        (row, column): palette.shade(cell)
        for (row, column), cell in _cells(sheet).items()
        if row < MOST_ROWS and column < MOST_COLUMNS
    }
    for merged in map(_area, sheet.merged_cells.ranges):
        first = of_cell.get((merged.rows[0], merged.columns[0]), PAPER)
        of_cell.update({place: first for place in merged.places() if place in of_cell})
    of_row = {
        number - 1: palette.shade(row)
        for number, row in sheet.row_dimensions.items()
        if row.has_style and number <= MOST_ROWS
    }
    of_column = [PAPER] * (MOST_COLUMNS + 1)
    for columns in sheet.column_dimensions.values():
        for column in _span(columns):
            of_column[column] = palette.shade(columns)

    styled = [column for column, colour in enumerate(of_column) if colour != of_column[-1]]
    last_row = max([*of_row, *(row for row, _ in of_cell)], default=0)
    last_column = max([*styled, *(column for _, column in of_cell)], default=0)
    # One row and one column more stand for the rest of the sheet.
    height, width = last_row + 2, last_column + 2
    shared = {colour: [colour] * width for colour in set(of_row.values())}
    unstyled = of_column[:width]
    fills = [shared[of_row[r]] if r in of_row else unstyled for r in range(height)]
    for row in {row for row, _ in of_cell}:
        fills[row] = fills[row].copy()
    for (row, column), colour in of_cell.items():
        fills[row][column] = colour
    return fills


class _Palette:
    """Turns the many ways to name a fill or an ink into the colour that it has from a distance."""

    def __init__(self, book: Any) -> None:
        self._indexed = [colour_of(code) for code in list(book._colors) or COLOR_INDEX]
        theme = ElementTree.fromstring(book.loaded_theme or theme_xml)
        self._theme = []
        for name in _THEME:
            entry = theme.find(f".//{{*}}clrScheme/{{*}}{name}/*")
            if entry is not None and entry.tag.endswith("srgbClr"):
                self._theme.append(colour_of(entry.attrib["val"]))
            else:  # one of the desktop's own colours
                self._theme.append(PAPER if name.startswith("lt") else INK)
        self._known: dict[int, Colour] = {}

    def shade(self, styled: Any) -> Colour:
        """The colour of a cell, a row or a column."""
        if styled.style_id not in self._known:
            self._known[styled.style_id] = self._shade_of(styled.fill)
        return self._known[styled.style_id]

    def ruled(self, fill: Any) -> Colour:
        """The colour of a conditional format's fill, which keeps it as its background."""
        return self._colour(fill.bgColor, PAPER) if fill.tagname == "patternFill" else INK

    def ink(self, section: str, of_font: Any) -> Colour:
        """The colour of a value. One that its number format names overrides the font's."""
        code = _COLOUR_CODE.search(section)
        if code is None:
            return self._colour(of_font, INK) if of_font else INK
        if code[3]:
            return self._colour(Color(indexed=_FIRST_NUMBERED_COLOUR + int(code[3]) - 1), INK)
        return INK if code[1] else PAPER

    def _shade_of(self, fill: Any) -> Colour:
        if fill.tagname == "gradientFill":
            stops = [self._colour(stop.color, PAPER) for stop in fill.stop] or [PAPER]
            return _blend(min(stops), max(stops), _HALF)
        if not fill.patternType:
            return PAPER
        # openpyxl reports a colour that the file leaves out as transparent black.
        has_ground = fill.bgColor.value != "00000000"
        ground = self._colour(fill.bgColor, PAPER) if has_ground else PAPER
        return _blend(self._colour(fill.fgColor, INK), ground, _INKED.get(fill.patternType, _HALF))

    def _colour(self, colour: Any, automatic: Colour) -> Colour:
        plain = automatic
        if colour.type == "rgb":
            plain = colour_of(colour.rgb)
        elif colour.type == "theme" and colour.theme < len(self._theme):
            plain = self._theme[colour.theme]
        elif colour.type == "indexed" and colour.indexed < len(self._indexed):
            plain = self._indexed[colour.indexed]
        elif colour.type == "indexed" and colour.indexed == _SYSTEM_BACKGROUND:
            plain = PAPER
        return _tinted(plain, colour.tint) if colour.tint else plain


def _blend(ink: Colour, ground: Colour, share: float) -> Colour:
    red, green, blue = (
        round(share * one + (1 - share) * other) for one, other in zip(ink, ground, strict=True)
    )
    return red, green, blue


def _tinted(colour: Colour, tint: float) -> Colour:
    """Take the lightness this share of the way to white or, if it is negative, to black."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    lightness += tint * (1 - lightness if tint > 0 else lightness)
    red, green, blue = (round(255 * p) for p in colorsys.hls_to_rgb(hue, lightness, saturation))
    return red, green, blue
