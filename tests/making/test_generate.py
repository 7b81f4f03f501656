import json
from itertools import product

import pytest

from kakuro_sat import (
    InputError,
    Level,
    LimitError,
    census,
    count,
    dumps,
    generate,
    grade,
    lint,
    load,
    load_layout,
    loads,
    transform,
    verify,
)
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.kernel.candidates import Candidates
from tests.support import brute_verdict, independent_count, random_puzzle, run, runs_of, stopping_at


@pytest.mark.parametrize("level", [None, *Level])
def test_a_new_puzzle_is_unique_publishable_and_of_its_grade(level):
    puzzle = generate((10, 11), grade=level, seed=5)
    assert (puzzle.rows, puzzle.cols) == (11, 12)
    assert independent_count(puzzle, 2) == 1
    assert not lint(puzzle)
    assert level in (None, grade(puzzle).grade)
    lengths = [len(cells) for _, _, cells in runs_of(puzzle.grid)]
    assert sum(lengths) / 2 >= (0.62 if level in ("beginner", "easy") else 0.68) * 110
    assert lengths.count(2) <= len(lengths) / 2
    assert max(lengths) >= 5
    digits = [digit for row in verify(puzzle).solution for digit in row if digit]
    assert sum(3 <= digit <= 7 for digit in digits) > len(digits) / 3
    assert bool(Candidates(board_of(puzzle)).open_cells()) or level != "expert"


@pytest.mark.parametrize(("size", "digits"), [((6, 6), 4), ((5, 7), 6), ((2, 2), 3), ((4, 12), 9)])
def test_other_digits_and_shapes(size, digits):
    puzzle = generate(size, digits=digits)
    assert (puzzle.digits, independent_count(puzzle, 2), lint(puzzle)) == (digits, 1, ())


def test_a_setters_layout_with_or_without_its_edge(saved):
    made = generate(layout=load_layout(saved(". . X\n. . .\nX . .\n")))
    assert made == generate(layout=load_layout(saved("XXXX\nX..X\nX...\nXX..\n")))
    assert made == generate(layout=load_layout(saved(dumps(made))))
    assert brute_verdict(made) == "unique"


@pytest.mark.parametrize(("rows", "cols", "digits"), [(2, 4, 3), (3, 4, 3), (4, 3, 3)])
def test_a_thin_grid_is_refused_only_because_no_pattern_would_pass(rows, cols, digits):
    with pytest.raises(LimitError, match="so thin a grid needs a run of 4 cells"):
        generate((rows, cols), digits=digits)
    rules = ["blank-clues", "symmetry"]
    for marks in product(".X", repeat=rows * cols):
        lines = ["".join(marks[r * cols : (r + 1) * cols]) for r in range(rows)]
        both = lines + ["".join(column) for column in zip(*lines, strict=True)]
        if all("." in line and "." * (digits + 1) not in line for line in both):
            text = "\n".join(" ".join("X" + line) for line in ["X" * cols, *lines])
            assert lint(loads(text), ignore=rules)


def test_what_cannot_be_made_ends_with_its_cause(saved):
    with pytest.raises(LimitError, match="no expert puzzle of 2x2"):
        generate((2, 2), grade="expert")
    with pytest.raises(LimitError, match="no unique puzzle on this layout"):
        generate(layout=load_layout(saved(". . .\n. . .")), digits=3)
    with pytest.raises(InputError, match="only 4 different digits"):
        generate(layout=load_layout(saved(". . . . .\n. . . . .")), digits=4)
    with pytest.raises(InputError, match="at least 2x2"):
        generate((1, 5))


def test_a_batch_is_the_same_for_any_jobs_has_no_twins_and_continues(tmp_path):
    def batch(name, *more):
        done = run("generate", "--size", "2x2", "--count", 25, "-o", tmp_path / name, *more)
        return done, {
            path.name: path.read_text("utf-8") for path in sorted((tmp_path / name).glob("p*"))
        }

    _, one = batch("one", "--seed", 7)
    assert one == batch("two", "--seed", 7, "--jobs", 2)[1]
    turns = [
        dict(zip(("transpose", "mirror", "flip"), how, strict=True))
        for how in product([0, 1], repeat=3)
    ]
    assert (
        len({min(dumps(transform(loads(text), **how)) for how in turns) for text in one.values()})
        == 25
    )
    for name in list(one)[10:]:
        (tmp_path / "one" / name).unlink()
    done, again = batch("one")
    assert again == one
    assert "10 of the 25 were there already" in done.stderr
    assert batch("one", "--seed", 8)[0].returncode == 2
    assert load(tmp_path / "one" / "puzzle-0001.txt") == generate((2, 2), seed=7)


@pytest.mark.parametrize("seed", range(40))
def test_transforms_keep_the_count(seed):
    puzzle, solutions = random_puzzle(seed, wrong=0)
    for way in "transpose", "mirror", "flip", "complement":
        turned = transform(puzzle, **{way: True})
        assert independent_count(turned, 400) == count(turned).count == len(solutions)
        if way in ("transpose", "complement"):
            assert transform(turned, **{way: True}) == puzzle


def test_mirroring_keeps_the_clues_before_their_runs():
    mirrored = run("convert", "-", "--mirror", stdin="X 3\\ 9\\ X\n\\4 . . 9\\\n\\17 . 6 .").stdout
    assert mirrored == "3 4\nX X 9\\ 3\\\nX 9\\4 . .\n\\17 . 6 .\n"


@pytest.mark.parametrize(
    ("rows", "digits", "figures"),
    [
        (". ./. X", 4, (36, 21, 8, 4)),
        (". ./. .", 4, (84, 53, 24, 5)),
        (". . ./. . .", 3, (12, 6, 0, 0)),
        (". . ./. . .", 4, (264, 172, 96, 24)),
        (". . X/. . ./X . .", 4, (792, 556, 376, 112)),
        (". ./. .", 9, (4104, 1835, 580, 79)),
    ],
)
def test_census(rows, digits, figures):
    data = json.loads(
        run(
            "census", "-", "--digits", digits, "--json", "--list", stdin=rows.replace("/", "\n")
        ).stdout
    )
    assert (
        tuple(data[key] for key in ("fills", "clue_sets", "unique", "unique_up_to_symmetry"))
        == figures
    )
    assert len(set(data["puzzles"])) == figures[2]
    assert all(brute_verdict(loads(text)) == "unique" for text in data["puzzles"][::7])


def test_a_large_census_is_refused(saved):
    with pytest.raises(InputError, match="5,000,000 fills"):
        census(load_layout(saved("....\n" * 4)))


def test_a_census_can_be_stopped_after_its_fills_are_listed():
    with pytest.raises(LimitError):
        census(loads("X X X\nX . .\nX . ."), progress=stopping_at("unique ones"))
