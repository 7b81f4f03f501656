"""Write down a verdict with evidence that needs no trust in us.

For several solutions, the evidence is two of them. For a unique puzzle it is the solution, a
formula that blocks that solution, and a DRAT proof that the formula is unsatisfiable. For no
solution it is an argument from the sums if there is one, and otherwise a DRAT proof for the plain
formula.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import InputError, LimitError, SolverError
from kakuro_sat.core.puzzle import Puzzle, board_of, written_in
from kakuro_sat.core.results import Result, Verdict, with_puzzle
from kakuro_sat.formats.reading import read_text
from kakuro_sat.formats.text import decode
from kakuro_sat.formats.writing import dumps
from kakuro_sat.presolve import arithmetic
from kakuro_sat.proofs import folder as names
from kakuro_sat.proofs.statement import Statement
from kakuro_sat.sat.remote import Remote
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import result_of
from kakuro_sat.system.files import PathName, locked, make_folder, write_together

# Its proofs need only unit propagation, which is all that our checker knows.
_PROVER = "cadical195"
_LONGEST_COMMENT = 60_000  # drat-trim fails on one over 64 kB
_ELSEWHERE = "Choose another folder, or add --force to replace it."


def certify(
    puzzle: Puzzle, folder: PathName, *, force: bool = False, **options: Unpack[Options]
) -> Result:
    """Write a certificate of the puzzle's verdict. For unknown, nothing is written.

    An earlier certificate in the folder is replaced. Other files of those names need `force`.
    """
    return write_certificate(puzzle, Path(folder), options, force=force, over_any_puzzle=True)


def write_certificate(
    puzzle: Puzzle,
    folder: Path,
    options: Options,
    *,
    force: bool,
    over_any_puzzle: bool = False,
    found: tuple[Result, dict[str, str]] | None = None,
) -> Result:
    """As `certify`, but another puzzle's certificate stays unless one of the flags is set.

    `found` is the puzzle's `evidence`, if a worker with no access to the folder has made it.
    """

    def refuse_losses(written: Iterable[str]) -> None:
        if not force:
            _refuse_to_replace(folder, written)
            if not over_any_puzzle:
                _refuse_another_puzzle(folder, puzzle)

    # Which files will be written depends on the verdict. Beside an earlier certificate, only the
    # certain ones are asked about before the solving.
    refuse_losses([names.PUZZLE] if names.manifest_in(folder) else names.EVERY_FILE)
    result, files = found or evidence(puzzle, **options)
    if files:
        with locked(make_folder(folder)):
            refuse_losses(files)
            earlier = names.manifest_in(folder)
            # The manifest is written twice: first as unfinished, and last of all in full. So a run
            # that is cut short leaves nothing that looks like a valid certificate.
            in_order = [(names.MANIFEST, json.dumps(names.UNFINISHED)), *files.items()]
            write_together([(folder / name, text) for name, text in in_order])
            if earlier:
                for name in names.files_of(earlier) - files.keys():
                    (folder / name).unlink(missing_ok=True)
    return with_puzzle(puzzle, result)


def _refuse_to_replace(folder: Path, written: Iterable[str]) -> None:
    manifest = names.manifest_in(folder)
    if manifest and names.is_unfinished(manifest):
        return  # the run that was cut short had asked this already
    ours = names.files_of(manifest) if manifest else set()
    for name in written:
        if name not in ours and os.path.lexists(folder / name):
            cause = "this file is in the way, and is not part of a certificate"
            raise InputError(cause, source=str(folder / name), advice=_ELSEWHERE)


def _refuse_another_puzzle(folder: Path, puzzle: Puzzle) -> None:
    """A new title or author does not make another puzzle."""
    manifest, path = names.manifest_in(folder), folder / names.PUZZLE
    if not manifest or (names.is_unfinished(manifest) and not path.exists()):
        return
    try:
        earlier = read_text(decode(path.read_bytes()), "grid")
    except (OSError, InputError):
        cause = "this folder holds a certificate whose puzzle cannot be read"
        raise InputError(cause, source=str(folder), advice=_ELSEWHERE) from None
    if (earlier.grid, earlier.digits) != (puzzle.grid, puzzle.digits):
        cause = "this folder holds the certificate of another puzzle"
        raise InputError(cause, source=str(folder), advice=_ELSEWHERE)


def evidence(puzzle: Puzzle, **options: Unpack[Options]) -> tuple[Result, dict[str, str]]:
    """The verdict, and the text of each file of its certificate."""
    with Context(**options) as context:
        result = result_of(puzzle, context)
        if result.verdict == Verdict.UNKNOWN:
            return result, {}
        files = {names.PUZZLE: dumps(replace(puzzle, highlights=()))}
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
            statement = Statement(puzzle, context.encoding, blocked=result.solution)
            try:
                files[cnf], files[drat] = _proved(statement, context)
            except LimitError as limit:
                return Result(Verdict.UNKNOWN, result.solution, reason=str(limit)), {}
            result = replace(result, proof="sat" if result.solution else None)
            manifest |= {
                "evidence": "proof",
                "encoding": context.encoding.name,
                "encoding_version": context.encoding.version,
                "prover": _PROVER,
                "check": f"drat-trim {cnf} {drat}",
            }
    return result, files | {names.MANIFEST: json.dumps(manifest, indent=2) + "\n"}


def _solution_text(puzzle: Puzzle, solution: Solution) -> str:
    return dumps(replace(puzzle, grid=written_in(puzzle, solution), fill=None, highlights=()))


def _proved(statement: Statement, context: Context) -> tuple[str, str]:
    """The text of the formula, and of a proof that it is unsatisfiable."""
    prover = Remote(_PROVER, context.clock)
    try:
        context.clock.begin("writing the proof")
        formula = statement.formula(context.clock)
        proof = prover.refute(formula.clauses)
    finally:
        prover.stop()
    if proof is None:
        raise SolverError(
            "the prover found a model where there should be none; nothing is certified"
        )
    # The line "0" is the empty clause, which ends a proof.
    if "0" in proof:
        proof = proof[: proof.index("0")]
    lines = [line for line in proof if not _deletes_a_unit(line)]
    lines.append("0")
    return statement.text(formula, context.clock, _LONGEST_COMMENT), "\n".join(lines) + "\n"


def _deletes_a_unit(line: str) -> bool:
    """Whether a line is like "d 7 0". drat-trim warns of each of those, and ignores it."""
    if not line.startswith("d"):
        return False
    literals = set(line.split()) - {"d", "0"}
    return len(literals) <= 1
