"""Check a certificate with no SAT solver, trusting nothing in it but the puzzle."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import InputError, SolverError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import check, is_solution
from kakuro_sat.encoding.formula import Formula
from kakuro_sat.formats.answers import load_answer
from kakuro_sat.formats.reading import load
from kakuro_sat.presolve import arithmetic
from kakuro_sat.proofs import folder as names
from kakuro_sat.proofs.statement import Statement, encoding_of
from kakuro_sat.sat import dimacs, rup
from kakuro_sat.system import programs
from kakuro_sat.system.clock import Clock, Progress
from kakuro_sat.system.files import PathName, file_error


@dataclass(frozen=True)
class Audit:
    """`verdict` is what a valid certificate proves, and is unknown for any other."""

    valid: bool
    verdict: Verdict
    passed: tuple[str, ...]
    fault: str | None = None


class _Rejected(Exception):
    pass


def audit(
    folder: PathName,
    *,
    checker: str | Sequence[str] | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Audit:
    """`checker` is a command such as "drat-trim", to check the proof in place of our own code."""
    place = Path(folder)
    if not any((place / name).exists() for name in names.EVERY_FILE):
        advice = "Give the folder that `kakuro-sat certify` wrote."
        raise InputError("there is no certificate here", source=str(place), advice=advice)
    words = None if checker is None else programs.command_words(checker)
    auditor = _Auditor(place, words, Clock(timeout, progress))
    try:
        verdict = auditor.verdict()
    except (_Rejected, InputError) as fault:
        return Audit(False, Verdict.UNKNOWN, tuple(auditor.passed), str(fault))
    return Audit(True, verdict, tuple(auditor.passed))


class _Auditor:
    def __init__(self, folder: Path, checker: list[str] | None, clock: Clock) -> None:
        self.folder = folder
        self.checker = checker
        self.clock = clock
        self.passed: list[str] = []

    def verdict(self) -> Verdict:
        manifest = names.read_manifest(self.folder)
        if manifest.get("version") != names.VERSION:
            raise _Rejected(
                f"the certificate has version {manifest.get('version')!r}, and this release reads "
                f"version {names.VERSION}. If a later kakuro-sat wrote it, upgrade."
            )
        puzzle = load(self.folder / names.PUZZLE, "grid")
        claim = manifest.get("verdict"), manifest.get("evidence")
        if claim == (Verdict.UNIQUE, "proof"):
            self._refuted(puzzle, self._solution(puzzle, names.SOLUTION), manifest)
        elif claim == (Verdict.NONE, "proof"):
            self._refuted(puzzle, None, manifest)
        elif claim == (Verdict.MULTIPLE, "two solutions"):
            if self._solution(puzzle, names.SOLUTION) == self._solution(puzzle, names.SECOND):
                raise _Rejected("the two solutions are the same")
            self.passed.append("the two solutions differ")
        elif claim == (Verdict.NONE, "arithmetic"):
            argument = arithmetic.objection(board_of(puzzle))
            if argument is None or argument != manifest.get("argument"):
                raise _Rejected("the manifest's arithmetic does not hold for this puzzle")
            self.passed.append(argument)
        else:
            raise _Rejected("the manifest names no verdict with evidence that could prove it")
        return Verdict(manifest["verdict"])

    def _solution(self, puzzle: Puzzle, name: str) -> Solution:
        rows = load_answer(self.folder / name, puzzle)
        if not is_solution(puzzle, rows):
            faults = check(puzzle, rows).faults
            why = faults[0].text if faults else "it leaves cells empty"
            raise _Rejected(f"{name} does not solve the puzzle: {why}")
        self.passed.append(f"{name} keeps every rule")
        return rows

    def _refuted(self, puzzle: Puzzle, blocked: Solution | None, manifest: dict[str, Any]) -> None:
        cnf, drat = names.UNIQUENESS if blocked else names.REFUTATION
        encoding = encoding_of(manifest.get("encoding"), manifest.get("encoding_version"))
        statement = Statement(puzzle, encoding, blocked=blocked)
        self.clock.begin("rebuilding the formula")
        formula = statement.formula(self.clock)
        stored = self._text(cnf)
        # Comparing text is much quicker, and nearly always enough.
        if stored != statement.text(formula) and not statement.matches(
            dimacs.read_cnf(stored), formula
        ):
            raise _Rejected(
                f"{cnf} is not the formula of this puzzle{' and solution' * bool(blocked)}"
            )
        self.passed.append(f"{cnf} is the formula rebuilt from the puzzle")
        self.clock.begin("checking the proof")
        if self.checker:
            flaw = self._ask_checker(self.checker, formula, self.folder / drat)
        else:
            lines = self._text(drat).splitlines()
            flaw = rup.flaw_in(lines, formula.variables, formula.clauses, self.clock)
        if flaw:
            raise _Rejected(f"{drat}: {flaw}")
        self.passed.append(f"{drat} refutes it")

    def _text(self, name: str) -> str:
        try:
            return (self.folder / name).read_text(encoding="utf-8", errors="replace")
        except OSError as error:
            raise file_error("read", self.folder / name, error) from error

    def _ask_checker(self, words: list[str], formula: Formula, proof: Path) -> str | None:
        # The checker gets our own copy of the formula, so that it cannot read it another way.
        with tempfile.TemporaryDirectory(prefix="kakuro-sat-") as scratch:
            cnf = Path(scratch, "formula.cnf")
            cnf.write_text(dimacs.cnf_text(formula.variables, formula.clauses))
            done = programs.run([*words, str(cnf), str(proof.absolute())], self.clock)
        answers = {line.strip() for line in done.output.splitlines() if line.startswith("s ")}
        if not answers:
            raise SolverError(f"{words[0]} gave no answer (status {done.status}). {done.complaint}")
        if answers != {"s VERIFIED"} or done.status:
            return f"{words[0]} did not verify it"
        return None
