"""Puzzles to and from text.

Text becomes numbered lines (`text.py`), which are cut into one passage for each puzzle
(`passages.py`). A format reads a passage into a `Sheet` (`sheet.py`), and `reading.py` checks that
as a puzzle. `writing.py` goes the other way.

A new format is one module with a `FORMAT` (see `sheet.Format`), and one line in `_MODULES`.
docs/architecture.md lists the docs and fixtures that go with it.
"""

from __future__ import annotations

from importlib import import_module

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed
from kakuro_sat.formats import filled
from kakuro_sat.formats.shared.sheet import Format
from kakuro_sat.formats.shared.text import Line

# Detection asks them in this order.
_MODULES = [
    "grid",
    "table",
    "commas",
    "filled",
    "json_puzzle",
    "pzprv3",
    "puzzlink",
    "upc",
    "layers",
]
_ENTRIES: list[Format] = [import_module(f"{__name__}.{module}").FORMAT for module in _MODULES]
FORMATS = {entry.name: entry for entry in _ENTRIES}
WRITABLE = [name for name, entry in FORMATS.items() if entry.write]


def format_of(lines: list[Line], name: str | None = None) -> Format:
    """The format that is named, or else the one that these lines are in."""
    if name is None:
        return _detected(lines)
    if name not in FORMATS:
        raise InputError(f"unknown format '{name}': choose {listed(FORMATS, 'or')}")
    return FORMATS[name]


def _detected(lines: list[Line]) -> Format:
    text = "".join([line.plain for line in lines])
    for entry in FORMATS.values():
        if entry.claims and _has_telltale(text, entry) and entry.claims(lines):
            return entry
    return filled.OR_CLUED


def _has_telltale(text: str, entry: Format) -> bool:
    for character in entry.telltales:
        if character in text:
            return True
    return not entry.telltales
