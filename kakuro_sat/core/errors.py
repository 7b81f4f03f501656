"""Everything that we raise on purpose."""

from __future__ import annotations

from kakuro_sat.core.words import printable, shorten


class KakuroError(Exception):
    """The base of our errors. Its text is written for people."""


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
        lines = [self.headline]
        if self.text:
            lines.append(f"  {self.line} | {shorten(self.text, 160)}")
        if self.advice:
            lines.append(self.advice)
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

    @classmethod
    def of(cls, feature: str, extra: str, advice: str = "") -> MissingExtraError:
        return cls(
            f"{feature} needs the '{extra}' extra. In the project's folder, run "
            f"pip install '.[{extra}]' (or pipx install --force '.[{extra}]'). {advice}".strip()
        )
