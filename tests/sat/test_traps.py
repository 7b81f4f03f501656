"""Each of PySAT's traps, met through our own interface."""

import signal
import subprocess
import sys
from itertools import combinations

import pytest
from pysat.solvers import SolverNames

from kakuro_sat import InputError, LimitError, SolverError, count, loads, verify
from kakuro_sat.sat.native import canonical_name, refute
from kakuro_sat.sat.session import OverBudget, Session, Solvers
from kakuro_sat.system.deadline import Deadline
from tests.support import TINY, TWOFOLD, posix_only


def pigeons(holes, birds):
    rows = [[bird * holes + hole + 1 for hole in range(holes)] for bird in range(birds)]
    apart = [
        pair for hole in zip(*rows, strict=True) for pair in combinations([-v for v in hole], 2)
    ]
    return rows + apart


def skip_if_broken(name):
    if sys.platform == "win32" and name in ("kissat404", "ergo"):
        pytest.skip(f"PySAT's Windows wheel has no working {name}")


@pytest.fixture(params=["cadical153", "cadical195", "cadical300", "glucose4", "kissat404"])
def solvers(request):
    skip_if_broken(request.param)
    made = Solvers(request.param, None, Deadline())
    yield made
    made.close()


@pytest.mark.parametrize("budget", [0, 1, 50])
def test_a_spent_budget_raises(budget):
    solvers = Solvers("cadical195", None, Deadline())
    with Session(solvers, pigeons(9, 10)) as session, pytest.raises(OverBudget):
        session.solve(budget=budget)


def test_a_budget_lasts_one_call():
    with Session(Solvers("cadical195", None, Deadline()), pigeons(7, 8)) as session:
        with pytest.raises(OverBudget):
            session.solve(budget=5)
        assert session.solve() is None


def test_assumptions_cores_and_later_clauses(solvers):
    with Session(solvers, [(1, 2), (-1, -3)]) as session:
        assert session.solve([1, 3]) is None
        assert set(session.core) == {1, 3}
        model = session.solve([3])
        session.add((-2,))
        assert model[:3] == [-1, 2, 3]
        assert session.solve()[:3] == [1, -2, -3]
        session.add(())
        assert session.solve() is None


def test_the_deadline_stops_any_solver(solvers):
    solvers.deadline = Deadline(0.5)
    with (
        pytest.raises(LimitError, match="time limit"),
        Session(solvers, pigeons(14, 15)) as session,
    ):
        session.solve()


@pytest.mark.parametrize("name", [n for n in vars(SolverNames) if not n.startswith("_")])
def test_every_solver_of_pysat_answers_or_says_why_not(name):
    skip_if_broken(name)
    try:
        assert verify(loads(TINY), solver=name, presolve=False).verdict == "unique"
    except SolverError as error:
        assert name == "cryptosat"
        assert "not available" in str(error)
    else:
        assert verify(loads(TINY), solver=name).verdict == "unique"
        assert count(loads(TWOFOLD), solver=name).count == 2


def test_solver_names():
    assert canonical_name("cd19") == "cadical195"
    with pytest.raises(InputError, match="cadical195"):
        canonical_name("cadaver")


def test_a_proof_is_whole_and_stays_out_of_other_files(tmp_path):
    assert refute(pigeons(4, 4))[0] is True
    assert refute(pigeons(9, 10), budget=5)[0] is None
    with open(tmp_path / "other", "w") as other:
        _, proof = refute(pigeons(5, 6))
        other.write("mine")
    assert "0" in proof
    assert (tmp_path / "other").read_text("utf-8") == "mine"


@posix_only
def test_ctrl_c_is_a_keyboard_interrupt_and_works_twice():
    script = f"""
from kakuro_sat.system.deadline import Deadline
from kakuro_sat.sat.session import Solvers, Session
for _ in range(2):
    told = []
    def tell(text):
        if text and not told:
            told.append(print("busy", flush=True))
    try:
        with Session(Solvers("cadical195", None, Deadline(60, tell)), {pigeons(14, 15)}) as session:
            session.solve()
    except KeyboardInterrupt:
        print("interrupted", flush=True)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True
    ) as child:
        for _ in range(2):
            assert child.stdout.readline() == "busy\n"
            child.send_signal(signal.SIGINT)
            assert child.stdout.readline() == "interrupted\n"
    assert child.returncode == 0
