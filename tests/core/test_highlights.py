import pickle
from dataclasses import replace
from itertools import product

import pytest

import kakuro_sat
from kakuro_sat import Cell, Highlight, InputError, dumps, loads, transform

PLAIN = "X 4\\ 7\\ 6\\\n\\6 . . .\n\\11 . . .\n"
THEMED = loads("# highlight: r2c2 r3c1 across r1c4 down\n" + PLAIN)


def names(puzzle):
    return [str(highlight) for highlight in puzzle.highlights]


def test_a_note_names_cells_and_sides_of_clues():
    assert THEMED.highlights == (
        Highlight(Cell(1, 4), "down"),
        Highlight(Cell(2, 2)),
        Highlight(Cell(3, 1), "across"),
    )


@pytest.mark.parametrize(
    "headers",
    [
        "# Highlights: R2C2, r3c1 Across; r1c4down,\n",
        "#highlight=r1c4  down\n# highlight: r2c2 r2c2\n# highlight: r3c1\tacross\n",
    ],
)
def test_header_lines_as_people_type_them(headers):
    assert loads(headers + PLAIN) == loads(PLAIN + headers) == THEMED


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("b2", "'b2': it names no cell"),
        ("r2c2x", "'r2c2x': it names no cell"),
        ("r3c1 acros", "'acros': it names no cell"),
        ("r9c2", "the grid ends at r3c4"),
        ("r0c2", "the grid ends at r3c4"),
        ("r2c1", "it is a black cell"),
        ("r2c2 down", "it is a white cell"),
        ("r3c1 down", "no down run starts there"),
        ("r1c4 across", "no across run starts there"),
    ],
)
def test_a_bad_name_is_refused_with_its_line(name, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        loads(f"# title: A\n# highlight: {name}\n{PLAIN}")
    assert refusal.value.line == 2


@pytest.mark.parametrize("given", [["r2c2"], "r2c2", [Cell(2, 2)], {((2, 2), "cell")}])
def test_python_takes_names_and_cells(given):
    assert names(replace(THEMED, highlights=given)) == ["r2c2"]


@pytest.mark.parametrize("format", ["grid", "json", "table", "commas"])
def test_formats_with_notes_keep_them(format):
    assert loads(dumps(THEMED, format)) == THEMED != loads(PLAIN)


@pytest.mark.parametrize("format", ["puzzlink", "pzprv3", "upc"])
def test_other_formats_refuse_to_drop_them(format):
    with pytest.raises(InputError, match="cannot hold highlights"):
        dumps(THEMED, format)


def test_only_a_puzzle_with_highlights_needs_the_second_version():
    assert '"version": 2' in dumps(THEMED, "json")
    assert '"version": 1' in dumps(loads(PLAIN), "json")


def test_they_survive_pickling():
    assert pickle.loads(pickle.dumps(THEMED)) == THEMED


@pytest.mark.parametrize("how", list(product((False, True), repeat=3)))
def test_they_stay_with_their_sum_and_their_digit(how):
    puzzle = loads("# highlight: r2c2 r3c1 across r1c4 down\n" + PLAIN.replace(".", "1", 1))
    moved = transform(puzzle, **dict(zip(["transpose", "mirror", "flip"], how, strict=True)))
    found = []
    for (row, col), part in moved.highlights:
        square = moved.grid[row - 1][col - 1]
        found.append(square if part == "cell" else getattr(square, part))
    assert sorted(found) == [1, 6, 11]


def test_they_move_when_a_clue_edge_is_added():
    assert names(loads("# highlight: r1c2\n1 2\n3 9\n")) == ["r2c3"]
    draft = loads("# highlight: r1c2\n. .\n. .\n")
    assert names(kakuro_sat.complete(draft, seed=1)) == ["r2c3"]


def test_a_highlighted_sketch_keeps_its_theme_white():
    rows = ["X " * 8, *["X " + ". " * 7] * 7]
    sketch = loads("# highlight: r5c5 r2c2 r2c3 r4c1 across\n" + "\n".join(rows))
    made = kakuro_sat.complete(sketch, add_blocks=True, seed=1)
    assert made.highlights == sketch.highlights
    assert made.grid[3][1:] == (0,) * 7


def test_they_survive_mending():
    assert kakuro_sat.repair(THEMED).puzzle.highlights == THEMED.highlights


def test_tightening_blanks_no_highlighted_clue():
    clues = "r1c2 down r1c3 down r2c1 across"
    puzzle = loads(f"# highlight: {clues}\nX 4\\ 6\\\n\\3 . .\n\\7 . .\n")
    tightened = kakuro_sat.tighten(puzzle)
    assert [str(change) for change in tightened.changes] == ["r3c1 across 7 -> blank"]
    assert tightened.puzzle.highlights == puzzle.highlights


UNIQUE = loads("# highlight: r2c2 r3c1 across\nX 4\\ 6\\\n\\3 . .\n\\7 . .\n")


def test_a_formula_carries_them():
    formula = kakuro_sat.export(UNIQUE, uniqueness=True)
    assert kakuro_sat.decode(formula, "s UNSATISFIABLE\n").puzzle == UNIQUE


def test_a_highlighted_puzzle_is_certified(tmp_path):
    kakuro_sat.certify(UNIQUE, tmp_path)
    assert kakuro_sat.audit(tmp_path).valid


def test_the_advice_names_every_flag_that_is_needed():
    puzzle = loads("# title: Two\n# highlight: r2c2\nX 4\\ 6\\\n\\3 . .\n\\7 . .\n")
    with pytest.raises(kakuro_sat.InputError, match="`convert --no-highlights --untitled`"):
        kakuro_sat.dumps(puzzle, "puzzlink")
