"""The look of each sheet of an .xlsx file, through openpyxl."""

from __future__ import annotations

import colorsys
import io
import warnings
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.writer.theme import theme_xml

from kakuro_sat.formats.workbooks.looks import (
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
)

# The order in which cells count a theme's colours, which is not the order of the theme's file.
_THEME = ["lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink"]
# The share of a cell that a pattern inks. Stripes and lattices ink about half.
_INKED = {"solid": 1, "darkGray": 0.75, "lightGray": 0.25, "gray125": 0.125, "gray0625": 0.0625}
_HALF = 0.5


def looks_of(data: bytes) -> dict[str, Look]:
    book = _load(data, data_only=False)
    palette = _Palette(book)
    looks = {sheet.title: _look(sheet, palette) for sheet in book.worksheets}
    formulas = [
        (sheet.title, place)
        for sheet in book.worksheets
        for place, cell in _cells(sheet).items()
        if cell.data_type == "f"
    ]
    if formulas:
        # openpyxl gives either the formulas or their saved values.
        saved = _load(data, data_only=True)
        for name, (row, column) in formulas:
            cell = saved[name].cell(row + 1, column + 1)
            if cell.data_type == "e":
                looks[name].faults[row, column] = f"the error {cell.value}"
            elif cell.value is None and cell.data_type != "str":  # "str" is an empty text
                looks[name].faults[row, column] = NO_VALUE
    return looks


def _load(data: bytes, data_only: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):  # they are about what saving would lose
        return openpyxl.load_workbook(io.BytesIO(data), data_only=data_only, keep_links=False)


def _cells(sheet: Any) -> dict[Place, Any]:
    # The public ways to walk a sheet create the cells that the file leaves out. Those would
    # then hide the style of their row or column.
    return {(row - 1, column - 1): cell for (row, column), cell in sheet._cells.items()}


def _look(sheet: Any, palette: _Palette) -> Look:
    look = Look(_fills(sheet, palette))
    for place, cell in _cells(sheet).items():
        if cell.data_type == "e":
            look.faults[place] = f"the error {cell.value}"
    for number, row in sheet.row_dimensions.items():
        if row.hidden or row.height == 0:
            look.hidden_rows.add(number - 1)
    for columns in sheet.column_dimensions.values():
        if columns.hidden or columns.width == 0:
            look.hidden_columns.update(_span(columns))
    for formatting in sheet.conditional_formatting:
        if any(rule.colorScale or (rule.dxf and rule.dxf.fill) for rule in formatting.rules):
            look.conditional += map(_area, formatting.sqref.ranges)
    return look


def _span(columns: Any) -> range:
    return range(columns.min - 1, min(columns.max or columns.min, MOST_COLUMNS + 1))


def _area(cells: Any) -> Area:
    return Area(range(cells.min_row - 1, cells.max_row), range(cells.min_col - 1, cells.max_col))


def _fills(sheet: Any, palette: _Palette) -> list[list[Colour]]:
    """A cell has its own style, or else its row's, or else its column's."""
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
    fills = [[of_row[r]] * width if r in of_row else of_column[:width] for r in range(height)]
    for (row, column), colour in of_cell.items():
        fills[row][column] = colour
    return fills


class _Palette:
    """Turns the many ways to name a fill into the one colour that it has from a distance."""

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
        return _tinted(plain, colour.tint) if colour.tint else plain


def _blend(ink: Colour, ground: Colour, share: float) -> Colour:
    red, green, blue = (
        round(share * one + (1 - share) * other) for one, other in zip(ink, ground, strict=True)
    )
    return red, green, blue


def _tinted(colour: Colour, tint: float) -> Colour:
    """A tint takes the lightness that share of the way to white or, if negative, to black."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    lightness += tint * (1 - lightness if tint > 0 else lightness)
    red, green, blue = (round(255 * p) for p in colorsys.hls_to_rgb(hue, lightness, saturation))
    return red, green, blue
