"""Split a puzzle into what is settled and the areas that are still open, and solve one area."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from kakuro_sat.core.areas import Area, Digits, plain_area
from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.digits import ONLY
from kakuro_sat.encoding import combinations, encode
from kakuro_sat.presolve import arithmetic
from kakuro_sat.presolve.cuts import Unbalanced, settle_bridges
from kakuro_sat.presolve.narrowing import DeadEnd, Narrowing, narrow, open_area
from kakuro_sat.presolve.reasons import failure_text
from kakuro_sat.sat.session import Session
from kakuro_sat.solving.context import Context


class NoSolution(Exception):
    """Its text is the reason."""


class Split(NamedTuple):
    """The digits that every solution has, and the areas, smallest first, that share no run."""

    settled: Fill
    areas: list[Area]


def split(board: Board, context: Context) -> Split:
    """Raises NoSolution if presolve alone shows that there is none."""
    layout = board.layout
    if not context.presolve:
        regions = sorted(layout.regions, key=len)
        return Split([0] * layout.size, [plain_area(board, cells) for cells in regions])
    narrowed = presolved(board, context)
    settled = [ONLY[mask] for mask in narrowed.candidates]
    groups = sorted(layout.groups(narrowed.open_cells()), key=len) if any(narrowed.open) else []
    return Split(settled, [open_area(narrowed, cells) for cells in groups])


def presolved(board: Board, context: Context) -> Narrowing:
    reason = arithmetic.objection(board) if arithmetic.totals_differ(board) else None
    context.lap("arithmetic")
    if reason:
        raise NoSolution(reason)
    try:
        narrowed = narrow(board, context.clock)
        if any(narrowed.open):
            settle_bridges(board, narrowed, context.clock)
    except (DeadEnd, Unbalanced) as end:
        # Regions are worked out only now, when they may give the plainer reason.
        raise NoSolution(arithmetic.objection(board) or failure_text(board, end)) from None
    finally:
        context.lap("narrowing")
    return narrowed


class AreaSolver:
    """One area's formula in a solver, asked in cells and digits."""

    def __init__(self, area: Area, context: Context, *, whole: bool = False) -> None:
        """Work on what presolve left is booked apart from work on the `whole` puzzle."""
        self._context = context
        self._prefix = "area " if context.presolve and not whole else ""
        lean = whole and context.encoding is combinations.ENCODING
        self.formula = encode(area, combinations.LEAN if lean else context.encoding, context.clock)
        context.lap(f"{self._prefix}encoding", self.formula.variables, len(self.formula.clauses))
        self.session = Session(context.solvers, self.formula.clauses, easy=whole)
        self._clauses = len(self.formula.clauses)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.session.__exit__()

    def find(
        self, stage: str = "solve", assume: Sequence[int] = (), budget: int | None = None
    ) -> Digits | None:
        before = self.session.conflicts
        try:
            model = self.session.solve(assume, budget)
        finally:
            conflicts = self.session.conflicts - before
            self._context.lap(
                self._prefix + stage, self.formula.variables, self._clauses, conflicts
            )
        return None if model is None else dict(self.formula.read(model))

    def literals(self, digits: Mapping[int, int]) -> list[int]:
        """The variables that say that these cells hold these digits."""
        return [self.formula.choices[cell][digit] for cell, digit in digits.items()]

    def block(self, digits: Digits) -> None:
        """Rule out every solution that has all these digits."""
        self.session.add([-literal for literal in self.literals(digits)])
        self._clauses += 1

    def prefer(self, digits: Digits) -> None:
        """Have the search try these digits first."""
        choices = self.formula.choices
        self.session.prefer(
            [v if d == digit else -v for c, digit in digits.items() for d, v in choices[c].items()]
        )

    def some_solutions(
        self, most: int, having: Digits | None = None, known: Digits | None = None
    ) -> list[Digits]:
        """Up to `most` solutions with the digits of `having`, `known` first. None stays blocked."""
        switch = self.formula.fresh()
        assume = [switch, *self.literals(having or {})]
        found: list[Digits] = []
        while len(found) < most and (digits := known or self.find(assume=assume)):
            found.append(digits)
            self.session.add([-switch, *[-literal for literal in self.literals(digits)]])
            known = None
        self.session.add([-switch])
        return found

    def solutions(self) -> Iterator[Digits]:
        while (digits := self.find()) is not None:
            yield digits
            self.block(digits)
