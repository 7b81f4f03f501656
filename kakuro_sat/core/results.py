"""What a solve gives back."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import KakuroError, LimitError, VerdictError


class Verdict(StrEnum):
    """How many solutions a puzzle has. UNKNOWN says that the work stopped short of the answer."""

    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Stage:
    """The effort of one stage of the pipeline.

    `conflicts` is None if a solver worked in this stage and did not say how many it met.
    """

    name: str
    seconds: float = 0.0
    variables: int = 0
    clauses: int = 0
    conflicts: int | None = 0


def total_conflicts(one: int | None, other: int | None) -> int | None:
    """A total is unknown if any part of it is."""
    if one is None or other is None:
        return None
    return one + other


@dataclass(frozen=True)
class Result:
    """A verdict with its evidence. An unknown result still has a solution if one was found.

    For a unique puzzle `proof` is "sat" if a SAT solver refuted the blocked formula of the whole
    puzzle, and otherwise "presolve". If time ran out on that proof alone, `reason` says so.
    """

    verdict: Verdict
    solution: Solution | None = None
    second: Solution | None = None
    reason: str | None = None
    stats: tuple[Stage, ...] = field(default=(), compare=False, repr=False)
    proof: Literal["sat", "presolve"] | None = field(default=None, compare=False)


def verdict_of(error: KakuroError) -> Verdict | None:
    """What an error says about its puzzle. None is for bad input, or a failure of our tools."""
    if isinstance(error, VerdictError):
        return Verdict(error.verdict)
    return Verdict.UNKNOWN if isinstance(error, LimitError) else None
