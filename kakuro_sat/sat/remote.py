"""A PySAT solver in a process of its own, which can be killed when time is up."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from kakuro_sat.core.errors import SolverError
from kakuro_sat.sat.native import Clause, Native, Reply, refute
from kakuro_sat.system.deadline import Deadline
from kakuro_sat.system.worker import WorkerLost, new_worker

T = TypeVar("T")
# In the worker: the solver of each Remote. Only a worker's stand-in ever has more than one.
_open_solvers: dict[int, Native] = {}


def _open(owner: int, name: str) -> None:
    _close(owner)
    _open_solvers[owner] = Native(name)


def _close(owner: int) -> None:
    if solver := _open_solvers.pop(owner, None):
        solver.close()


def _on_solver(owner: int, method: Callable[..., Any], *arguments: object) -> Any:
    return method(_open_solvers[owner], *arguments)


class Remote:
    """Takes the calls of Native. One process serves many formulas, one after another."""

    def __init__(self, name: str, deadline: Deadline) -> None:
        self.name = name
        self.worker = new_worker()
        self._deadline = deadline

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            return self.worker.call(function, *arguments, deadline=self._deadline)
        except WorkerLost as lost:
            raise SolverError(f"the solver {self.name} crashed: {lost}") from None

    def open(self) -> None:
        self._call(_open, id(self), self.name)

    def stop(self) -> None:
        self.worker.stop()
        _close(id(self))

    def add(self, clauses: Sequence[Clause]) -> None:
        self._call(_on_solver, id(self), Native.add, clauses)

    def prefer(self, literals: Sequence[int]) -> None:
        self._call(_on_solver, id(self), Native.prefer, literals)

    def solve(self, assumptions: Sequence[int], budget: int | None) -> Reply:
        reply: Reply = self._call(_on_solver, id(self), Native.solve, assumptions, budget)
        return reply

    def refute(self, clauses: Sequence[Clause]) -> tuple[bool | None, list[str]]:
        return self._call(refute, clauses)
