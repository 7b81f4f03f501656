"""One PySAT solver in this process. Each of PySAT's traps is handled here, and only here."""

from collections import deque
from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

from kakuro_sat.core.errors import InputError, SolverError
from kakuro_sat.core.words import listed
from kakuro_sat.system.threads import off_main_thread, reentrant_lock

Clause = Sequence[int]

# They stop at a conflict budget and can go on from there, so they can share our process.
SLICEABLE = ("cadical153", "cadical195", "cadical300")
# The others take neither assumptions nor more clauses reliably, so each call gets a new one.
_INCREMENTAL = (*SLICEABLE, "glucose3", "glucose4", "glucose42", "minisat22")
# The default solver is called without PySAT's wrappers, which cost more than an easy proof does.
_DIRECT = "cadical195"
PROVER = _DIRECT  # its proofs need only unit propagation, which is all that our checker knows
_DIRECT_ANSWERS = {1: True, -1: False, 0: None}  # 0 is a spent budget


class Reply(NamedTuple):
    """`satisfiable` is None if the conflict budget ran out, which says nothing either way.

    `conflicts` is None if the solver does not report them.
    """

    satisfiable: bool | None
    model: list[int]
    core: list[int]
    conflicts: int | None


def canonical_name(name: str) -> str:
    """PySAT's full name for a solver, which it also knows by short ones such as 'cd19'."""
    if name in SLICEABLE:
        return name
    from pysat.solvers import SolverNames

    known = {key: names for key, names in vars(SolverNames).items() if not key.startswith("_")}
    for key, names in known.items():
        if name.lower() in (key, *names):
            return key if key in names else str(names[-1])
    choices = listed((key if key in names else names[-1] for key, names in known.items()), "or")
    raise InputError(
        f"unknown solver '{name}': choose {choices}",
        advice="To run a program, use --solver-command.",
    )


def _new_solver(name: str, *, with_proof: bool = False) -> Any:
    from pysat.solvers import Solver

    try:
        return Solver(name=name, with_proof=with_proof)
    except NotImplementedError as error:
        raise SolverError(f"the solver {name} cannot write a proof") from error
    except Exception as error:  # PySAT asserts, for one, when a solver's own package is absent
        cause = f"the solver {name} is not available: {error}."
        remedy = "If you have it as a program, run that with --solver-command instead."
        raise SolverError(cause, command_advice=remedy) from error


def _add_directly(cadical: Any, clauses: Sequence[Clause]) -> None:
    """Add clauses without PySAT's wrapper, which takes a third of the time that one costs."""
    from pysolvers import cadical195_add_cl

    deque(map(cadical195_add_cl, repeat(cadical.cadical), clauses), maxlen=0)


def _solve_directly(cadical: Any, assumptions: list[int]) -> bool | None:
    """Solve as PySAT's `solve_limited` does, but leave SIGINT to Python, and so need no thread."""
    from pysolvers import cadical195_solve_lim

    takes_signals = False
    answer = cadical195_solve_lim(cadical.cadical, assumptions, takes_signals)
    satisfiable = _DIRECT_ANSWERS[answer]
    # The wrapper reads the model and the core only if it has been told these.
    cadical.status, cadical.prev_assumps = satisfiable, assumptions
    return satisfiable


class Native:
    def __init__(self, name: str) -> None:
        self.name = name
        self._kept: list[Clause] = []
        self._solver = _new_solver(name) if name in _INCREMENTAL else None
        self._counted = 0
        # After a Ctrl-C the solving thread may still be at work, and close() must wait for it.
        self._busy = reentrant_lock()

    def add(self, clauses: Sequence[Clause]) -> None:
        if self._solver is None:
            self._kept += clauses
        elif self.name == _DIRECT:
            _add_directly(self._solver.solver, clauses)
        else:
            deque(map(self._solver.solver.add_clause, clauses), maxlen=0)

    def prefer(self, literals: Sequence[int]) -> None:
        if self._solver is not None:
            self._solver.set_phases(list(literals))

    def solve(self, assumptions: Sequence[int], budget: int | None) -> Reply:
        """Solve within `budget` conflicts, if this solver can keep to one."""
        if self.name == _DIRECT:
            return self._solve(list(assumptions), budget)
        # On the main thread PySAT takes over SIGINT, and a Ctrl-C leaves it blocked for good.
        return off_main_thread(lambda: self._solve(list(assumptions), budget))

    def _solve(self, assumptions: list[int], budget: int | None) -> Reply:
        with self._busy:
            solver = self._solver
            if solver is None:
                return self._solve_afresh(assumptions)
            # solve() would call a spent budget False. A budget of 0 would be no budget.
            solver.conf_budget(-1 if budget is None else max(1, budget))
            if self.name == _DIRECT:
                satisfiable = _solve_directly(solver.solver, assumptions)
            else:
                satisfiable = solver.solve_limited(assumptions=assumptions)
            total = solver.accum_stats()["conflicts"]
            conflicts, self._counted = total - self._counted, total
            # Both are read now: after the next add_clause() that would abort the process.
            model = solver.get_model() if satisfiable else None
            core = solver.get_core() if satisfiable is False and assumptions else None
            return Reply(satisfiable, model or [], core or assumptions, conflicts)

    def _solve_afresh(self, assumptions: list[int]) -> Reply:
        clauses = [*self._kept, *[(literal,) for literal in assumptions]]
        with _new_solver(self.name) as solver:
            solver.append_formula(map(list, clauses))
            satisfiable = solver.solve()
            model = solver.get_model() if satisfiable else None
            try:
                conflicts = solver.accum_stats()["conflicts"]
            except NotImplementedError:
                conflicts = None
        return Reply(satisfiable, model or [], assumptions, conflicts)

    def close(self) -> None:
        with self._busy:
            if self._solver is not None:
                self._solver.delete()


def refute(clauses: Sequence[Clause], budget: int | None = None) -> tuple[bool | None, list[str]]:
    """Whether the clauses have a model (None if `budget` ran out), and if not, a DRAT proof.

    The solver is new and gets all clauses at once: proofs from incremental solves often fail.
    """
    solver = _new_solver(PROVER, with_proof=True)
    try:
        _add_directly(solver.solver, clauses)
        solver.conf_budget(budget or -1)
        satisfiable = _solve_directly(solver.solver, [])
    finally:
        # Deleted without this call, a solver may flush its proof into some other open file.
        proof: list[str] = solver.get_proof() or []
        solver.delete()
    return satisfiable, proof
