"""A count that is cut short says which limit stopped it."""

import json
import sys

import pytest

from kakuro_sat import count, dumps, loads
from kakuro_sat.solving import count as counting
from tests.support import TWOFOLD, run


@pytest.mark.parametrize(
    ("keywords", "flags", "stopped_by", "words"),
    [
        ({}, [], None, "exactly 2 solutions"),
        ({"limit": 2}, ["--limit", 2], None, "exactly 2 solutions"),
        ({"limit": 1}, ["--limit", 1], "limit", "at least 1 solution: --limit 1 was reached"),
        ({"timeout": 1e-9}, ["--timeout", 1e-9], "timeout", "the time limit"),
    ],
)
def test_python_json_and_text_name_the_same_limit(keywords, flags, stopped_by, words):
    assert count(loads(TWOFOLD), **keywords).stopped_by == stopped_by
    report = json.loads(run("count", "-", "--json", *flags, stdin=TWOFOLD).stdout)
    assert report.get("stopped_by") == stopped_by
    assert words in run("count", "-", *flags, stdin=TWOFOLD).stdout


def test_an_area_with_too_many_solutions(monkeypatch):
    monkeypatch.setattr(counting, "DEFAULT_LIMIT", 5)
    puzzle = loads("\\10 . .")  # which has 8 solutions
    found = count(puzzle, presolve=False)
    assert (found.exact, found.stopped_by, found.reason) == (False, "area", None)
    assert "more than the 5 " in run("count", "-", "--no-presolve", stdin=dumps(puzzle)).stdout


def test_a_solver_that_gives_up(monkeypatch):
    monkeypatch.setattr("kakuro_sat.sat.external.run", lambda *_: (0, "s UNKNOWN\n", ""))
    found = count(loads(TWOFOLD), solver_command=[sys.executable], presolve=False, timeout=60)
    assert found.stopped_by == "solver"
    assert found.reason.endswith("gave up")
