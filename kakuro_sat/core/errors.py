"""Everything that we raise on purpose.

An error says what went wrong, and often what to do about it. Advice that names a flag or a command
makes no sense in the workbench, which has neither, so it has a field of its own, `command_advice`.
`str(error)` includes it, and `error.for_workbench()` does not.
"""

from __future__ import annotations

from kakuro_sat.core.words import printable, shorten


class KakuroError(Exception):
    """The base of our errors. Its text is written for people."""

    def __init__(self, message: object = "", *, advice: str = "", command_advice: str = "") -> None:
        super().__init__(message)
        self.advice = advice
        self.command_advice = command_advice

    @property
    def headline(self) -> str:
        """What went wrong, without the advice."""
        return str(self.args[0])

    def __str__(self) -> str:
        return f"{self.for_workbench()} {self.command_advice}".strip()

    def for_workbench(self) -> str:
        """The error's text, without the advice that needs the command line."""
        return f"{self.headline}. {self.advice}" if self.advice else self.headline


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
        command_advice: str = "",
    ) -> None:
        super().__init__(cause, advice=advice, command_advice=command_advice)
        self.cause = cause
        self.source = source
        self.line = line
        self.cell = str(cell)
        self.row: int = getattr(cell, "row", 0)  # of that cell, or 0
        self.text = text

    @property
    def headline(self) -> str:
        """Where and why, without the quoted line and the advice."""
        place = [shorten(self.source, 200), f"line {self.line}" if self.line else "", self.cell]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause

    def __str__(self) -> str:
        return self._message(f"{self.advice} {self.command_advice}".strip())

    def for_workbench(self) -> str:
        return self._message(self.advice)

    def _message(self, advice: str) -> str:
        lines = [self.headline]
        if self.text:
            lines.append(f"  {self.line} | {shorten(self.text, 160)}")
        if advice:
            lines.append(advice)
        return "\n".join(map(printable, "\n".join(lines).split("\n")))


class SolverError(KakuroError):
    """A SAT solver could not be started, crashed, or gave an answer that does not hold."""


class LimitError(KakuroError):
    """Time or effort ran out. It is raised, never returned, so that it cannot pass for UNSAT."""


class VerdictError(KakuroError):
    """The work cannot be done on a puzzle with this `verdict`."""

    def __init__(
        self, message: str, verdict: str = "unknown", *, advice: str = "", command_advice: str = ""
    ) -> None:
        super().__init__(message, advice=advice, command_advice=command_advice)
        self.verdict = verdict


class MissingExtraError(KakuroError, ImportError):
    """A feature needs packages that the core install leaves out."""

    extra = ""  # the name of the one that would supply them, if there is one

    @classmethod
    def of(cls, feature: str, extra: str, advice: str = "") -> MissingExtraError:
        error = cls(
            f"{feature} needs the '{extra}' extra. In the project's folder, run "
            f"pip install '.[{extra}]' (or pipx install --force '.[{extra}]'). {advice}".strip()
        )
        error.extra = extra
        return error
