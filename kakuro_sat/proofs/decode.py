"""An external solver's answer, back in the puzzle's terms."""

from collections.abc import Iterable
from dataclasses import dataclass

from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.encoding.formula import Formula
from kakuro_sat.proofs.statement import FOREIGN, Statement, read_statement, solution_in
from kakuro_sat.reading.sources import naming
from kakuro_sat.sat import dimacs
from kakuro_sat.solving.verdict import verify
from kakuro_sat.system.deadline import Deadline

# How long our own engine may take to check an UNSAT answer. Most puzzles need under a second.
_CROSS_CHECK_SECONDS = 10


@dataclass(frozen=True)
class Decoded:
    """`solution` is the model's grid or, for a unique puzzle, the blocked one.

    A model of the plain formula leaves the verdict unknown: it says nothing of a second solution.
    """

    puzzle: Puzzle
    satisfiable: bool | None
    verdict: Verdict
    solution: Solution | None
    reason: str


def _is_our_formula(text: str) -> bool:
    """Whether a text opens with the comment that `export` writes first."""
    return "c kakuro-sat formula" in text[:100]


def decode(cnf: str, model: str | Iterable[int]) -> Decoded:
    """Read a solver's answer to a formula from `export`.

    The answer is competition output, the text of MiniSat's result file, or a list of literals such
    as PySAT's `get_model()` gives. Only a text can say "UNSAT": None and an empty list do not.
    """
    with naming("the formula"):
        if isinstance(model, str) and _is_our_formula(model) and not _is_our_formula(cnf):
            raise InputError("this is not a formula", advice="Give CNF first, and then MODEL.")
        parsed = dimacs.read_cnf(cnf)
        statement = read_statement(parsed)
    formula = statement.formula(Deadline())
    with naming("the model"):
        if not isinstance(model, str):
            return _of_model(statement, formula, dimacs.checked_literals(model))
        satisfiable, literals = dimacs.read_output(model)
        if satisfiable is None:
            reason = "the solver gave up without an answer"
            return Decoded(statement.puzzle, None, Verdict.UNKNOWN, None, reason)
        if satisfiable:
            return _of_model(statement, formula, literals)
    if not statement.matches(parsed, formula):
        cause = "its clauses are not those of its puzzle, so UNSAT says nothing about the puzzle"
        raise InputError(cause, source="the formula", advice="Export it again.")
    return _of_unsat(statement)


def _of_model(statement: Statement, formula: Formula, literals: list[int]) -> Decoded:
    puzzle = statement.puzzle
    try:
        model = dimacs.full_model(literals, formula.variables, formula.clauses)
    except InputError as error:
        raise InputError(error.cause, advice=f"Is it whole? {FOREIGN}") from None
    rows = solution_in(model, formula, puzzle)
    if statement.blocked:
        reason = "this is a second solution, beside the one that the formula blocks"
        return Decoded(puzzle, True, Verdict.MULTIPLE, rows, reason)
    reason = "this is a solution; `export --uniqueness` asks whether there is another"
    return Decoded(puzzle, True, Verdict.UNKNOWN, rows, reason)


def _of_unsat(statement: Statement) -> Decoded:
    # An UNSAT answer names no formula, so a mix-up of files could print a wrong "unique".
    puzzle, blocked = statement.puzzle, statement.blocked
    ours = verify(puzzle, timeout=_CROSS_CHECK_SECONDS)
    counterexample = ours.second if blocked else ours.solution
    if counterexample:
        what = "a second solution" if blocked else "a solution"
        cause = f"it says UNSAT, but the puzzle has {what}"
        raise InputError(cause, source="the model", advice=FOREIGN)
    unchecked = " (on the solver's word alone)" if ours.verdict == Verdict.UNKNOWN else ""
    if blocked:
        reason = (
            f"the uniqueness formula is UNSAT, so the blocked solution is the only one{unchecked}"
        )
        return Decoded(puzzle, False, Verdict.UNIQUE, blocked, reason)
    reason = f"the formula is UNSAT, so the puzzle has no solution{unchecked}"
    return Decoded(puzzle, False, Verdict.NONE, None, reason)
