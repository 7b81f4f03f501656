import os
import shutil
import sys
import tempfile
import time

import pytest

from kakuro_sat import SolverError, count, loads, solve, verify
from tests.support import TINY, TWOFOLD, UNBALANCED, example, needs


@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize(
    "command", ["cadical -q", "minisat", "minisat {cnf} {model}", "picosat", "cryptominisat5"]
)
def test_real_solvers(command, presolve):
    if not shutil.which(command.split()[0]):
        pytest.skip(f"{command} is not installed")
    options = {"solver_command": command, "presolve": presolve}
    verdicts = [verify(loads(text), **options).verdict for text in (TINY, TWOFOLD, UNBALANCED)]
    assert verdicts == ["unique", "multiple", "none"]
    assert count(loads("\\10 . ."), **options).count == 8


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("import os; os.kill(os.getpid(), 9)", "failed"),
        ("print('s UNSATISFIABLE'); raise SystemExit('oops')", "It said: oops"),
        ("print('blah')", "no solver's answer"),
        ("print('s SATISFIABLE\\nv 1 0')", "does not satisfy"),
        ("print('s UNSATISFIABLE'); raise SystemExit(10)", "contradicts"),
    ],
)
def test_a_broken_solver_is_an_error(scratch, script, words):
    with pytest.raises(SolverError, match=words):
        verify(loads(TWOFOLD), solver_command=[sys.executable, "-c", script])


def test_a_missing_program_and_no_shell(scratch, tmp_path):
    with pytest.raises(SolverError, match="was not found"):
        verify(loads(TINY), solver_command="no-such-solver")
    with pytest.raises(SolverError):
        solve(loads(TINY), solver_command=f"true ; touch {tmp_path / 'made'}")
    assert not (tmp_path / "made").exists()


def test_giving_up_is_unknown(scratch):
    command = [sys.executable, "-c", "print('s UNKNOWN')"]
    assert verify(example("expert"), solver_command=command).verdict == "unknown"


@pytest.mark.parametrize(
    "command", ["cadical -c 0", "cadical -q -c 0", "cryptominisat5 --maxconfl 0"]
)
def test_a_real_solver_that_gives_up_is_unknown(command):
    needs(command.split()[0])
    found = verify(example("expert"), solver_command=command, presolve=False)
    assert (found.verdict, "gave up" in found.reason) == ("unknown", True)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_timeout_leaves_no_process(scratch, tmp_path):
    command = ["sh", "-c", f"sleep 100 & echo $! > {tmp_path}/pid; wait"]
    assert verify(loads(TWOFOLD), solver_command=command, timeout=1).verdict == "unknown"
    program = f"/proc/{(tmp_path / 'pid').read_text('utf-8').strip()}/exe"
    for _ in range(100):
        if os.path.exists(program):
            time.sleep(0.05)
    assert not os.path.exists(program)
