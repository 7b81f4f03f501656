import json

import pytest

from kakuro_sat import InputError, lint, loads
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.diagnosis.lint import RULES
from kakuro_sat.kernel.hinges import hinges
from tests.support import CASES, TINY, random_puzzle, run

BREAKS = {
    "long-runs": "# digits: 3\n. . . .\n. . . .",
    "symmetry": "X X X X\nX . . .\nX . . X",
    "connected": ". . X . .\n. . X . .",
    "one-cell-runs": "X 1\\ 2\\\n\\3 . .",
    "blank-clues": TINY.replace("\\3", "X"),
    "givens": TINY.replace("17 .", "17 8"),
    "hinges": ". . X\n. . .\nX . .",
}


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_can_be_broken_and_switched_off(rule):
    puzzle = loads(BREAKS[rule])
    assert rule in {finding.rule for finding in lint(puzzle, strict=True)}
    assert rule not in {finding.rule for finding in lint(puzzle, ignore=[rule], strict=True)}
    assert not lint(loads(TINY))


def broken(text, **options):
    return {finding.rule for finding in lint(loads(text), ignore=["blank-clues"], **options)}


def test_a_hinge_is_a_finding_only_for_those_who_ask():
    assert broken(BREAKS["hinges"]) == set()
    assert broken(BREAKS["hinges"], strict=True) == {"hinges"}
    command = "lint", "-", "--ignore", "blank-clues"
    assert run(*command, stdin=BREAKS["hinges"]).returncode == 0
    assert run(*command, "--strict", stdin=BREAKS["hinges"]).returncode == 1


@pytest.mark.parametrize(
    "text",
    [
        "X . . X\n. . . .\n. . . .",
        "X . .\n. . .\n. . .\nX . .",
        ". . .\n. . .\n. . X",
        ". . X\n. . .\n. . .",
    ],
)
def test_any_mirror_is_a_symmetry(text):
    assert broken(text) == set()


def test_the_nearest_symmetry_is_the_one_reported():
    text = "X X . . X X\nX . . . . X\n. . . . . .\n. . . . . X"
    (finding,) = [found for found in lint(loads(text)) if found.rule == "symmetry"]
    assert "from left to right" in finding.text


def pieces(cells):
    left, found = set(cells), 0
    while left:
        found += 1
        piece = [left.pop()]
        for r, c in piece:
            beside = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            left -= beside
            piece += beside
    return found


@pytest.mark.parametrize("seed", range(40))
def test_hinges_are_the_cells_whose_removal_splits_a_region(seed):
    layout = board_of(random_puzzle(seed)[0]).layout
    cells = set(map(layout.place, layout.cells))
    assert set(map(layout.place, hinges(layout))) == {
        c for c in cells if pieces(cells - {c}) > pieces(cells)
    }


def test_the_command():
    assert run("lint", "-", stdin=BREAKS["givens"]).returncode == 1
    assert run("lint", "-", "--ignore", "givens", stdin=BREAKS["givens"]).returncode == 0
    with pytest.raises(InputError, match="unknown rule"):
        lint(loads(TINY), ignore=["taste"])


def test_the_gravest_leads_and_like_findings_are_grouped():
    assert "has 11 cells" in run("lint", CASES / "run-too-long.txt").stdout.splitlines()[1]
    lines = run("lint", CASES / "bare-layout.txt").stdout.splitlines()
    assert lines[0] == "one-cell-runs (2):"
    assert len(lines) < 20


def test_a_collection_gets_one_result_for_each_puzzle():
    done = run("lint", "examples/easy.txt", "examples/tiny.txt", "-", "--json", stdin="\\3 . .")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [one["source"] for one in results][:2] == ["examples/easy.txt", "examples/tiny.txt"]
    assert (done.returncode, results[0]["findings"]) == (1, [])
    assert results[2]["findings"]
    assert run("lint", "examples/easy.txt", "examples/hard.txt").returncode == 0
