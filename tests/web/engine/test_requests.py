"""A malformed request is refused at the edge, and a bug of ours is reported as ours."""

import json
from copy import deepcopy
from typing import get_type_hints

import pytest

import kakuro_sat
from kakuro_sat import dumps, loads
from kakuro_sat.scanning.findings import PageFindings, Unread
from kakuro_sat.web import questions
from kakuro_sat.web.requests import to_hand_back
from tests.support import TINY

GOOD = {
    "puzzle": json.loads(dumps(loads(TINY), "json")) | {"doubts": [{"cell": "r2c2", "text": "?"}]},
    "answer": [[None] * 3, [None, 8, 0], [None, 0, 0]],
    "marks": [[[], [], []], [[], [], [9]]],
    "findings": [to_hand_back(PageFindings([Unread("a Sudoku", 1)], False, False))],
    "run": "r2c1 across",
    "solutions": [[0, 0, 0, 0, 8, 9, 0, 1, 2]],
    "format": "grid",
    "by": "sums",
    **dict.fromkeys(["rows", "cols", "digits", "seed"], 4),
    **dict.fromkeys(["grade", "add_blocks", "blanks", "quick", "across_first"]),
}
JUNK = [None, -1, 1.5, "", "r99c99", [], [None], {"kind": []}, {"kind": "Cell", "row": 1, "col": 1}]


def asked(name, request):
    status, _, content = questions.answer(name, json.dumps(request).encode())
    return status, content


def places_in(value, path=()):
    """The path to each value of an object, and to the last item of each list."""
    if isinstance(value, dict):
        keys = list(value)
    else:
        keys = [-1] if isinstance(value, list) and value else []
    for key in keys:
        yield (*path, key)
        yield from places_in(value[key], (*path, key))


@pytest.mark.parametrize("name", sorted(questions.QUESTIONS.keys() - {"read"}))
def test_no_wrong_value_anywhere_in_a_request_passes_for_a_bug(name):
    wanted = get_type_hints(questions.QUESTIONS[name].ask)
    good = {key: value for key, value in GOOD.items() if key in wanted}
    assert wanted.keys() - GOOD.keys() <= {"seconds", "return"}
    statuses = set()
    for *path, last in places_in(good):
        for junk in JUNK:
            request = holder = deepcopy(good)
            for key in path:
                holder = holder[key]
            holder[last] = junk
            status, content = asked(name, request)
            assert status != 500, (request, content)
            statuses.add(status)
    assert 400 in statuses


def test_a_refusal_names_the_key():
    status, content = asked("generate", GOOD | {"rows": "4"})
    assert (status, json.loads(content)["error"].count('"rows"')) == (400, 1)
    assert questions.answer("read", TINY.encode(), {"page": "first"})[0] == 400


@pytest.mark.parametrize("kind", [TypeError, KeyError, ValueError, AssertionError])
def test_a_bug_in_the_engine_is_not_blamed_on_the_request(monkeypatch, kind):
    def broken(*_, **__):
        raise kind("oops")

    monkeypatch.setattr(kakuro_sat, "verify", broken)
    status, content = asked("verdict", GOOD)
    reply = json.loads(content)
    assert (status, reply["bug"]) == (500, True)
    assert reply["error"].startswith("This is a bug in kakuro-sat")
    assert f"{kind.__name__}('oops') in test_requests.py" in reply["error"]
