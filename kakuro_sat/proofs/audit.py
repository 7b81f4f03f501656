"""Check a certificate with checker.py, which shares no code with what wrote it."""

from __future__ import annotations

import os
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from kakuro_sat.checker import Clause, Rejected, Tick, check, check_proof
from kakuro_sat.core.errors import InputError, SolverError
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import printable
from kakuro_sat.proofs.folder import EVERY_FILE
from kakuro_sat.sat import dimacs
from kakuro_sat.system import programs
from kakuro_sat.system.deadline import Deadline, Progress
from kakuro_sat.system.files import PathName

_GIB = 2**30
_MOST_UNPACKED = _GIB  # so that a small zip cannot fill the disk
_VERIFIED = {"s VERIFIED", "s VERIFIED UNSAT"}  # as drat-trim and cake_lpr say it


@dataclass(frozen=True)
class Audit:
    """`verdict` is what a valid certificate proves, and is unknown for any other."""

    valid: bool
    verdict: Verdict
    passed: tuple[str, ...]
    fault: str | None = None


def audit(
    folder: PathName,
    *,
    checker: str | Sequence[str] | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Check a certificate, in a folder or a zip of one.

    `checker` is a command such as "drat-trim", to check the proof in place of our own code.
    """
    words = None if checker is None else programs.command_words(checker)
    deadline = Deadline(timeout, progress)
    passed: list[str] = []
    with tempfile.TemporaryDirectory(prefix="kakuro-sat-") as scratch:
        place = _unpacked(Path(folder), Path(scratch)) if os.path.isfile(folder) else Path(folder)
        if not any((place / name).exists() for name in EVERY_FILE):
            advice = "Give the folder that `kakuro-sat certify` wrote, or the workbench's zip."
            raise InputError("there is no certificate here", source=str(folder), advice=advice)

        def by_command(proof: Path, variables: int, clauses: list[Clause], _: Tick) -> None:
            assert words
            # It gets our own copy of the formula, so that it cannot read it another way.
            cnf = Path(scratch, "formula.cnf")
            cnf.write_text(dimacs.cnf_text(variables, clauses, deadline))
            _require_verified([*words, str(cnf), str(proof.absolute())], deadline)

        deadline.begin("checking the certificate")
        try:
            verdict = check(
                place, passed.append, deadline.check, by_command if words else check_proof
            )
        except Rejected as fault:
            return Audit(False, Verdict.UNKNOWN, tuple(passed), printable(str(fault)))
    return Audit(True, Verdict(verdict), tuple(passed))


def _unpacked(archive: Path, scratch: Path) -> Path:
    """Only a certificate's own files are taken, and no path in the zip is followed."""
    try:
        with zipfile.ZipFile(archive) as packed:
            members = [m for m in packed.infolist() if PurePosixPath(m.filename).name in EVERY_FILE]
            paths = [PurePosixPath(member.filename) for member in members]
            in_several_folders = len({path.parent for path in paths}) > 1
            has_a_name_twice = len(set(paths)) < len(paths)
            if in_several_folders or has_a_name_twice:
                raise InputError("this zip holds more than one certificate", source=str(archive))
            if sum(member.file_size for member in members) > _MOST_UNPACKED:
                cause = f"this zip unpacks past the limit of {_MOST_UNPACKED // _GIB} GiB"
                raise InputError(
                    cause, source=str(archive), advice="Unpack it, and give the folder."
                )
            for member, path in zip(members, paths, strict=True):
                (scratch / path.name).write_bytes(packed.read(member))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        advice = "Give the certificate's folder, or the workbench's zip."
        raise InputError(
            f"this is no usable zip: {error}", source=str(archive), advice=advice
        ) from None
    return scratch


def _require_verified(words: list[str], deadline: Deadline) -> None:
    """Run an outside checker. It must exit with 0, and each of its answers must be a yes."""
    done = programs.run(words, deadline)
    answers = {line.strip() for line in done.output.splitlines() if line.startswith("s ")}
    if not answers:
        raise SolverError(f"{words[0]} gave no answer (status {done.status}). {done.complaint}")
    if not answers <= _VERIFIED or done.status:
        raise Rejected(f"{words[0]} did not verify the proof")
