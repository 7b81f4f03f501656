"""A puzzle as DIMACS."""

from kakuro_sat.core.board import as_fill
from kakuro_sat.core.errors import LimitError, VerdictError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.encoding import DEFAULT_ENCODING
from kakuro_sat.proofs.statement import statement_of
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import result_of
from kakuro_sat.system.deadline import Progress


def export(
    puzzle: Puzzle,
    *,
    encoding: str = DEFAULT_ENCODING,
    uniqueness: bool = False,
    presolve: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
    totals: bool = True,
) -> str:
    """The puzzle's formula. With `uniqueness` one solution is blocked, so UNSAT means unique.

    That needs a solution: without one, this raises VerdictError. `totals` adds the region totals,
    which follow from the clues, and which a solver may need to refute a mistyped puzzle.
    """
    with Context(encoding=encoding, timeout=timeout, progress=progress) as context:
        statement = statement_of(
            puzzle, context.encoding, context.deadline, totals=totals, propagated=presolve
        )
        if uniqueness:
            result = result_of(puzzle, context)
            if result.verdict == Verdict.NONE:
                raise VerdictError(
                    f"there is no solution to block: {result.reason}", result.verdict
                )
            if result.verdict == Verdict.UNKNOWN:
                raise LimitError(result.reason)
            found = filter(None, [result.solution, result.second])
            statement = statement._replace(blocked=min(found, key=as_fill))
        context.deadline.begin("encoding")
        return statement.text(statement.formula(context.deadline), context.deadline)
