"""How hard a puzzle is, from the deductions that it takes.

The deducer solves the puzzle, always with the easiest technique that works. Three things follow:

- The level comes from the hardest technique that was needed.
- The score places the puzzle within its level, by its Shape. Size plays no part.
- The effort adds up the Work of all the steps, and so grows with size.

For example, a puzzle that needs `pairing` (rank 5) and nothing harder is medium, the third level,
so its score is 3 and a fraction. If it takes 2 steps a cell, its runs average 3.3 cells and 60% are
longer than two, its weighted shape is 1.08 * 2 + 2.02 * 3.3 + 2.77 * 0.6 = 10.49. That is 0.29 more
than a middling medium puzzle has, and the score is 3 + 0.49 + 0.49 * tanh(0.29) = 3.63.
"""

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
from kakuro_sat.system.deadline import Deadline

# The rank of the hardest technique that each level may need. The generator also gives these to the
# kernel as strengths, so the two must agree on what a rank can deduce.
HARDEST = {Level.BEGINNER: 2, Level.EASY: 3, Level.MEDIUM: 5, Level.HARD: 8, Level.EXPERT: 9}


class Shape(NamedTuple):
    """What places a puzzle within its level. Size plays no part."""

    steps_a_cell: float
    run_length: float  # the mean
    long_runs: float  # the share of runs that have more than two cells


class Work(NamedTuple):
    """Sums over the steps above rank 1."""

    search: float  # each step's rank less one, divided by the number of moves that were on offer
    reading: float  # the square of the number of cells that each step reads
    hard_steps: float  # how many steps are beyond an easy puzzle's techniques


# The cells that a step reads count up to two full runs, so that one long chain cannot swamp the
# sum.
_MOST_CELLS_READ = 18
# A score's fraction lies within this of its middle, from 0 to 0.98. That leaves .99 to mark a
# puzzle that is beyond all the techniques.
_HALF_RANGE = 0.49
_UNFINISHED_SCORE = len(Level) + 0.99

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
    """Grade a puzzle. Raises VerdictError unless it is unique."""
    with Context(**options) as context:
        only_solution(puzzle, context)
        context.deadline.task = "grading"
        return grade_of(board_of(puzzle), context.deadline)


def level_of(rank: int) -> Level:
    return next(level for level, hardest in HARDEST.items() if rank <= hardest)


class Measures(NamedTuple):
    """All that a grade is computed from. `uses` counts the steps of each technique."""

    level: Level
    finished: bool
    uses: Counter[Technique]
    shape: Shape
    work: Work


def measure(board: Board, deadline: Deadline) -> Measures:
    """Solve each connected piece of the board, and count what that takes."""
    uses: Counter[Technique] = Counter()
    search = reading = 0.0
    finished = True
    for piece in board.pieces():
        deadline.check()
        deducer, lengths = Deducer(piece, deadline), piece.layout.lengths
        for technique, deduction, _, choices in deducer.inferences():
            uses[technique] += 1
            if technique.rank > 1:
                search += (technique.rank - 1) / choices
                reading += min(_MOST_CELLS_READ, sum(lengths[run] for run in deduction.runs)) ** 2
        if not deducer.finished:
            # What is left takes search, which is no lighter than an assumption for each cell.
            finished = False
            left = len(deducer.marks.open_cells())
            search += left * (HARDEST[Level.EXPERT] - 1)
            reading += left * _MOST_CELLS_READ**2
    lengths = board.layout.lengths
    long_runs = [length for length in lengths if length > 2]
    shape = Shape(
        steps_a_cell=uses.total() / len(board.layout.cells),
        run_length=sum(lengths) / len(lengths),
        long_runs=len(long_runs) / len(lengths),
    )
    hard_steps = sum(
        count for technique, count in uses.items() if technique.rank > HARDEST[Level.EASY]
    )
    work = Work(search, reading, hard_steps)
    # The easiest technique is always taken, so a harder one is used only where all below it fail.
    level = level_of(max((technique.rank for technique in uses), default=1))
    return Measures(level if finished else Level.EXPERT, finished, uses, shape, work)


def weighted(measures: Iterable[float], weights: Iterable[float]) -> float:
    return sum(one * weight for one, weight in zip(measures, weights, strict=True))


def score_of(level: Level, beyond_middle: float) -> float:
    """The level's number and a fraction. tanh keeps any shape within its level."""
    fraction = _HALF_RANGE + _HALF_RANGE * tanh(beyond_middle)
    return round(list(Level).index(level) + 1 + fraction, 2)


def grade_of(board: Board, deadline: Deadline) -> Grade:
    level, finished, uses, shape, work = measure(board, deadline)
    if finished:
        middle = MIDDLES[list(Level).index(level)]
        score = score_of(level, weighted(shape, SHAPE_WEIGHTS) - middle)
    else:
        score = _UNFINISHED_SCORE
    return Grade(
        level,
        score,
        FrozenMap((technique.name, uses[technique]) for technique in TECHNIQUES if uses[technique]),
        finished,
        round(weighted(work, WORK_WEIGHTS), 1),
    )
