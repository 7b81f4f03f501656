"""Split a puzzle into what is settled and the areas that are still open, and solve one area."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from random import Random
from typing import Self

from kakuro_sat.core.areas import Area, Digits, plain_area
from kakuro_sat.core.board import Board
from kakuro_sat.encoding import combinations, encode
from kakuro_sat.kernel.trial import Trial
from kakuro_sat.kernel.walk import Walk
from kakuro_sat.presolve import arithmetic
from kakuro_sat.presolve.blanks import bound_blanks
from kakuro_sat.presolve.bridges import Unbalanced, settle_bridges
from kakuro_sat.presolve.narrowing import DeadEnd, narrow, open_area
from kakuro_sat.presolve.reasons import failure_text
from kakuro_sat.sat.session import Session
from kakuro_sat.solving.context import Context

SEED = 0  # of local search


class NoSolution(Exception):
    """Its text is the reason, which is worded only if it is wanted."""

    def __str__(self) -> str:
        reason: str = self.args[0]()
        return reason


class Split:
    """The digits that every solution has, and the open areas, smallest first, that share no run.

    Raises NoSolution if presolve alone shows that there is none.
    """

    def __init__(self, board: Board, context: Context) -> None:
        self.board = board
        self._context = context
        if not context.presolve:
            self.settled = [0] * board.layout.size
            self.groups = sorted(board.layout.regions, key=len)
            return
        reason = arithmetic.objection(board) if arithmetic.totals_differ(board) else None
        context.lap("arithmetic")
        if reason:
            raise NoSolution(lambda: reason)
        try:
            self.narrowed = narrow(board)
            self.groups = self._open_areas() if self.narrowed.looseness else []
        except (DeadEnd, Unbalanced) as end:
            raise NoSolution(partial(failure_text, board, end)) from None
        finally:
            context.lap("narrowing")
        self.settled = self.narrowed.settled()

    def _open_areas(self) -> list[list[int]]:
        narrowed, layout, clock = self.narrowed, self.board.layout, self._context.clock
        has_blanks = not all(self.board.sums)
        while True:
            cells = narrowed.open_cells()
            if settle_bridges(narrowed, cells, clock):
                continue
            groups = sorted(layout.groups(cells), key=len)
            clock.check()
            if not (has_blanks and self._bound_blanks(groups)):
                narrowed.forget()
                return groups

    def _bound_blanks(self, groups: list[list[int]]) -> bool:
        """Whether the sum of any blank clue was narrowed."""
        changed = False
        for group in groups:
            self._context.clock.check()
            changed |= bound_blanks(self.narrowed, group)
        return changed

    def area(self, cells: Sequence[int]) -> Area:
        if self._context.presolve:
            return open_area(self.narrowed, cells)
        return plain_area(self.board, cells)

    @cached_property
    def trial(self) -> Trial:
        return Trial(self.narrowed, self._context.clock)

    @cached_property
    def walk(self) -> Walk:
        return Walk(self.narrowed, Random(SEED))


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

    def add_solutions(self, found: list[Digits], most: int, having: Digits) -> None:
        """Grow `found` to `most` solutions with the digits of `having`. None stays blocked."""
        switch = self.formula.fresh()
        assume = [switch, *self.literals(having)]
        blocked = 0
        while len(found) < most:
            for known in found[blocked:]:
                self.session.add([-switch, *[-literal for literal in self.literals(known)]])
            blocked = len(found)
            if (digits := self.find(assume=assume)) is None:
                break
            found.append(digits)
        self.session.add([-switch])
