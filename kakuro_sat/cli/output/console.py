"""Standard output, standard error, the progress line and the exit codes.

A result goes to standard output, by `emit`, `say` or `emit_json`. A remark about it goes to
standard error, by `note` or `warn`, so that a pipe gets the result alone.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from time import monotonic
from typing import Any, NoReturn

import click

from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import printable
from kakuro_sat.drawing.terminal import Look
from kakuro_sat.ownership.rule import (
    PUZZLE,
    Kind,
    Output,
    check_not_a_source,
    check_replaceable,
    write,
)
from kakuro_sat.system.deadline import Progress
from kakuro_sat.system.streams import enable_colour, terminal_width


class Exit(IntEnum):
    DONE = 0
    FAULT = 1
    BAD_INPUT = 2
    MULTIPLE = 3
    NONE = 4
    UNKNOWN = 5
    INTERRUPTED = 130
    CLOSED_PIPE = 141


EXIT_OF = {
    None: Exit.BAD_INPUT,
    Verdict.UNIQUE: Exit.DONE,
    Verdict.MULTIPLE: Exit.MULTIPLE,
    Verdict.NONE: Exit.NONE,
    Verdict.UNKNOWN: Exit.UNKNOWN,
}

# ANSI codes for bold colours. A word that is not listed, such as "unique" or a grade, is green.
_RED, _GREEN, _YELLOW, _MAGENTA = "1;31", "1;32", "1;33", "1;35"
_STYLE_OF = {
    "multiple": _YELLOW,
    "unknown": _MAGENTA,
    "none": _RED,
    "error": _RED,
    "rejected": _RED,
    "failed": _RED,
}
_WIDEST_TEXT = 100  # longer lines are hard to read, however wide the terminal is
_QUIET_SECONDS = 0.5  # work that ends sooner shows no progress line
_REDRAW_SECONDS = 0.1


def finish(code: Exit) -> NoReturn:
    click.get_current_context().exit(int(code))


def on_terminal() -> bool:
    return sys.stdout.isatty()


def look() -> Look:
    """What standard output can show: colour, Unicode, and how many columns."""
    if not on_terminal():
        return Look()
    colour = not os.environ.get("NO_COLOR") and enable_colour()
    width = terminal_width(sys.stdout, _WIDEST_TEXT)
    return Look(colour, "utf" in sys.stdout.encoding.lower(), width)


def verdict_word(word: str) -> str:
    return look().paint(word, _STYLE_OF.get(word, _GREEN))


def is_forced() -> bool:
    """Whether the running command was given --force."""
    return bool(click.get_current_context().meta["force"])


def check_output(output: str | None, kind: Kind, sources: Sequence[str] = ()) -> None:
    """Refuse, before any work, a file of -o that may not be replaced."""
    if output is not None and output != "-" and not is_forced():
        check_replaceable(output, kind)
        check_not_a_source(output, sources)


def emit(content: str | bytes, output: str | None = None, kind: Kind = PUZZLE) -> None:
    """Write a result, as it is, to standard output or to the file of -o."""
    if output is not None and output != "-":
        write([Output(output, kind, content)], is_forced())
        return
    progress_done()
    if isinstance(content, bytes):
        sys.stdout.buffer.write(content)
    elif on_terminal():
        click.echo(content, nl=False)  # it knows the Windows console
    else:
        sys.stdout.write(content)
    sys.stdout.flush()


def say(*lines: str) -> None:
    emit("".join(line + "\n" for line in lines))


def wrapped(text: str, indent: str = "", later: str | None = None) -> str:
    """Fold text to the terminal's width. Lines after the first start with `later`."""
    later = indent if later is None else later
    width = min(look().width, _WIDEST_TEXT) - 1
    first, *rest = text.splitlines()
    lines = [click.wrap_text(first, width, indent, later)]
    return "\n".join(lines + [click.wrap_text(line, width, later, later + "    ") for line in rest])


def json_line(data: object) -> str:
    import json

    return json.dumps(data) + "\n"


def emit_json(data: dict[str, Any], output: str | None = None, kind: Kind = PUZZLE) -> None:
    """Write a puzzle's result, with the warnings that were given since the last one."""
    warnings = click.get_current_context().meta.pop("warnings", None)
    if warnings:
        data = data | {"warnings": warnings}
    emit(json_line(data), output, kind)


def note(*lines: str) -> None:
    progress_done()
    with suppress(OSError):  # that nobody hears a remark is no reason to stop
        sys.stderr.write("".join(line + "\n" for line in lines))
        sys.stderr.flush()


def has_warned() -> bool:
    return "warned" in click.get_current_context().meta


def warn(warnings: Sequence[str], source: str = "") -> None:
    """Print the warnings, and remember them for `emit_json` and `has_warned`."""
    remembered = click.get_current_context().meta
    if warnings:
        remembered["warned"] = True
    remembered.setdefault("warnings", []).extend(warnings)
    prefix = f"warning: {source}: " if source else "warning: "
    note(*(printable(prefix + text) for text in warnings))


def file_word(source: str) -> str:
    """A file's name as it must be typed in a shell."""
    from kakuro_sat.system.programs import quoted

    if source in ("-", "<stdin>"):
        return "FILE"
    if source.startswith("-"):
        source = os.path.join(os.curdir, source)  # or it would be taken for an option
    return quoted(source)


def command_line(command: str, source: str, *rest: str) -> str:
    """A command that the user can paste, whatever the file is called and however it is read."""
    words = ["kakuro-sat", command, file_word(source)]
    if command != "audit":  # it reads a certificate, and takes none of these flags
        words += _reading_flags()
    return printable(" ".join([*words, *rest]))


def _reading_flags() -> list[str]:
    """The flags of the running command that say how its file is read."""
    given = click.get_current_context().params
    flags = []
    if given.get("format"):
        flags.append(f"--from {given['format']}")
    if given.get("digits"):
        flags.append(f"--digits {given['digits']}")
    if given.get("across_first"):
        flags.append("--across-first")
    return flags


class _ProgressLine:
    """One line on a terminal's standard error. Quick work never shows it."""

    def __init__(self) -> None:
        self.started = monotonic()
        self.due = self.started + _QUIET_SECONDS
        self.width = 0

    def __call__(self, text: str) -> None:
        if (now := monotonic()) < self.due:
            return
        self.due = now + _REDRAW_SECONDS
        room = terminal_width(sys.stderr, 80) - 1
        line = printable(f"{now - self.started:.0f} s: {text or 'working'}")[:room]
        sys.stderr.write("\r" + line.ljust(self.width))
        sys.stderr.flush()
        self.width = len(line)

    def clear(self) -> None:
        if self.width:
            sys.stderr.write("\r" + " " * self.width + "\r")
            sys.stderr.flush()
            self.width = 0


_LINE = _ProgressLine()
progress_done = _LINE.clear


def progress() -> Progress | None:
    """The function that shows progress, or None if standard error is no terminal."""
    return _LINE if sys.stderr.isatty() else None
