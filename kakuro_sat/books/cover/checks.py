"""What can be told about a cover before any puzzle is proved."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable

from kakuro_sat.batch.collection import entries
from kakuro_sat.books.cover.wraparound import refuse_too_thick
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.system.files import PathName


def refuse_too_many(
    items: Iterable[Puzzle | PathName], format: str | None, per_page: int, stock: str
) -> None:
    """Raise if the puzzles alone would take more pages than can be bound."""
    puzzles = 0
    for item in items:
        if isinstance(item, Puzzle) or not (os.path.isfile(item) or os.path.isdir(item)):
            puzzles += 1  # a stream cannot be read twice, so it counts as one
        else:
            puzzles += sum(1 for _ in entries([item], format))
        refuse_too_thick(math.ceil(puzzles / per_page), stock)
