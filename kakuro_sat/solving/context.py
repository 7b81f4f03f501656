"""The options that every solving function takes, and the state of one piece of work."""

from collections.abc import Sequence
from time import perf_counter
from typing import Self, TypedDict, Unpack

from kakuro_sat.core.results import Stage, total_conflicts
from kakuro_sat.encoding import DEFAULT_ENCODING, encoding_named
from kakuro_sat.sat.session import DEFAULT_SOLVER, Solvers
from kakuro_sat.system.deadline import Deadline, Progress


class Options(TypedDict, total=False):
    """Keyword arguments shared by the functions that solve."""

    timeout: float | None  # seconds
    solver: str  # any PySAT solver's name
    solver_command: str | Sequence[str] | None  # an external solver, used instead
    encoding: str
    totals: bool  # whether the formula has the region totals
    presolve: bool
    progress: Progress | None  # called often, with a few words on the work in hand


# Work that could go on improving for hours stops after this many seconds, unless told otherwise.
DEFAULT_TIMEOUT = 60.0


def with_default_timeout(options: Options) -> Options:
    return {"timeout": DEFAULT_TIMEOUT, **options}


class Context:
    def __init__(self, **options: Unpack[Options]) -> None:
        for name in options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument '{name}'")
        self.deadline = Deadline(options.get("timeout"), options.get("progress"))
        self.encoding = encoding_named(options.get("encoding", DEFAULT_ENCODING))
        self.totals = options.get("totals", True)
        self.presolve = options.get("presolve", True)
        solver = options.get("solver", DEFAULT_SOLVER)
        self.solvers = Solvers(solver, options.get("solver_command"), self.deadline)
        # Whoever names a solver or turns presolve off wants the solver to do the finding.
        self.shortcuts = self.presolve and self.solvers.is_default
        self._effort: dict[str, tuple[float, int, int, int | None]] = {}
        self._lap = perf_counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.solvers.close()

    def lap(
        self, stage: str, variables: int = 0, clauses: int = 0, conflicts: int | None = 0
    ) -> None:
        """Book the time since the last lap, and this effort, to a stage."""
        now = perf_counter()
        s, v, c, k = self._effort.get(stage, (0.0, 0, 0, 0))
        conflicts = total_conflicts(k, conflicts)
        self._effort[stage] = (s + now - self._lap, v + variables, c + clauses, conflicts)
        self._lap = now

    def stats(self) -> tuple[Stage, ...]:
        return tuple([Stage(name, *effort) for name, effort in self._effort.items()])
