"""What every reader returns, and what every format declares."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Black, Puzzle, Square, stray_clues
from kakuro_sat.formats.text import Line


@dataclass
class Sheet:
    """A grid as it was written down, not yet checked as a puzzle. `lines` has each row's line."""

    grid: list[list[Square]]
    lines: list[Line]
    digits: int | None = None
    title: str = ""
    author: str = ""
    entries: Solution | None = None  # a player's digits, which are not givens
    fill: Solution | None = None
    filled: bool = False  # the digits are the setter's fill, and the sums follow from them


Feature = Literal["givens", "digits", "labels", "white edge", "any sum"]
EVERYTHING: frozenset[Feature] = frozenset({"givens", "digits", "labels", "white edge", "any sum"})


class Format(NamedTuple):
    """`claims` says whether text is in this format. `holds` is what its writer can keep."""

    name: str
    read: Callable[[list[Line]], Sheet]
    claims: Callable[[list[Line]], bool] | None = None
    write: Callable[[Puzzle], str] | None = None
    holds: frozenset[Feature] = EVERYTHING
    suffix: str = ".txt"


def exchanged(grid: list[list[Square]]) -> list[list[Square]]:
    """The grid with each black cell's two sides exchanged."""
    return [[Black(s.across, s.down) if isinstance(s, Black) else s for s in row] for row in grid]


def refuse_stray_clues(grid: list[list[Square]], across_first: bool) -> None:
    for place, direction, total in stray_clues(grid):
        strays_if_exchanged = {cell for cell, _, _ in stray_clues(exchanged(grid))}
        if not strays_if_exchanged:
            flag = "Leave out" if across_first else "Add"
            advice = (
                "Every clue would fit with its two sides exchanged, so the file seems to put "
                f"{'down' if across_first else 'across'} first. {flag} --across-first."
            )
        elif place not in strays_if_exchanged:
            advice = "It would fit with its two sides exchanged: a clue is written down\\across."
        else:
            advice = "Remove the clue, or make the cell after it white."
        side = "below it" if direction == "down" else "to its right"
        cause = f"the {direction} clue {total} governs no cell: there is no white cell {side}"
        raise InputError(cause, cell=str(place), advice=advice)
