"""How hard a puzzle is, from the deductions that it takes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import tanh
from typing import NamedTuple, Unpack

from kakuro_sat.core.board import Board
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.logic.deducer import Deducer
from kakuro_sat.logic.techniques import TECHNIQUES, Technique
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import only_solution
from kakuro_sat.system.clock import Clock

# The rank of the hardest technique that each level may need.
HARDEST = {Level.BEGINNER: 2, Level.EASY: 3, Level.MEDIUM: 5, Level.HARD: 8, Level.EXPERT: 9}


class Shape(NamedTuple):
    """What places a puzzle within its level. Size plays no part."""

    steps_a_cell: float
    run_length: float  # the mean
    long_runs: float  # the share of runs that have more than two cells


class Work(NamedTuple):
    """Sums over the steps above rank 1."""

    search: float  # rank less one, over the number of moves on offer
    reading: float  # the square of the number of cells read, which counts up to 18
    hard_steps: float  # those above rank 3


# benchmarks/grades.py fits these to publishers' labels.
SHAPE_WEIGHTS = Shape(1.08, 2.02, 2.77)
WORK_WEIGHTS = Work(1.0, 0.018, 6.2)
# The weighted shape of a middling puzzle of each level, published or ours. It changes no order.
MIDDLES = (9.1, 9.4, 10.2, 10.4, 10.9)


@dataclass(frozen=True)
class Grade:
    """The score's whole part is the level, from 1 to 5. `techniques` counts the uses of each.

    `finished` is false for a puzzle that is beyond all the techniques. `effort` is the whole work
    of solving, which grows with size as well.
    """

    grade: Level
    score: float
    techniques: Mapping[str, int]
    finished: bool = True
    effort: float = 0.0


def grade(puzzle: Puzzle, **options: Unpack[Options]) -> Grade:
    """Raises VerdictError unless the puzzle is unique."""
    with Context(**options) as context:
        only_solution(puzzle, context)
        context.clock.task = "grading"
        return grade_of(board_of(puzzle), context.clock)


def level_of(rank: int) -> Level:
    return next(level for level, hardest in HARDEST.items() if rank <= hardest)


class Measures(NamedTuple):
    level: Level
    finished: bool
    uses: Counter[Technique]
    shape: Shape
    work: Work


def measure(board: Board, clock: Clock) -> Measures:
    uses: Counter[Technique] = Counter()
    search = reading = 0.0
    finished = True
    for piece in board.pieces():
        clock.check()
        deducer, lengths = Deducer(piece, clock), piece.layout.lengths
        for technique, deduction, _, choices in deducer.inferences():
            uses[technique] += 1
            if technique.rank > 1:
                search += (technique.rank - 1) / choices
                reading += min(18, sum(lengths[run] for run in deduction.runs)) ** 2
        if not deducer.finished:
            # What is left takes search, which is no lighter than a supposition for each cell.
            finished, left = False, len(deducer.marks.open_cells())
            search += left * (HARDEST[Level.EXPERT] - 1)
            reading += left * 18**2
    lengths = board.layout.lengths
    shape = Shape(
        uses.total() / len(board.layout.cells),
        sum(lengths) / len(lengths),
        sum(length > 2 for length in lengths) / len(lengths),
    )
    work = Work(search, reading, sum(n for technique, n in uses.items() if technique.rank > 3))
    # The easiest technique is always taken, so a harder one is used only where all below it fail.
    level = level_of(max((technique.rank for technique in uses), default=1))
    return Measures(level if finished else Level.EXPERT, finished, uses, shape, work)


def weighted(measures: Iterable[float], weights: Iterable[float]) -> float:
    return sum(one * weight for one, weight in zip(measures, weights, strict=True))


def score_of(level: Level, beyond_middle: float) -> float:
    fraction = 0.49 + 0.49 * tanh(beyond_middle)
    return round(list(Level).index(level) + 1 + fraction, 2)


def grade_of(board: Board, clock: Clock) -> Grade:
    level, finished, uses, shape, work = measure(board, clock)
    middle = MIDDLES[list(Level).index(level)]
    return Grade(
        level,
        score_of(level, weighted(shape, SHAPE_WEIGHTS) - middle) if finished else len(Level) + 0.99,
        FrozenMap((t.name, uses[t]) for t in TECHNIQUES if uses[t]),
        finished,
        round(weighted(work, WORK_WEIGHTS), 1),
    )
