"""The text formats of a puzzle.

A format reads numbered lines (`shared/text.py`) into a `Sheet`, which is then checked as a puzzle
(`shared/sheet.py`). `writing.py` goes the other way. `reading/` finds the lines of each puzzle in
a file.

A new format is one module with a `Format`, and one entry in `FORMATS`. CONTRIBUTING.md lists
the docs and fixtures that go with it.
"""

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed
from kakuro_sat.formats import filled, grid, json_puzzle, layers, puzzlink, pzprv3, upc
from kakuro_sat.formats.shared.sheet import Format
from kakuro_sat.formats.shared.text import Line

# Detection asks them in this order.
FORMATS = {
    format.name: format
    for format in [
        grid.GRID,
        grid.TABLE,
        grid.COMMAS,
        filled.FORMAT,
        json_puzzle.FORMAT,
        pzprv3.FORMAT,
        puzzlink.FORMAT,
        upc.FORMAT,
        layers.FORMAT,
    ]
}
WRITABLE = [name for name, format in FORMATS.items() if format.write]


def format_of(lines: list[Line], name: str | None = None) -> Format:
    """The format that is named, or else the one that these lines are in."""
    if name is not None:
        if name not in FORMATS:
            raise InputError(f"unknown format '{name}': choose {listed(FORMATS, 'or')}")
        return FORMATS[name]
    text = "".join([line.plain for line in lines])
    for format in FORMATS.values():
        if format.claims and any(map(text.__contains__, format.telltales)) and format.claims(lines):
            return format
    return filled.OR_CLUED
