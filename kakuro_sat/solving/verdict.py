"""From a puzzle to its verdict: find a solution, block it, and look for another.

`decide` does that for each area that presolve leaves open. `result_of` then holds each solution to
the rules, and withholds `unique` from a puzzle whose reading is in doubt. `confirmed` adds the SAT
proof of the whole puzzle. `solve` is all three.
"""

from dataclasses import replace
from typing import Literal, NamedTuple, Unpack

from kakuro_sat.core.areas import Digits
from kakuro_sat.core.board import Board, Fill, Solution, as_fill, filled_with
from kakuro_sat.core.errors import LimitError, SolverError, VerdictError
from kakuro_sat.core.outcomes import Found, Refuted
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.remarks import why_in_doubt
from kakuro_sat.core.results import Result, Verdict, with_puzzle
from kakuro_sat.core.rules import is_solution
from kakuro_sat.solving.area_search import AreaSearch
from kakuro_sat.solving.confirm import confirm, confirm_none
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.split import NoSolution, Split

_LAST_PROOF_SECONDS = 10


class Decision(NamedTuple):
    """A Result in the engine's terms."""

    verdict: Verdict
    first: Fill | None = None
    second: Fill | None = None
    reason: Exception | str | None = None


def solve(puzzle: Puzzle, *, first: bool = False, **options: Unpack[Options]) -> Result:
    """Find a solution, and have the SAT solver prove it unique, or that there is none.

    With `first`, stop at one solution: the verdict is unknown.
    """
    with Context(**options) as context:
        result = result_of(puzzle, context, prove=not first)
        return with_puzzle(puzzle, confirmed(puzzle, result, context))


def verify(puzzle: Puzzle, *, confirm: bool = False, **options: Unpack[Options]) -> Result:
    """Whether the puzzle has one solution, several or none. A limit reached is unknown,
    and so is a puzzle that has one solution and `doubts`.

    `confirm` adds the SAT proof of the whole puzzle, as in `solve`.
    """
    with Context(**options) as context:
        result = result_of(puzzle, context)
        if confirm:
            result = confirmed(puzzle, result, context)
        return with_puzzle(puzzle, result)


def result_of(puzzle: Puzzle, context: Context, *, prove: bool = True) -> Result:
    context.deadline.task = "solving"
    verdict, first, second, reason = decide(board_of(puzzle), context, known_fill(puzzle), prove)
    if first and first == second:
        raise SolverError("the solver gave the blocked solution again")
    solution = checked(puzzle, first) if first else None
    other = checked(puzzle, second) if second else None
    context.lap("check")
    proof: Literal["sat", "presolve"] = "presolve" if context.presolve else "sat"
    if verdict == Verdict.NONE:
        return Result(verdict, reason=str(reason), stats=context.stats(), proof=proof)
    if verdict != Verdict.UNIQUE:
        return Result(verdict, solution, other, str(reason) if reason else None, context.stats())
    if doubts := puzzle.doubts:
        return Result(Verdict.UNKNOWN, solution, reason=why_in_doubt(doubts), stats=context.stats())
    return Result(verdict, solution, stats=context.stats(), proof=proof)


def confirmed(puzzle: Puzzle, result: Result, context: Context) -> Result:
    """Add the SAT proof of the whole puzzle to a result of unique or none that lacks it."""
    if result.proof != "presolve":
        return result
    if not result.solution:
        is_refuted = confirm_none(board_of(puzzle), context)
        return replace(result, proof="sat" if is_refuted else "presolve", stats=context.stats())
    try:
        confirm(board_of(puzzle), as_fill(result.solution), context)
    except LimitError as limit:
        reason = f"shown by presolve alone, since the SAT proof was cut short: {limit}"
        return replace(result, reason=reason, stats=context.stats())
    return replace(result, proof="sat", stats=context.stats())


def only_solution(puzzle: Puzzle, context: Context, *, for_print: bool = False) -> Solution:
    """The solution of a unique puzzle. Raises VerdictError or LimitError for any other."""
    result = result_of(puzzle, context)
    if result.verdict == Verdict.UNKNOWN:
        raise LimitError(result.reason)
    if result.verdict != Verdict.UNIQUE or not result.solution:
        raise VerdictError(result.reason or "the puzzle has more than one solution", result.verdict)
    if for_print and result.proof != "sat":
        confirm(board_of(puzzle), as_fill(result.solution), context)
    return result.solution


def prove_afresh(made: Puzzle, options: Options) -> Solution:
    """Prove a puzzle of our own making afresh, with the SAT proof, and return its solution.

    The search may have used up the time, so this has some of its own.
    """
    timeout = options.get("timeout")
    timeout = None if timeout is None else max(timeout, _LAST_PROOF_SECONDS)
    try:
        with Context(**options | Options(timeout=timeout)) as context:
            return only_solution(made, context, for_print=True)
    except VerdictError as error:
        raise SolverError(f"the result came out as {error.verdict}, so it is withheld") from error


def known_fill(puzzle: Puzzle) -> Fill | None:
    """The setter's own digits, if the puzzle has them and they solve it."""
    return as_fill(puzzle.fill) if puzzle.fill and is_solution(puzzle, puzzle.fill) else None


def checked(puzzle: Puzzle, fill: Fill) -> Solution:
    rows = board_of(puzzle).layout.as_rows(fill)
    if not is_solution(puzzle, rows):
        raise SolverError("the solution that was found breaks the rules, so it is withheld")
    return rows


def decide(
    board: Board,
    context: Context,
    known: Fill | None = None,
    prove: bool = True,
    budget: int | None = None,
) -> Decision:
    """Reach a board's verdict.

    `known` is a solution, if the caller has one. `budget` bounds each solve's conflicts.

    The areas share no run, so the puzzle has a solution if each area has one, and a second if any
    area has. If presolve leaves no area open, it has shown that no other digit fits anywhere.
    """
    solution = known  # what can be shown if a limit is reached
    second: Found | None = None
    try:
        context.deadline.check()
        split = Split(board, context)
        fill = split.settled
        for cells in split.groups:
            with AreaSearch(split, cells, context, budget) as area_search:
                digits = {cell: known[cell] for cell in cells} if known else first_of(area_search)
                for cell, digit in digits.items():
                    fill[cell] = digit
                if cells is split.groups[-1]:
                    solution = fill  # every area now has its digits
                if prove and second is None:
                    outcome = area_search.second(digits)
                    if not isinstance(outcome, Refuted):
                        second = outcome
    except NoSolution as reason:
        return Decision(Verdict.NONE, reason=reason)
    except LimitError as limit:
        return Decision(Verdict.UNKNOWN, solution, reason=limit)
    if not prove:
        return Decision(Verdict.UNKNOWN, fill, reason="no second solution was looked for")
    if second is not None:
        return Decision(Verdict.MULTIPLE, fill, filled_with(fill, second.digits))
    return Decision(Verdict.UNIQUE, fill)


def first_of(area_search: AreaSearch) -> Digits:
    """One solution of an area. Raises NoSolution."""
    outcome = area_search.first()
    if isinstance(outcome, Refuted):
        raise NoSolution(lambda: "no way to fill the grid meets all the clues at once")
    return outcome.digits
