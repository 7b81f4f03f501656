"""Digits in the white cells can make a puzzle unique whatever its clues are. Say when they do."""

from __future__ import annotations

from dataclasses import replace

from kakuro_sat.core.board import Solution
from kakuro_sat.core.puzzle import Puzzle, board_of, written_in
from kakuro_sat.core.results import Verdict
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_CONFLICTS = 20_000  # far more than a published puzzle takes


def needs_its_digits(puzzle: Puzzle, entries: Solution) -> bool:
    """Whether the puzzle has several solutions, and only one with these entries as givens."""
    with Context() as context:
        if decide(board_of(puzzle), context, budget=_CONFLICTS).verdict != Verdict.MULTIPLE:
            return False
        given = replace(puzzle, grid=written_in(puzzle, entries))
        return decide(board_of(given), context, budget=_CONFLICTS).verdict == Verdict.UNIQUE
