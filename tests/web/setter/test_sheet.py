"""The setter's table of states, held by a property test in Node, and the engine's part in it."""

import json
import shutil
import subprocess
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from kakuro_sat import InputError, complete, dumps, grade, load, loads, transform
from kakuro_sat.web.questions import answer
from tests.support import ROOT, example

STORED = ROOT / "tests" / "stored" / "puzzle-2-sources.json"


def test_no_sequence_of_actions_changes_what_was_typed_but_typing():
    if not (node := shutil.which("node")):
        pytest.skip("no Node is on PATH, so the sheet's property test is left out")
    script = Path(__file__).with_name("sheet-properties.js")
    done = subprocess.run([node, script], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert "steps held" in done.stdout


def test_json_carries_sources_until_the_puzzle_changes():
    puzzle = load(STORED)
    assert json.loads(dumps(puzzle, "json")) == json.loads(STORED.read_text("utf-8"))
    assert "sources" not in dumps(transform(puzzle, transpose=True), "json")


@pytest.mark.parametrize("sources", [[], {"guessed": []}, {"kept": "r2c2"}, {"kept": [1]}])
def test_malformed_sources_are_refused(sources):
    data = json.loads(STORED.read_text("utf-8")) | {"sources": sources}
    with pytest.raises(InputError, match="list"):
        loads(json.dumps(data))


@pytest.mark.parametrize("seed", range(2))
def test_complete_can_print_the_givens_and_not_the_fill(seed):
    begun = example("begun")
    fill = [[0 if isinstance(square, int) else None for square in row] for row in begun.grid]
    fill[7][7] = 5
    made = complete(replace(begun, fill=fill), grade="medium", keep_givens=True, seed=seed)
    assert (made.grid[4][2:6], made.grid[7][7]) == ((1, 9, 8, 4), 0)
    assert grade(made).grade == "medium"


def test_a_suggested_sum_is_not_called_unique_for_the_sake_of_the_fill():
    # With 3 across, the 1 and the 2 can change places, and only the fill says which is where.
    puzzle = json.loads(dumps(loads("X 3\\ 3\\\n\\3 . .\nX . ."), "json"))
    puzzle["fill"] = [[None] * 3, [None, 1, 0], [None, 0, 0]]
    _, _, reply = answer("sums", json.dumps({"puzzle": puzzle, "run": "r3c1 across"}).encode())
    assert json.loads(reply).items() >= {"forces": {"3": 0}, "completable": []}.items()


def test_blocks_are_added_unasked_where_cells_stay_open(monkeypatch):
    # The search gives up on so open a grid in the end, and this brings the end forward.
    engine = import_module("kakuro_sat.making.complete")

    def give_up(*_):
        raise engine.StayedOpen("r2c2 stayed ambiguous")

    monkeypatch.setattr(engine, "_on_its_own_layout", give_up)
    puzzle = json.loads(dumps(loads("X X X X X X\nX X . . . .\n" + "X . . . . .\n" * 4), "json"))
    question = {"puzzle": puzzle, "grade": None, "seed": 1}
    reply = json.loads(answer("complete", json.dumps(question).encode())[2])
    assert reply["obstacle"] == "r2c2 stayed ambiguous"
    assert any(None in row[1:] for row in reply["solution"][2:])


def test_an_all_white_grid_soon_gets_blocks(monkeypatch):
    monkeypatch.setattr("kakuro_sat.web.questions._SECONDS_WITHOUT_BLOCKS", 0.01)
    puzzle = json.loads(dumps(loads("X " * 9 + "\n" + ("X" + " ." * 8 + "\n") * 8), "json"))
    question = {"puzzle": puzzle, "grade": None, "seed": 1}
    reply = json.loads(answer("complete", json.dumps(question).encode())[2])
    assert reply["obstacle"] == "a short search found no puzzle without blocks"
    assert any(None in row[1:] for row in reply["solution"][1:])
