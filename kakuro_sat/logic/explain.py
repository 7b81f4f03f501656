"""A solution, step by step, as a person would find it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Unpack

from kakuro_sat.core.board import Board, Cell, Fill, as_fill
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.errors import InputError, LimitError, VerdictError
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import Answer, check
from kakuro_sat.logic.deducer import Deducer, Inference
from kakuro_sat.logic.telling import Step, Telling
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.verdict import decide, result_of


@dataclass(frozen=True)
class Explanation:
    """`wrong` has the answer's digits that lead to no solution; the steps start without them.

    If the steps stop short, `reason` says why, and `open` has the candidates that they leave.
    """

    verdict: Verdict
    steps: tuple[Step, ...]
    wrong: Mapping[Cell, int]
    open: Mapping[Cell, tuple[int, ...]]
    reason: str | None = None


def explain(
    puzzle: Puzzle,
    answer: Answer | None = None,
    *,
    next_only: bool = False,
    **options: Unpack[Options],
) -> Explanation:
    """The steps from the puzzle, or from a partial answer, to its end or just to the next digit.

    Raises VerdictError if there is no solution to explain.
    """
    board = board_of(puzzle)
    inferences: list[Inference] = []
    with Context(**patient(options)) as context:
        result = result_of(puzzle, context)
        if result.verdict == Verdict.NONE:
            raise VerdictError(f"there is no solution to explain: {result.reason}", result.verdict)
        if not result.solution:
            raise LimitError(result.reason)
        typed = _typed(puzzle, answer)
        board = _with_right_digits(board, typed, as_fill(result.solution), result.verdict, context)
        deducer = Deducer(board, context.clock)
        reason = None
        context.clock.task = "deducing"
        try:
            for inference in deducer.inferences():
                inferences.append(inference)
                if next_only and inference.placed:
                    inferences[-1] = inference._replace(
                        placed=dict([min(inference.placed.items())])
                    )
                    break
            else:
                reason = None if deducer.finished else _STUCK[result.verdict == Verdict.MULTIPLE]
        except LimitError as limit:
            reason = str(limit)
    marks, place = deducer.marks, board.layout.place
    unsettled = {cell: marks.candidates[cell] for cell in marks.open_cells()} if reason else {}
    return Explanation(
        result.verdict,
        tuple(Telling(board, inferences, unsettled).steps()),
        FrozenMap((place(cell), d) for cell, d in typed.items() if board.givens.get(cell) != d),
        FrozenMap((place(cell), DIGITS[mask]) for cell, mask in unsettled.items()),
        reason,
    )


_STUCK = (
    "the techniques run out here, and the rest would take search",
    "the techniques run out here: the puzzle has more than one solution",
)


def _typed(puzzle: Puzzle, answer: Answer | None) -> dict[int, int]:
    if answer is None:
        return {}
    for fault in check(puzzle, answer).faults:
        if fault.kind in ("layout", "digit"):
            raise InputError(f"the answer does not fit the puzzle: {fault.text}")
    return {cell: digit for cell, digit in enumerate(as_fill(answer)) if digit}


def _with_right_digits(
    board: Board, typed: dict[int, int], solution: Fill, verdict: Verdict, context: Context
) -> Board:
    """Add the typed digits as givens, in reading order, for as long as a solution has them all."""
    givens = dict(board.givens)
    for cell, digit in typed.items():
        if solution[cell] != digit and verdict != Verdict.UNIQUE and cell not in givens:
            trial = decide(board._replace(givens=givens | {cell: digit}), context, prove=False)
            context.clock.check()
            solution = trial.first or solution
        if solution[cell] == digit:
            givens[cell] = digit
    return board._replace(givens=givens)
