import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakuro_sat import Cell, InputError, explain, hint, load_answer, load_marks, loads, verify
from tests.support import CASES, TINY, TWOFOLD, example, random_puzzle, run


def followed(puzzle, solutions):
    """Act on each hint as a solver would. Returns the hints, of which the last has no step."""
    answer = [[digit and 0 for digit in row] for row in solutions[0]]
    marks, hints = {}, []
    while (found := hint(puzzle, answer, marks=marks)).step:
        hints.append(found)
        assert found.step.placed or found.step.removed
        for (r, c), digit in found.step.placed.items():
            assert all(rows[r - 1][c - 1] == digit for rows in solutions)
            answer[r - 1][c - 1] = digit
        for (r, c), gone in found.step.removed.items():
            assert all(rows[r - 1][c - 1] not in gone for rows in solutions)
            before = marks.get((r, c), set(range(1, puzzle.digits + 1)))
            assert set(gone) <= before
            marks[r, c] = before - set(gone)
    return [*hints, found]


@pytest.mark.parametrize("name", ["medium", "hard", "expert", "kapenta"])
def test_hints_lead_to_the_end(name):
    *hints, last = followed(example(name), [verify(example(name)).solution])
    assert last.solved
    assert all((one.distance == 1) == bool(one.step.placed) for one in hints)


@settings(max_examples=120)
@given(st.integers(0, 10**6))
def test_hints_hold_in_all_solutions_and_finish_what_explain_does(seed):
    puzzle, solutions = random_puzzle(seed, most=100, wrong=0)
    if solutions:
        assert followed(puzzle, solutions)[-1].solved == (not explain(puzzle).reason)


def test_the_hard_point_of_the_expert_is_one_short_step():
    puzzle = example("expert")
    found = hint(puzzle, load_answer(CASES / "stuck-on-expert.txt", puzzle))
    assert len(found.step.text.split()) < 40
    assert found.distance <= 6


def test_mistakes_come_first():
    puzzle, empty = loads(TINY), [[None] * 3, [None, 0, 0], [None, 0, 0]]
    found = hint(puzzle, [empty[0], empty[1], [None, 2, 0]], marks={Cell(2, 2): (7, 9)})
    assert (found.step.technique, found.step.removed) == ("wrong-digit", {Cell(3, 2): (2,)})
    assert "r3c2" not in found.look
    found = hint(puzzle, empty, marks={Cell(2, 2): (7, 9)})
    assert (found.step.technique, found.lost) == ("wrong-marks", (Cell(2, 2),))


def test_marks_that_keep_any_solution_are_not_wrong():
    for digit in 1, 2:
        assert hint(loads(TWOFOLD), marks={Cell(2, 2): (digit,)}).step.placed
    assert hint(loads(TWOFOLD), marks={Cell(2, 2): (1,), Cell(2, 3): (1,)}).lost == (Cell(2, 3),)


@pytest.mark.parametrize(
    "text",
    [
        "[89] 9\n. [12]\n",
        "X X X\nX [8 9] 9\nX . [2,1]\n",
        "# mine [3]\nX 9\\ 11\\\n\\17 [89] 9\n\\3 . [12]\n",
        'X,X,X\r\nX,"[8,9]",9\r\nX,,[12]\r\n',
        "    c1 c2 c3\nr1  X  9\\ 11\\\nr2 \\17 [89] 9\nr3 \\3 . [12]\n",
    ],
)
def test_marks_are_read_in_any_spelling(saved, text):
    path = saved(text)
    assert load_marks(path, loads(TINY)) == {Cell(2, 2): (8, 9), Cell(3, 3): (1, 2)}
    assert load_answer(path, loads(TINY)) == ((None,) * 3, (None, 0, 9), (None, 0, 0))


def test_marks_outside_the_puzzle_are_refused():
    with pytest.raises(InputError, match="r1c1 has pencil marks"):
        hint(loads(TINY), marks={Cell(1, 1): (1,)})
    with pytest.raises(InputError, match="digits go from 1 to 9"):
        hint(loads(TINY), marks={Cell(2, 2): (0, 8)})


def test_the_command_tells_it_in_stages(saved):
    path = saved(TINY)
    data = json.loads(run("hint", path, "--json").stdout)
    first, second, third = (run("hint", path, "--stage", n).stdout for n in (1, 2, 3))
    assert first == data["look"] + "\n"
    assert second.startswith(first)
    assert "So " not in second
    assert third.startswith(second)
    assert data["step"]["text"] in " ".join(third.split())
    assert run("hint", path, "--answer", "-", stdin="8 9\n1 2").returncode == 0
    stuck = run("hint", saved(TWOFOLD), "--answer", "-", stdin="[12] [12]\n[12] [12]")
    assert (stuck.returncode, "more than one solution" in stuck.stdout) == (3, True)


@pytest.mark.parametrize("flags", [["--hint"], ["--step", 1]])
def test_a_picture_starts_from_the_answer_and_names_its_rows(saved, flags):
    picture = run("render", saved(TINY), "--answer", "-", *flags, stdin="8 .\n. [23]").stdout
    assert picture.count('class="digit"') == 1
    assert picture.count('class="row label"') == picture.count('class="column label"') == 3
