"""One area's formula in a SAT solver, asked in cells and digits."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Self

from kakuro_sat.core.areas import Area, Digits
from kakuro_sat.core.outcomes import Found, Refuted
from kakuro_sat.encoding import combinations, encode
from kakuro_sat.encoding.lean import lean_formula
from kakuro_sat.sat.session import Session
from kakuro_sat.solving.context import Context


class AreaSolver:
    def __init__(self, area: Area, context: Context, *, whole: bool = False) -> None:
        """In the statistics, work on the `whole` puzzle is kept apart from work on what presolve
        left of it."""
        self._context = context
        self._prefix = "area " if context.presolve and not whole else ""
        if whole and context.encoding is combinations.ENCODING:
            self._formula = lean_formula(area, context.clock)
        else:
            self._formula = encode(area, context.encoding, context.clock)
        self._clauses = len(self._formula.clauses)
        context.lap(f"{self._prefix}encoding", self._formula.variables, self._clauses)
        self._session = Session(context.solvers, self._formula.clauses, easy=whole)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.__exit__()

    def find(
        self, stage: str = "solve", assume: Sequence[int] = (), budget: int | None = None
    ) -> Found | Refuted:
        """Running out of time raises LimitError, and out of `budget` conflicts OverBudget."""
        try:
            model = self._session.solve(assume, budget)
        finally:
            conflicts = self._session.conflicts
            variables = self._formula.variables
            self._context.lap(self._prefix + stage, variables, self._clauses, conflicts)
        if model is None:
            return Refuted()
        return Found(dict(self._formula.read(model)))

    def literals(self, digits: Mapping[int, int]) -> list[int]:
        """The variables that say that these cells hold these digits."""
        return [self._formula.choices[cell][digit] for cell, digit in digits.items()]

    def block(self, digits: Digits) -> None:
        """Rule out every solution that has all these digits."""
        self._session.add([-literal for literal in self.literals(digits)])
        self._clauses += 1

    def prefer(self, digits: Digits) -> None:
        """Have the search try these digits first."""
        phases = []
        for cell, wanted in digits.items():
            for digit, variable in self._formula.choices[cell].items():
                phases.append(variable if digit == wanted else -variable)
        self._session.prefer(phases)

    def add_solutions(self, found: list[Digits], most: int, having: Digits) -> None:
        """Grow `found` to `most` solutions with the digits of `having`, or to all that there are.

        The clauses that block them hold only while a switch variable is assumed true. It is then
        set false for good, so that they are free again for the next question.
        """
        switch = self._formula.fresh()
        assume = [switch, *self.literals(having)]
        blocked = 0
        while len(found) < most:
            for known in found[blocked:]:
                self._session.add([-switch, *[-literal for literal in self.literals(known)]])
            blocked = len(found)
            outcome = self.find(assume=assume)
            if isinstance(outcome, Refuted):
                break
            found.append(outcome.digits)
        self._session.add([-switch])
