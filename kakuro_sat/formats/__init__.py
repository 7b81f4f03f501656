"""Puzzles to and from text. A new format is one module and one entry in FORMATS."""

from __future__ import annotations

import re

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed
from kakuro_sat.formats import (
    commas,
    filled,
    grid,
    json_puzzle,
    layers,
    puzzlink,
    pzprv3,
    table,
    upc,
)
from kakuro_sat.formats.sheet import Format
from kakuro_sat.formats.text import Line

# Detection asks them in this order.
FORMATS: dict[str, Format] = {
    module.FORMAT.name: module.FORMAT
    for module in (grid, table, commas, filled, json_puzzle, pzprv3, puzzlink, upc, layers)
}
WRITABLE = [name for name, entry in FORMATS.items() if entry.write]


_LETTER_OR_BRACE = re.compile("[a-wyzA-WYZ?{]")  # every format that claims text has one


def format_of(lines: list[Line], name: str | None = None) -> Format:
    """The format that is named, or else the one that these lines are in."""
    if name is None:
        if not _LETTER_OR_BRACE.search("".join([line.plain for line in lines])):
            return filled.OR_CLUED
        claiming = (entry for entry in FORMATS.values() if entry.claims and entry.claims(lines))
        return next(claiming, filled.OR_CLUED)
    if name not in FORMATS:
        raise InputError(f"unknown format '{name}': choose {listed(FORMATS, 'or')}")
    return FORMATS[name]
