"""How hard a puzzle is, from the deductions that it takes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

from kakuro_sat.core.board import Board
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.logic.deducer import TECHNIQUES, Deducer
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import only_solution
from kakuro_sat.system.clock import Clock

# The rank of the hardest technique that each level may need.
HARDEST = {Level.BEGINNER: 2, Level.EASY: 3, Level.MEDIUM: 5, Level.HARD: 8, Level.EXPERT: 9}
_HALF_WAY = 10.0  # the effort that puts a score in the middle of its level


@dataclass(frozen=True)
class Grade:
    """The score's whole part is the level, from 1 to 5. `techniques` counts the uses of each.

    `finished` is false for a puzzle that is beyond all the techniques.
    """

    grade: Level
    score: float
    techniques: Mapping[str, int]
    finished: bool = True


def grade(puzzle: Puzzle, **options: Unpack[Options]) -> Grade:
    """Raises VerdictError unless the puzzle is unique."""
    with Context(**options) as context:
        only_solution(puzzle, context)
        context.clock.task = "grading"
        return grade_of(board_of(puzzle), context.clock)


def level_of(rank: int) -> Level:
    return next(level for level, hardest in HARDEST.items() if rank <= hardest)


def grade_of(board: Board, clock: Clock) -> Grade:
    inferences, finished = [], True
    for part, copies in board.parts():
        deducer = Deducer(part, clock)
        inferences += [(one.technique, one.choices) for one in deducer.inferences()] * copies
        finished &= deducer.finished
    uses = Counter(technique for technique, _ in inferences)
    techniques = FrozenMap((t.name, uses[t]) for t in TECHNIQUES if uses[t])
    if not finished:
        return Grade(Level.EXPERT, len(Level) + 0.99, techniques, finished=False)
    # The easiest technique is always taken, so a harder one is used only where all below it fail.
    hardest = max((technique.rank for technique in uses), default=1)
    level = level_of(hardest)
    lowest = max((rank for rank in HARDEST.values() if rank < hardest), default=0) + 1
    effort = sum(
        (1 + technique.rank - lowest) / choices
        for technique, choices in inferences
        if technique.rank >= max(lowest, 2)
    )
    fraction = min(0.98, effort / (effort + _HALF_WAY))
    return Grade(level, round(list(Level).index(level) + 1 + fraction, 2), techniques)
