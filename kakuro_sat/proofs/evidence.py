"""The files of a certificate: a verdict, with evidence that needs no trust in us.

For several solutions, the evidence is two of them. For a unique puzzle it is the solution, a
formula that blocks that solution, and a DRAT proof that the formula is unsatisfiable. For no
solution it is an argument from the sums if there is one, and otherwise a DRAT proof for the plain
formula.
"""

import json
from dataclasses import replace
from typing import Unpack

from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import LimitError, SolverError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Result, Verdict
from kakuro_sat.formats.writing import dumps, text_of
from kakuro_sat.presolve import arithmetic
from kakuro_sat.proofs import folder as names
from kakuro_sat.proofs.statement import Statement, statement_of
from kakuro_sat.sat.native import PROVER
from kakuro_sat.sat.session import refutation
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import result_of

_LONGEST_COMMENT = 60_000  # drat-trim fails on one over 64 kB


def evidence(puzzle: Puzzle, **options: Unpack[Options]) -> tuple[Result, dict[str, str]]:
    """The verdict, and the text of each file of its certificate."""
    with Context(**options) as context:
        # Without its remarks, a puzzle is written with no answer typed in.
        files = {names.PUZZLE: dumps(replace(puzzle, highlights=(), remarks=()))}
        result = result_of(puzzle, context)
        if result.verdict == Verdict.UNKNOWN:
            return result, {}
        for name, solution in (names.SOLUTION, result.solution), (names.SECOND, result.second):
            if solution:
                files[name] = _solution_text(puzzle, solution)
        manifest = {"format": names.FORMAT, "version": names.VERSION, "verdict": result.verdict}
        if result.verdict == Verdict.MULTIPLE:
            manifest["evidence"] = "two solutions"
        elif argument := arithmetic.objection(board_of(puzzle)):
            manifest |= {"evidence": "arithmetic", "argument": argument}
        else:
            cnf, drat = names.UNIQUENESS if result.solution else names.REFUTATION
            try:
                statement = statement_of(
                    puzzle, context.encoding, context.deadline, totals=context.totals
                )
                files[cnf], files[drat] = _proved(
                    statement._replace(blocked=result.solution), context
                )
            except LimitError as limit:
                return Result(Verdict.UNKNOWN, result.solution, reason=str(limit)), {}
            result = replace(result, proof="sat")
            manifest |= {
                "evidence": "proof",
                "encoding": context.encoding.name,
                "encoding_version": context.encoding.version,
                "totals": context.totals,
                "prover": PROVER,
                "check": f"drat-trim {cnf} {drat}",
            }
    return result, files | {names.MANIFEST: json.dumps(manifest, indent=2) + "\n"}


def _solution_text(puzzle: Puzzle, solution: Solution) -> str:
    return text_of(replace(puzzle, highlights=()), answer=solution)


def _proved(statement: Statement, context: Context) -> tuple[str, str]:
    """The text of the formula, and of a proof that it is unsatisfiable."""
    context.deadline.begin("writing the proof")
    formula = statement.formula(context.deadline)
    proof = refutation(formula.clauses, context.deadline)
    if proof is None:
        raise SolverError(
            "the prover found a model where there should be none; nothing is certified"
        )
    # The line "0" is the empty clause, which ends a proof.
    if "0" in proof:
        proof = proof[: proof.index("0")]
    lines = [line for line in proof if not _deletes_a_unit(line)]
    lines.append("0")
    return statement.text(formula, context.deadline, _LONGEST_COMMENT), "\n".join(lines) + "\n"


def _deletes_a_unit(line: str) -> bool:
    """Whether a line is like "d 7 0". drat-trim warns of each of those, and ignores it."""
    if not line.startswith("d"):
        return False
    literals = set(line.split()) - {"d", "0"}
    return len(literals) <= 1
