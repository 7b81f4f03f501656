"""A solution, step by step, as a person would find it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

from kakuro_sat.core.board import Cell
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import Answer
from kakuro_sat.logic.marks import Marks
from kakuro_sat.logic.position import PencilMarks, Position, position_of
from kakuro_sat.logic.routes import Guide
from kakuro_sat.logic.telling import Step, Teller, in_parts
from kakuro_sat.solving.context import Context, Options, with_default_timeout
from kakuro_sat.system.deadline import Deadline

# How many of the runs last written in are looked at first, so that the steps do not jump about.
_RECENT_RUNS = 30


@dataclass(frozen=True)
class Explanation:
    """`wrong` has the answer's digits that lead to no solution, and `lost` the cells whose pencil
    marks do. The steps start without them.

    If the steps stop short, `reason` says why, and `open` has the candidates that they leave.
    """

    verdict: Verdict
    steps: tuple[Step, ...]
    wrong: Mapping[Cell, int]
    open: Mapping[Cell, tuple[int, ...]]
    reason: str | None = None
    lost: tuple[Cell, ...] = ()


def explain(
    puzzle: Puzzle,
    answer: Answer | None = None,
    *,
    next_only: bool = False,
    marks: PencilMarks | None = None,
    **options: Unpack[Options],
) -> Explanation:
    """The steps from the puzzle, or from a partial answer, to its end or just to the next digit.

    Raises VerdictError if there is no solution to explain.
    """
    with Context(**with_default_timeout(options)) as context:
        position = position_of(puzzle, answer, marks, context)
        return explanation_of(position, context.deadline, next_only=next_only)


def explanation_of(
    position: Position, deadline: Deadline, *, next_only: bool = False, quotes_marks: bool = True
) -> Explanation:
    """The steps from a position. Teller says what `quotes_marks` does."""
    steps: list[Step] = []
    reason = None
    sheet = Marks(position.board, position.pencilled)
    guide, teller = Guide(sheet, deadline), Teller(sheet, position.pencilled, quotes_marks)
    left = len(sheet.open_cells())
    near: list[int] = []
    deadline.task = "deducing"
    try:
        while left and not reason:
            deadline.check(f"{left} cells open")
            if route := guide.route(near):
                if next_only:  # the last move may give several digits, and one was asked for
                    route[-1] = route[-1]._replace(cells=route[-1].cells[:1])
                left -= len(route[-1].cells)
                near = _recent_runs(sheet, route[-1].cells, near)
            else:
                route, reason = guide.dead_end(), position.stuck
            for move in route:
                step = teller.tell(move)
                if step.placed or step.removed:
                    steps += in_parts(step)
            if next_only and steps:
                break
    except LimitError as limit:
        reason = str(limit)
    unsettled = sheet.open_cells() if reason else ()
    return Explanation(
        position.verdict,
        tuple(steps),
        FrozenMap(position.wrong.items()),
        FrozenMap((sheet.layout.place(cell), DIGITS[sheet.candidates[cell]]) for cell in unsettled),
        reason,
        position.lost,
    )


def _recent_runs(sheet: Marks, filled: tuple[int, ...], earlier: list[int]) -> list[int]:
    """The open runs that were last written in, newest first, once these cells are filled too."""
    newest = [run for cell in filled for run in sheet.runs_of(cell)]
    runs = [run for run in dict.fromkeys(newest + earlier) if sheet.open[run]]
    return runs[:_RECENT_RUNS]
