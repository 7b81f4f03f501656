"""The command line shows an error whole, and the workbench leaves out flags and commands."""

import json
import pickle

import pytest

import kakuro_sat
from kakuro_sat.core.errors import InputError, VerdictError
from kakuro_sat.web import questions

GRID = "X 3\\ 4\\\n\\4 . .\n\\3 . .\n"


def asked(name, text):
    return json.loads(questions.answer(name, text.encode())[2])


def test_the_parts_stay_apart_on_the_way_from_a_worker():
    error = InputError("there are two", line=3, advice="Give one.", command_advice="Or add --all.")
    error = pickle.loads(pickle.dumps(error))
    assert str(error) == "line 3: there are two\nGive one. Or add --all."
    assert error.for_workbench() == "line 3: there are two\nGive one."

    error = VerdictError("Give one.", "none", command_advice="Or add --all.")
    error = pickle.loads(pickle.dumps(error))
    assert (str(error), error.for_workbench()) == ("Give one. Or add --all.", "Give one.")


def test_only_the_command_line_is_told_of_a_flag():
    exchanged = "X \\3 \\4\n4\\ . .\n3\\ . .\n"
    with pytest.raises(InputError, match=r"across first\. Add --across-first\.$"):
        kakuro_sat.loads(exchanged)
    assert asked("read", exchanged)["error"].endswith("seems to put across first.")


def test_only_the_command_line_is_told_of_a_command():
    titled = json.loads(kakuro_sat.dumps(kakuro_sat.loads("# title: Sums\n" + GRID), "json"))
    request = json.dumps({"puzzle": titled, "format": "puzzlink"})
    assert asked("write", request)["error"].endswith(" instead.")


def test_a_warning_quotes_the_users_own_dashes_whole():
    warning = json.dumps(asked("read", "A Kapenta --really\n" + GRID)["doubts"])
    assert "--really') speaks of fewer digits, but all nine are used" in warning
