"""One area's formula in a SAT solver, asked in cells and digits."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Self

from kakuro_sat.core.areas import Area, Digits, Total
from kakuro_sat.core.board import Board
from kakuro_sat.core.outcomes import Found, Refuted
from kakuro_sat.core.results import total_conflicts
from kakuro_sat.encoding import encode
from kakuro_sat.encoding.totals import add_total
from kakuro_sat.presolve.totals import totals_for
from kakuro_sat.sat.session import OverBudget, Session
from kakuro_sat.solving.context import Context

# A published puzzle needs fewer conflicts than this, and would only pay for the region totals. So
# they are held back until one call of the solver has spent so many.
_CONFLICTS_WITHOUT_TOTALS = 300


class AreaSolver:
    def __init__(self, board: Board, area: Area, context: Context, *, whole: bool = False) -> None:
        """In the statistics, work on the `whole` puzzle is kept apart from work on what presolve
        left of it."""
        self._board, self._area, self._context = board, area, context
        self._is_presolved = context.presolve and not whole
        self._prefix = "area " if self._is_presolved else ""
        self._holds_totals_back = context.totals and context.solvers.can_go_on
        totals = self._totals() if context.totals and not self._holds_totals_back else []
        self._formula = encode(area, context.encoding, context.deadline, totals)
        self._clauses = len(self._formula.clauses)
        context.lap(f"{self._prefix}encoding", self._formula.variables, self._clauses)
        self._session = Session(context.solvers, self._formula.clauses, easy=whole)

    def _totals(self) -> list[Total]:
        # The flow looks at the whole board, and a board may have thousands of open areas.
        deadline = self._context.deadline
        return totals_for(self._board, self._area, deadline, with_flow=not self._is_presolved)

    def _add_totals(self) -> None:
        self._holds_totals_back = False
        formula = self._formula
        variables, first = formula.variables, len(formula.clauses)
        for number, total in enumerate(self._totals(), 1):
            add_total(formula, number, total)
        added = formula.clauses[first:]
        self._session.add(*added)
        self._clauses += len(added)
        self._context.lap(f"{self._prefix}encoding", formula.variables - variables, len(added))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.__exit__()

    def find(
        self, stage: str = "solve", assume: Sequence[int] = (), budget: int | None = None
    ) -> Found | Refuted:
        """Solve. Running out of time raises LimitError, and of `budget` conflicts OverBudget."""
        session = self._session
        spent = 0
        try:
            if self._holds_totals_back and (budget is None or budget > _CONFLICTS_WITHOUT_TOTALS):
                with suppress(OverBudget):
                    return self._outcome(session.solve(assume, _CONFLICTS_WITHOUT_TOTALS))
                spent = session.conflicts or 0
                self._context.lap(self._prefix + stage)
                self._add_totals()
            return self._outcome(session.solve(assume, budget))
        finally:
            conflicts = total_conflicts(spent, session.conflicts)
            variables = self._formula.variables
            self._context.lap(self._prefix + stage, variables, self._clauses, conflicts)

    def _outcome(self, model: list[int] | None) -> Found | Refuted:
        if model is None:
            return Refuted()
        return Found(self._formula.read(model))

    def literals(self, digits: Mapping[int, int]) -> list[int]:
        """The variables that say that these cells hold these digits."""
        choices, excluded = self._formula.choices, self._formula.excluded
        if excluded is None:
            return [choices[cell][digit] for cell, digit in digits.items()]
        return [choices[cell].get(digit, excluded) for cell, digit in digits.items()]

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
