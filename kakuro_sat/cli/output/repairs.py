"""Print a changed puzzle and its changes, for `repair` and `tighten`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.output import console

if TYPE_CHECKING:
    from kakuro_sat import Repair


def print_repair(found: Repair, to: str, output: str | None, as_json: bool, summary: str) -> None:
    text = kakuro_sat.dumps(found.puzzle, to)
    if as_json:
        console.emit_json(reports.repair(found, text), output)
        return
    console.emit(text, output)
    console.note(*found.notes, *map(str, found.changes), f"unique: {summary}")
    if not found.complete:
        console.note("Time ran out, so this is the best found so far. --timeout gives it longer.")
