"""Other programs, which are run without a shell, and commands for the user's own shell."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from kakuro_sat.core.errors import InputError, SolverError
from kakuro_sat.core.words import printable, shorten
from kakuro_sat.system.children import Child
from kakuro_sat.system.deadline import Deadline

WINDOWS = os.name == "nt"
_MOST_OUTPUT_MIB = 256  # so that a program that never stops printing cannot fill the disk
_POLL_SECONDS = 0.05


def split(command: str) -> list[str]:
    """A command's words. On Windows a backslash is part of a path, and only " quotes."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if WINDOWS:
        lexer.escape, lexer.quotes = "", '"'
    return list(lexer)


def quoted(word: str) -> str:
    """One word, safe to paste into this system's shell."""
    if not WINDOWS:
        return shlex.quote(word)
    if re.search('[%$`"!]', word):
        return "FILE"  # no quoting of these suits both cmd and PowerShell
    return word if re.fullmatch(r"[\w.:/\\+-]+", word) else f'"{word}"'


def command_words(command: str | Sequence[str]) -> list[str]:
    """Split a command as a shell would, and see that its program exists."""
    try:
        words = split(command) if isinstance(command, str) else list(command)
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not words:
        raise InputError("the command is empty")
    if not shutil.which(words[0]):
        raise SolverError(f"the program '{printable(words[0])}' was not found, or cannot be run")
    return words


class Finished(NamedTuple):
    status: int
    output: str
    complaint: str  # the first line of its standard error, fit to quote in a message


def run(words: Sequence[str], deadline: Deadline) -> Finished:
    """Run a program to its end or the deadline. Whatever it started is killed with it."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            process = Child(words, subprocess.DEVNULL, output, errors)
        except OSError as error:
            raise SolverError(f"cannot run '{printable(words[0])}': {error.strerror}") from error
        try:
            while process.poll() is None:
                deadline.check()
                printed = sum(os.fstat(file.fileno()).st_size for file in (output, errors))
                if printed > _MOST_OUTPUT_MIB * 2**20:
                    raise SolverError(f"{words[0]} printed more than {_MOST_OUTPUT_MIB} MiB")
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
        finally:
            process.end()
        output.seek(0)
        errors.seek(0)
        complaint = errors.read(1000).decode(errors="replace").strip().partition("\n")[0]
        text = output.read().decode(errors="replace")
        return Finished(process.returncode, text, printable(shorten(complaint.strip(), 200)))
