"""Puzzles to and from text. A new format is one module and one entry in FORMATS."""

from __future__ import annotations

from kakuro_sat.formats import commas, filled, grid, json_puzzle, puzzlink, pzprv3, table, upc
from kakuro_sat.formats.sheet import Format

# Detection asks them in this order. What none claims is a grid of down\across cells.
FORMATS: dict[str, Format] = {
    module.FORMAT.name: module.FORMAT
    for module in (grid, table, commas, filled, json_puzzle, pzprv3, puzzlink, upc)
}
WRITABLE = [name for name, entry in FORMATS.items() if entry.write]
