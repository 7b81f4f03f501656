"""What stands beside the verdict on a puzzle from a picture: its doubts and its answers."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import counted

if TYPE_CHECKING:
    from kakuro_sat.scanning.findings import ScannedPuzzle


def doubted(count: int) -> str:
    return f"on a doubted reading, with {counted(count, 'doubt')}"


def caveats(seen: ScannedPuzzle | None, verdict: Verdict) -> list[str]:
    """What a reader of the verdict must know too: doubted readings, and wrong printed answers."""
    if not seen:
        return []
    wrong = [answer.text for answer in seen.answers if answer.status == "wrong"]
    # Where the doubts have made the verdict unknown, its reason has told of them already.
    if seen.doubts and verdict != Verdict.UNKNOWN:
        return [doubted(len(seen.doubts)), *wrong]
    return wrong


def answers_tally(statuses: Counter[str]) -> str:
    """The end of a tally, as in "; 6 answers checked: 5 right, 1 wrong, 0 doubted"."""
    total = statuses.total()
    checked = "; 1 answer checked" if total == 1 else f"; {total} answers checked"
    if not total:
        return checked
    parts = [f"{statuses[status]} {status}" for status in ("right", "wrong", "doubted")]
    return f"{checked}: {', '.join(parts)}"
