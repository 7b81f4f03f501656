"""Solve a growing formula under a deadline, with whichever solver was chosen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.results import total_conflicts
from kakuro_sat.sat.native import PROVER, SLICEABLE, Clause, Native, canonical_name, refute
from kakuro_sat.system.deadline import Deadline

if TYPE_CHECKING:
    from kakuro_sat.sat.external import External
    from kakuro_sat.sat.remote import Remote

DEFAULT_SOLVER = "cadical195"

# CaDiCaL holds the GIL and cannot be interrupted. In our process it gets a slice of conflicts
# at a time, and only formulas on which a slice takes well under a second.
_SLICE = 5000
_MOST_CLAUSES_IN_PROCESS = 100_000
_MOST_IF_EASY = 500_000  # these get shorter slices, which would slow a hard formula
_LOAD = 50_000


class OverBudget(LimitError):
    """One call used up its conflicts. There may still be time for others."""


class Solvers:
    """The choice of solver, and the processes that it has started."""

    def __init__(
        self, solver: str, command: str | Sequence[str] | None, deadline: Deadline
    ) -> None:
        self.solver = canonical_name(solver)
        self.command = None
        if command is not None:
            from kakuro_sat.system.programs import command_words

            self.command = command_words(command)
        self.deadline = deadline
        self._started: list[Remote] = []
        self._idle: list[Remote] = []

    @property
    def is_default(self) -> bool:
        return self.solver == DEFAULT_SOLVER and not self.command

    @property
    def can_go_on(self) -> bool:
        """Whether the solver stops at a budget of conflicts, and can then take more clauses."""
        return self.solver in SLICEABLE and not self.command

    def acquire(self, clauses: int, easy: bool) -> Native | Remote | External:
        if self.command:
            from kakuro_sat.sat.external import External

            return External(self.command, self.deadline)
        most = _MOST_IF_EASY if easy else _MOST_CLAUSES_IN_PROCESS
        if self.solver in SLICEABLE and clauses <= most:
            return Native(self.solver)
        from kakuro_sat.sat.remote import Remote

        self._idle = [remote for remote in self._idle if remote.worker.alive]
        if self._idle:
            remote = self._idle.pop()
        else:
            remote = Remote(self.solver, self.deadline)
            self._started.append(remote)
        remote.open()
        return remote

    def release(self, backend: Native | Remote | External) -> None:
        if isinstance(backend, Native):
            backend.close()
        self._idle += [remote for remote in self._started if remote is backend]

    def close(self) -> None:
        while self._started:
            self._started.pop().stop()


class Session:
    def __init__(self, solvers: Solvers, clauses: Sequence[Clause], easy: bool = False) -> None:
        """An `easy` formula takes less time to solve than to send to another process."""
        self._solvers = solvers
        self._backend = solvers.acquire(len(clauses), easy)
        self._slice = _SLICE // (1 + len(clauses) // _MOST_CLAUSES_IN_PROCESS)
        self._waiting = list(clauses)
        self.conflicts: int | None = 0  # of the last call of `solve`; None if they are not known
        self.core: list[int] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solvers.release(self._backend)

    def add(self, *clauses: Clause) -> None:
        self._waiting += clauses

    def prefer(self, literals: Sequence[int]) -> None:
        """Have the search try these literals first."""
        self._load()
        self._backend.prefer(literals)

    def solve(self, assumptions: Sequence[int] = (), budget: int | None = None) -> list[int] | None:
        """A model, or None for UNSAT: then `core` holds the assumptions that were to blame.

        Running out of time or of `budget` conflicts raises, and so cannot be taken for UNSAT.
        """
        self.conflicts = 0
        self._load()
        sliced = isinstance(self._backend, Native)
        left = budget
        while True:
            self._solvers.deadline.check(f"{self.conflicts:,} conflicts" if self.conflicts else "")
            step = min(left or self._slice, self._slice) if sliced else left
            # A solver that is killed at the time limit never says how many conflicts it met.
            so_far, self.conflicts = self.conflicts, None
            reply = self._backend.solve(assumptions, step)
            self.conflicts = total_conflicts(so_far, reply.conflicts)
            if reply.satisfiable is not None:
                self.core = reply.core
                return reply.model if reply.satisfiable else None
            if step is None:
                raise LimitError(f"the solver {self._solvers.solver} gave up")
            if left is not None and (left := left - step) <= 0:
                raise OverBudget(f"the limit of {budget} conflicts was reached")

    def _load(self) -> None:
        for start in range(0, len(self._waiting), _LOAD):
            self._solvers.deadline.check()
            self._backend.add(self._waiting[start : start + _LOAD])
        self._waiting = []


def refutation(clauses: Sequence[Clause], deadline: Deadline) -> list[str] | None:
    """A DRAT proof that the clauses have no model, or None if they have one.

    Most proofs take less time than starting a process. A long one starts again in a process of its
    own, since a proof that was made in slices often fails its check.
    """
    deadline.check()
    if len(clauses) <= _MOST_CLAUSES_IN_PROCESS:
        satisfiable, proof = refute(clauses, _SLICE)
        if satisfiable is not None:
            return None if satisfiable else proof
    from kakuro_sat.sat.remote import Remote

    prover = Remote(PROVER, deadline)
    try:
        satisfiable, proof = prover.refute(clauses)
    finally:
        prover.stop()
    return proof if satisfiable is False else None
