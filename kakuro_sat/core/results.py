"""What a solve gives back."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.errors import KakuroError, LimitError, VerdictError
from kakuro_sat.core.highlights import Highlight
from kakuro_sat.core.puzzle import Puzzle, notebook_picture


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
    """Add two counts of conflicts. The total is unknown if either is."""
    if one is None or other is None:
        return None
    return one + other


@dataclass(frozen=True)
class Result:
    """A verdict with its evidence. An unknown result still has a solution if one was found.

    For unique and none, `proof` is "sat" if a SAT solver refuted the formula of the whole puzzle,
    with any solution blocked, and otherwise "presolve", which here includes our own searches. If
    time ran out on the SAT proof of a unique puzzle, `reason` says so.

    A notebook draws the solution under the verdict, and picks out the cells where a second differs.
    """

    verdict: Verdict
    solution: Solution | None = None
    second: Solution | None = None
    reason: str | None = None
    stats: tuple[Stage, ...] = field(default=(), compare=False, repr=False)
    proof: Literal["sat", "presolve"] | None = field(default=None, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        # Worker processes send back thousands of results, and a puzzle is slow to unpickle.
        return {name: value for name, value in vars(self).items() if name != "_puzzle"}

    def _repr_svg_(self) -> str | None:
        puzzle: Puzzle | None = vars(self).get("_puzzle")
        if puzzle is None:
            return None
        # A filled grid alone would look like a proof that it is the only one.
        title = "No solution" if self.verdict == Verdict.NONE else self.verdict.capitalize()
        shown = replace(puzzle, title=title)
        if self.solution and self.second:
            cells = differences(self.solution, self.second)
            shown = replace(shown, highlights=tuple(Highlight(cell, "cell") for cell in cells))
        return notebook_picture(shown, self.solution)


def differences(first: Solution, second: Solution) -> list[Cell]:
    return [
        Cell(r, c)
        for r, rows in enumerate(zip(first, second, strict=True), 1)
        for c, (one, other) in enumerate(zip(*rows, strict=True), 1)
        if one != other
    ]


def with_puzzle(puzzle: Puzzle, result: Result) -> Result:
    """The result, which from here on knows the puzzle to draw in a notebook.

    The puzzle is no field, so that `dataclasses.asdict(result)` stays plain data.
    """
    vars(result)["_puzzle"] = puzzle
    return result


def verdict_of(error: KakuroError) -> Verdict | None:
    """What an error says about its puzzle. None is for bad input, or a failure of our tools."""
    if isinstance(error, VerdictError):
        return Verdict(error.verdict)
    return Verdict.UNKNOWN if isinstance(error, LimitError) else None
