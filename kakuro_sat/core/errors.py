"""Everything that we raise on purpose.

An error says what went wrong, and often what to do about it. Some remedies name a flag or a
command, and make no sense in the workbench, which has neither. Such a remedy is joined to the rest
of its message by `with_command_line`, which keeps the two apart:

    advice = with_command_line("Give one URL.", "`verify` takes a whole list.")
    raise InputError("a second URL, where one puzzle was expected", advice=advice)

`str(error)` then has the cause and both sentences, and `error.for_workbench()` has the cause and
"Give one URL." A warning is joined in the same way, and shortened by `without_command_line`.
"""

from __future__ import annotations

from kakuro_sat.core.words import printable, shorten


class _TwoPartText(str):
    """A whole message, which also knows its part that holds away from the command line.

    It is a `str` because advice and warnings are public, and are text to the programs that use
    them.
    """

    general: str


def with_command_line(general: str, remedy: str, separator: str = " ") -> str:
    """A text that holds anywhere (it may be empty), and then a remedy for the command line alone.

    Call this last: a text that is built from the result no longer knows its parts.
    """
    text = _TwoPartText(general + separator + remedy if general else remedy)
    text.general = general
    return text


def without_command_line(text: str) -> str:
    """The text, less any remedy that `with_command_line` joined to it."""
    return text.general if isinstance(text, _TwoPartText) else text


class KakuroError(Exception):
    """The base of our errors. Its text is written for people."""

    def for_workbench(self) -> str:
        """The error's text, without a remedy that needs the command line."""
        if self.args and isinstance(self.args[0], _TwoPartText):
            return self.args[0].general
        return str(self)


class InputError(KakuroError, ValueError):
    """A file, puzzle or argument that cannot be used, with where and why."""

    def __init__(
        self,
        cause: str,
        *,
        source: str = "",
        line: int | None = None,
        cell: object = "",
        text: str = "",
        advice: str = "",
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.cell = str(cell)
        self._row: int = getattr(cell, "row", 0)
        self.text = text
        self.advice = advice

    @property
    def headline(self) -> str:
        """Where and why, without the quoted line and the advice."""
        place = [shorten(self.source, 200), f"line {self.line}" if self.line else "", self.cell]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause

    def __str__(self) -> str:
        return self._message(self.advice)

    def for_workbench(self) -> str:
        return self._message(without_command_line(self.advice))

    def _message(self, advice: str) -> str:
        lines = [self.headline]
        if self.text:
            lines.append(f"  {self.line} | {shorten(self.text, 160)}")
        if advice:
            lines.append(advice)
        return "\n".join(map(printable, "\n".join(lines).split("\n")))


def row_of(error: InputError) -> int:
    """The row of the cell that the error names, or 0."""
    return error._row


class SolverError(KakuroError):
    """A SAT solver could not be started, crashed, or gave an answer that does not hold."""


class LimitError(KakuroError):
    """Time or effort ran out. It is raised, never returned, so that it cannot pass for UNSAT."""


class VerdictError(KakuroError):
    """The work cannot be done on a puzzle with this `verdict`."""

    def __init__(self, message: str, verdict: str = "unknown") -> None:
        super().__init__(message)
        self.verdict = verdict


class MissingExtraError(KakuroError, ImportError):
    """A feature needs packages that the core install leaves out."""

    _extra = ""

    @classmethod
    def of(cls, feature: str, extra: str, advice: str = "") -> MissingExtraError:
        error = cls(
            f"{feature} needs the '{extra}' extra. In the project's folder, run "
            f"pip install '.[{extra}]' (or pipx install --force '.[{extra}]'). {advice}".strip()
        )
        error._extra = extra
        return error


def extra_of(error: MissingExtraError) -> str:
    """The name of the extra that would supply what is missing, if there is one."""
    return error._extra
