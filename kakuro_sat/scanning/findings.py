"""What `scan` reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict


@dataclass(frozen=True)
class Doubt:
    """A reading that was uncertain, or that was chosen to fit the others."""

    cell: Cell
    text: str

    def __str__(self) -> str:
        return f"{self.cell}: {self.text}"


class Sighting(NamedTuple):
    """A grid as it was read, before it is judged."""

    puzzle: Puzzle
    entries: Solution
    doubts: tuple[Doubt, ...]
    page: int = 0
    place: str = ""

    @property
    def digits(self) -> list[int]:
        return [digit for row in self.entries for digit in row if digit is not None]


@dataclass(frozen=True)
class Scan:
    """`entries` are the digits in the white cells, as an answer. `place` is like "page 3 (grid 2)",
    and is empty for the only grid of a picture."""

    puzzle: Puzzle
    entries: Solution
    verdict: Verdict
    doubts: tuple[Doubt, ...]
    place: str = ""
