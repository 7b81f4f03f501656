"""Another program as the solver or proof checker. It is run without a shell."""

from __future__ import annotations

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kakuro_sat.core.clock import Clock
from kakuro_sat.core.errors import InputError, LimitError, SolverError
from kakuro_sat.core.words import printable, shorten
from kakuro_sat.sat import dimacs
from kakuro_sat.sat.native import Clause, Reply

_EXIT_STATUS = {True: 10, False: 20}
_MOST_OUTPUT = 2**28


def command_words(command: str | Sequence[str]) -> list[str]:
    """Split a command as a shell would, and see that its program exists."""
    try:
        words = shlex.split(command, posix=os.name != "nt") if isinstance(command, str) else command
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not words:
        raise InputError("the command is empty")
    if not shutil.which(words[0]):
        raise SolverError(f"the program '{printable(words[0])}' was not found, or cannot be run")
    return list(words)


class Finished(NamedTuple):
    status: int
    output: str
    complaint: str


def run(words: Sequence[str], clock: Clock) -> Finished:
    """Run a program to its end or the deadline. Whatever it started is killed with it."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
        except OSError as error:
            raise SolverError(f"cannot run '{printable(words[0])}': {error.strerror}") from error
        try:
            while process.poll() is None:
                clock.check()
                if sum(os.fstat(f.fileno()).st_size for f in (output, errors)) > _MOST_OUTPUT:
                    raise SolverError(f"{words[0]} printed more than {_MOST_OUTPUT >> 20} MiB")
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.05)
        finally:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
        output.seek(0)
        errors.seek(0)
        complaint = errors.read(1000).decode(errors="replace").strip().partition("\n")[0]
        text = output.read().decode(errors="replace")
        return Finished(process.returncode, text, printable(shorten(complaint, 200)))


class External:
    """Takes the calls of Native. Every solve writes the whole formula and runs the program."""

    def __init__(self, words: Sequence[str], clock: Clock) -> None:
        self._words = list(words)
        if not any("{cnf}" in word for word in words):
            self._words.append("{cnf}")
            if Path(words[0]).stem == "minisat" and not any("{model}" in word for word in words):
                self._words.append("{model}")
        self._clock = clock
        self._clauses: list[Clause] = []

    def add(self, clauses: Sequence[Clause]) -> None:
        self._clauses += clauses

    def prefer(self, literals: Sequence[int]) -> None:
        """DIMACS has no way to say this, and it is only a hint."""

    def solve(self, assumptions: Sequence[int], budget: int | None) -> Reply:
        clauses = [*self._clauses, *[(literal,) for literal in assumptions]]
        variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
        name = printable(self._words[0])
        with tempfile.TemporaryDirectory(prefix="kakuro-sat-") as folder:
            cnf, model = Path(folder, "formula.cnf"), Path(folder, "model.txt")
            cnf.write_text(dimacs.cnf_text(variables, clauses))
            words = [
                w.replace("{cnf}", str(cnf)).replace("{model}", str(model)) for w in self._words
            ]
            status, output, complaint = run(words, self._clock)
            if model.exists():
                output = model.read_text(errors="replace")
        said = f" It said: {complaint}" if complaint else ""
        if status not in (0, *_EXIT_STATUS.values()):
            raise SolverError(f"the solver {name} failed (status {status}).{said}")
        try:
            satisfiable, literals = dimacs.read_answer(output)
            if satisfiable is None:
                raise LimitError(f"the solver {name} gave up")
            if status not in (0, _EXIT_STATUS[satisfiable]):
                raise InputError(f"its exit status {status} contradicts it")
            found = dimacs.full_model(literals, variables, clauses) if satisfiable else []
        except InputError as error:
            raise SolverError(f"the answer of {name} is unusable: {error.cause}.{said}") from None
        return Reply(satisfiable, found, list(assumptions), 0)
