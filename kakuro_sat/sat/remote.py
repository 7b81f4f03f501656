"""A PySAT solver in a process of its own, which can be killed when time is up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from kakuro_sat.core.errors import SolverError
from kakuro_sat.sat.native import Clause, Native, Reply, refute
from kakuro_sat.system.clock import Clock
from kakuro_sat.system.worker import Worker, WorkerLost

T = TypeVar("T")
_open_solver: list[Native] = []  # in the worker: the solver that calls go to


def _open(name: str) -> None:
    while _open_solver:
        _open_solver.pop().close()
    _open_solver.append(Native(name))


def _on_solver(method: Callable[..., Any], *arguments: object) -> Any:
    return method(_open_solver[0], *arguments)


class Remote:
    """Takes the calls of Native. One process serves many formulas, one after another."""

    def __init__(self, name: str, clock: Clock) -> None:
        self.name = name
        self.worker = Worker()
        self._clock = clock

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            return self.worker.call(function, *arguments, clock=self._clock)
        except WorkerLost as lost:
            raise SolverError(f"the solver {self.name} crashed: {lost}") from None

    def open(self) -> None:
        self._call(_open, self.name)

    def add(self, clauses: Sequence[Clause]) -> None:
        self._call(_on_solver, Native.add, clauses)

    def prefer(self, literals: Sequence[int]) -> None:
        self._call(_on_solver, Native.prefer, literals)

    def solve(self, assumptions: Sequence[int], budget: int | None) -> Reply:
        reply: Reply = self._call(_on_solver, Native.solve, assumptions, budget)
        return reply

    def refute(self, clauses: Sequence[Clause]) -> list[str] | None:
        return self._call(refute, self.name, clauses)
