"""Conflicts are reported where they are known, and are never 0 for want of a figure."""

import json
import sys

import pytest

from kakuro_sat import LimitError, SolverError, loads, solve, verify
from kakuro_sat.sat.native import Native
from kakuro_sat.solving.context import Context
from tests.support import TINY, run


def conflicts_of(result):
    return {stage.name: stage.conflicts for stage in result.stats}


def test_a_true_zero_stays_zero():
    assert set(conflicts_of(solve(loads("\\1 ."))).values()) == {0}


@pytest.mark.parametrize(("solver", "known"), [("kissat404", False), ("lingeling", True)])
def test_a_pysat_solver_with_or_without_statistics(solver, known):
    native = Native(solver)
    native.add([(1, 2), (-1,)])
    assert (native.solve([], None).conflicts is not None) == known


def test_an_outside_solver_in_python_json_and_text(monkeypatch):
    monkeypatch.setattr("kakuro_sat.sat.external.run", lambda *_: (0, "s UNKNOWN\n", ""))
    found = conflicts_of(verify(loads(TINY), solver_command=[sys.executable], presolve=False))
    assert (found["encoding"], found["first solve"]) == (0, None)

    monkeypatch.setattr("kakuro_sat.sat.external.run", lambda *_: (20, "s UNSATISFIABLE\n", ""))
    words = "verify", "-", "--no-presolve", "--stats", "--solver-command", sys.executable
    stages = json.loads(run(*words, "--json", stdin=TINY).stdout)["stats"]
    assert [stage["name"] for stage in stages if stage["conflicts"] is None] == ["first solve"]
    table = run(*words, stdin=TINY).stderr.splitlines()
    assert [line.split()[:2] for line in table if " unknown " in line] == [["first", "solve"]]


def test_a_solver_that_is_stopped_has_not_said(monkeypatch):
    def killed(*_):
        raise LimitError("the time limit was reached")

    monkeypatch.setattr(Native, "solve", killed)
    assert conflicts_of(verify(loads(TINY), presolve=False))["first solve"] is None


@pytest.mark.parametrize(
    ("parts", "total"), [([2, 3], 5), ([0, 0], 0), ([2, None], None), ([None, 3], None)]
)
def test_a_total_is_unknown_if_a_part_is(parts, total):
    context = Context()
    for conflicts in parts:
        context.lap("solve", conflicts=conflicts)
    assert context.stats()[0].conflicts == total


def test_a_missing_package_points_to_the_solver_command(monkeypatch):
    monkeypatch.setattr("pysat.solvers.cms_present", False)
    with pytest.raises(SolverError, match="--solver-command"):
        Native("cryptosat").solve([], None)
