"""Which remarks on a text are notes and which are doubts, and that a doubt's advice settles it."""

import json

import pytest

from kakuro_sat import Cell, Puzzle, dumps, for_each, loads, repair, tighten, verify
from tests.support import TWOFOLD, example, run

GRID = "X 4\\ 6\\\n\\3 . .\n\\7 . .\n"
FILL = "1 3 X\n2 5 7\n"
LOST_BACKSLASH = "X 4\\ 6\\\n3 . .\n\\7 . .\n"
COUNTING = ",1,2,3\n1,3,4,9\n2,5,7,8\n"


@pytest.mark.parametrize(
    "text",
    [
        "Monday\n" + GRID + "Done.",
        "No. 1\n# no. 1 3 x 3\n" + GRID + "\npage 2 of 9\n",
        GRID + "\n7\n",
        "  1 2 3\n" + "".join(f"{n} {row}\n" for n, row in enumerate(GRID.splitlines(), 1)),
        "  A B C\n1 1 3 X\n2 2 5 7\n",
        "Easy 3 x 4\n2 3\n" + FILL + "\nby A. Setter\n",
        "3 2\n" + FILL,
        "2,3,\n1,3,X\n2,5,7\n",
        "1 3 0\n2 5 7",
        GRID.replace("3 . .", "3 . . # 1"),
        f"Look, 3 x 3:\n```\n{GRID}```\n---\nGood luck.",
    ],
)
def test_a_note_leaves_the_verdict(text):
    puzzle = loads(text)
    assert puzzle.warnings
    assert verify(puzzle).verdict == "unique"


@pytest.mark.parametrize(
    ("text", "place", "mended"),
    [
        ("2 5 7 1 6\n# 1 3\n4 9 1 2 7", "line 2", "2 5 7 1 6\n4 9 1 2 7"),
        (FILL + "\n4 8 oops\n", "line 4", FILL),
        ("1 2 3\n3 1 X X\n7 9 8 6\n", "line 1", "3 1 X X\n7 9 8 6\n"),
        (f"```\n{GRID}```\nX . .", "line 6", f"```\n{GRID}```"),
        ("1 4 X\n2 5 7\n3 9 1", "line 1", "3 3\n1 4 X\n2 5 7\n3 9 1"),
        ("1 2 3\n4 5 7\nX 9 1", "line 1", "3 3\n1 2 3\n4 5 7\nX 9 1"),
        ("|1|2|3|\n| - | - | - |\n|4|5|7|\n|X|9|1|", "line 1", "3x3\n|1|2|3|\n|4|5|7|\n|X|9|1|"),
        (COUNTING, "line 1", "3x4\n" + COUNTING),
        (COUNTING, "line 1", "2x3\n" + COUNTING),
        ("2,3,\n1,4,\n4,5,7", "line 1", "2x3,,\n1,4,\n4,5,7"),
        ("2,3,\n1,4,\n4,5,7", "line 1", "3x3\n2,3,\n1,4,\n4,5,7"),
        ("1,3,\n2,.,7", "line 2", "1,3,X\n2,X,7"),
        ("4 2 7", "line 1", "X X X X\nX 4 2 7"),
        (GRID.replace("3 . .", "3 . 0"), "r2c3", GRID),
        ("Kapenta\n" + GRID, "line 1", "Kapenta\n# digits: 9\n" + GRID),
        (LOST_BACKSLASH, "r2c1", "# format: grid\n" + LOST_BACKSLASH),
        (GRID.replace("X", "."), "r1c1", GRID),
        ("1 3 X\n2 . 7", "r2c2", FILL),
        ("1 3 X\n2 . 7", "r2c2", "# format: grid\n1 3 X\n2 . 7"),
    ],
)
def test_a_doubt_says_where_and_can_be_settled(text, place, mended):
    doubt = loads(text).doubts[0]
    assert place in str(doubt)
    assert doubt.advice
    assert verify(loads(text)).verdict != "unique"
    assert loads(mended).doubts == ()


def test_naming_the_format_settles_only_what_looks_like_a_slip():
    assert loads(LOST_BACKSLASH).doubts[0].cell == Cell(2, 1)
    assert not loads(LOST_BACKSLASH, "grid").doubts
    assert loads(GRID.replace("3 . .", "3 . 0"), "grid").doubts


def test_json_is_settled_by_a_field():
    data = json.loads(dumps(loads(LOST_BACKSLASH), "json"))
    assert '"exact": true' in loads(json.dumps(data)).doubts[0].advice
    assert not loads(json.dumps(data | {"exact": True})).doubts


def test_a_digit_range_that_only_the_first_puzzle_has(saved):
    def verdicts(text, **reading):
        return [one.result.verdict for one in for_each(verify, saved(text), **reading)]

    assert verdicts(f"# digits: 4\n{GRID}\n{GRID}") == ["unique", "unknown"]
    assert verdicts(f"# digits: 4\n{GRID}\n{GRID}", digits=4) == ["unique", "unique"]
    assert verdicts(f"# digits: 4\n{GRID}\n# digits: 9\n{GRID}") == ["unique", "unique"]


@pytest.mark.parametrize("format", ["grid", "table", "commas", "json", "upc"])
def test_what_we_make_is_read_back_as_unique(format):
    blank_clues = loads("X X 3\\\nX . .\n\\4 . .\n")
    made = [tighten(example("easy")), *(repair(p, "givens") for p in [loads(TWOFOLD), blank_clues])]
    for one in made:
        text = dumps(Puzzle(one.puzzle.grid), format)
        assert verify(loads(text)).verdict == "unique", text


def test_complete_takes_digits_with_no_clues_for_a_theme():
    done = run("complete", "-", stdin="X X X\nX 1 .\nX . .\n")
    assert (done.returncode, "warning" in done.stderr) == (0, False)
