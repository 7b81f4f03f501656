"""Run the command as a shell would, and collect its exit code and what it printed.

Starting Python and importing the package costs more than most commands do, so `run` calls the
command in this process. `run_process` is for tests that are about the process itself.
"""

import contextvars
import io
import os
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from contextlib import ExitStack, chdir, contextmanager, suppress
from pathlib import Path
from unittest import mock

from kakuro_sat import cli

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "kakuro_sat"]
_DESCRIPTORS = {"stdout": 1, "stderr": 2}
_HIDDEN_BY_PYTHON = DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning


def run_process(*arguments, stdin="", cwd=ROOT, env=None):
    words = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        words, input=stdin, cwd=cwd, env=env, capture_output=True, encoding="utf-8"
    )


def run(*arguments, stdin="", cwd=ROOT, env=None):
    """Gives what `run_process` gives, except that a crash raises its exception in the test."""
    words = ["kakuro-sat", *map(str, arguments)]
    environment = dict(os.environ if env is None else env)
    with ExitStack() as stack:
        stack.enter_context(chdir(cwd))
        stack.enter_context(mock.patch.dict(os.environ, environment, clear=True))
        stack.enter_context(mock.patch.object(sys, "argv", words))
        stack.enter_context(_piped_in(stdin))
        stack.enter_context(_settings_restored())
        stdout = stack.enter_context(_captured("stdout"))
        stderr = stack.enter_context(_captured("stderr"))
        stack.enter_context(_warnings_printed())
        code = contextvars.Context().run(_exit_code)
    return subprocess.CompletedProcess(words, code, stdout.getvalue(), stderr.getvalue())


def _exit_code():
    try:
        cli.run()
    except SystemExit as ending:
        return int(ending.code or 0)
    return 0


@contextmanager
def _settings_restored():
    """Undo what the command sets for the whole of its process."""
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    most_digits = sys.get_int_max_str_digits()
    try:
        yield
    finally:
        sys.set_int_max_str_digits(most_digits)
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)


@contextmanager
def _piped_in(text):
    """Standard input is a true pipe. A thread fills it, since a pipe holds only so much."""
    reading_end, writing_end = os.pipe()

    def fill():
        with suppress(OSError), open(writing_end, "wb") as pipe:  # a command need not read it all
            pipe.write(text.encode())

    threading.Thread(target=fill, daemon=True).start()
    with open(reading_end, encoding="utf-8") as stream, mock.patch.object(sys, "stdin", stream):
        yield


@contextmanager
def _captured(name):
    """Collect a stream at its descriptor, so that what C code or a child prints is seen too."""
    descriptor = _DESCRIPTORS[name]
    text = io.StringIO(newline=None)
    with tempfile.TemporaryFile() as file:
        original = os.dup(descriptor)
        os.dup2(file.fileno(), descriptor)
        try:
            with open(descriptor, "w", encoding="utf-8", closefd=False) as stream:
                with mock.patch.object(sys, name, stream):
                    yield text
        finally:
            os.dup2(original, descriptor)
            os.close(original)
        file.seek(0)
        text.write(file.read().decode())


@contextmanager
def _warnings_printed():
    """pytest keeps Python's warnings to itself, but a user would see them on standard error."""

    def show(message, category, filename, lineno, file=None, line=None):
        sys.stderr.write(warnings.formatwarning(message, category, filename, lineno, line))

    with warnings.catch_warnings():
        warnings.showwarning = show
        for category in _HIDDEN_BY_PYTHON:
            warnings.simplefilter("ignore", category)
        yield
