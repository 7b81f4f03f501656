"""Every line is accounted for: read, or passed over with a warning, or refused."""

import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakuro_sat import InputError, dumps, for_each, load, load_answer, loads, verify
from tests.support import (
    CASES,
    CORPUS,
    TINY,
    TWOFOLD,
    example,
    loose_draft,
    needs_corpus,
    run,
)

EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_cases_from_the_field(case):
    try:
        assert dumps(load(CASES / case["file"])) == case["grid"]
    except InputError as error:
        assert case["may_refuse"], str(error)
        assert (error.cause == "the layout is not recognised") == (case["grid"] is None)
        assert case["grid"] or error.line is None


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ("verify size-line-or-row.txt", 2, "line 1: this could be the size, or the first row"),
        ("verify answer-typed-in.txt", 3, "they are taken as the answer"),
        ("verify two-puzzles.txt", 0, "2 puzzles: 2 unique"),
        ("solve two-puzzles.txt", 2, "there are two puzzles here, from line 1 and line 6"),
        ("verify upc-wrong-letter.txt", 2, "write F3 for C3"),
    ],
)
def test_cases_with_a_message(words, code, said):
    done = run(*words.split(), cwd=CASES)
    assert done.returncode == code
    assert said in done.stderr


def test_a_book_refuses_an_answer_typed_in(tmp_path):
    pytest.importorskip("reportlab")
    done = run("book", CASES / "answer-typed-in.txt", "-o", tmp_path / "a.pdf")
    assert (done.returncode, list(tmp_path.iterdir())) == (3, [])


@pytest.mark.parametrize("line", ["digits: 4", "Digits 1-4", "# digits = 1 to 4", "digits:kapenta"])
def test_a_digit_range_as_people_type_it(line):
    assert loads(f"{line}\n{TWOFOLD}").digits == loads(f"{TWOFOLD}{line}").digits == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Monday\n" + TINY + "Done.", "passed over line 1 ('Monday') and line 6 ('Done.')"),
        ("# use the digits from 1 to 4\n" + TWOFOLD, "line 1 ('# use the digits from 1 to 4')"),
        ("1 3 0\n2 5 7", "each 0 is read as a block"),
        ("1 4 X\n2 5 7\n3 9 1", "could be row numbers"),
        ("2 5 7 1 6\n# 1 3\n4 9 1 2 7", "passed over line 2"),
        ("Look:\n```\n" + TINY + "```", "passed over line 1"),
        ("Mine\n" + dumps(loads(TINY), "puzzlink"), "passed over line 1"),
        ("Mine\n" + dumps(loads(TINY), "pzprv3"), "passed over line 1"),
    ],
)
def test_what_is_guessed_or_passed_over_is_a_warning(text, words):
    assert words in " ".join(loads(text).warnings)


@pytest.mark.parametrize(
    "command", ["solve", "verify", "count", "grade", "diagnose", "repair", "lint", "explain"]
)
def test_every_command_gives_the_warnings(command):
    done = run(command, "-", "--json", stdin=TINY + "Done.")
    (warning,) = json.loads(done.stdout)["warnings"]
    assert "line 5" in warning
    assert warning in done.stderr


def test_a_warning_stays_with_its_own_puzzle(saved):
    done = run("verify", saved(TINY + "Done.", "a"), saved(TINY, "b"), "--json", "--jobs", 2)
    assert ["warnings" in json.loads(line) for line in done.stdout.splitlines()] == [True, False]


@needs_corpus
def test_real_files_give_no_warning_about_their_lines():
    for line in (CORPUS / "files" / "expected.jsonl").read_text("utf-8").splitlines():
        warnings = load(CORPUS / "files" / json.loads(line)["file"]).warnings
        assert [text for text in warnings if re.search("line [0-9]", text)] == [], line


def test_an_answer_may_start_with_what_looks_like_its_size(saved):
    tall = loads("X X X\nX . .\nX . .\nX . .")
    rows = ((None,) * 3, (None, 2, 1), (None, 1, 3), (None, 4, 5))
    assert load_answer(saved("3 2\n2 1\n1 3\n4 5"), tall) == rows
    assert load_answer(saved("2 2\n1 3\n4 5"), tall)[1] == (None, 2, 2)


@pytest.mark.parametrize("title", ["\u0152uvre\u2122", "Caf\u00e9 \u20ac5", "Zo\u00eb", "\u00c4"])
@pytest.mark.parametrize("code", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_a_title_survives_its_encoding(saved, title, code):
    puzzle = replace(example("easy"), title=title)
    data = dumps(puzzle).encode(code)
    assert [loads(data)] == [o.result for o in for_each(replace, saved(data))] == [puzzle]


def test_a_long_collection_keeps_its_names(saved):
    name = "\u6570" * 200
    line = json.dumps({"name": name, "grid": TINY}, ensure_ascii=False) + "\n"
    assert {o.source for o in for_each(str, saved(line * 600))} == {name}


TITLES = ["Kakuro", "Puzzle 7", "Kakuro no 3", "by A. Setter, 2020", "Easy 3 x 4", "12", "No. 1"]
FOOTERS = ["Done.", "Solved in 3 minutes", "(c) 2020", "-----", "page 2", "Rated 3/5", "# end 1"]
REMARKS = ["# top row", "# 2 is hard", "// ok", "<- here", "# 3", "(check)", "#17", "#note, more"]


def decorated(rng, puzzle, filled):
    """The puzzle's rows as somebody might type them."""
    rows = [line.split() for line in dumps(replace(puzzle, title="", author="")).splitlines()[1:]]
    edge = not filled or rng.random() < 0.5
    if filled:
        rows = [[str(digit or "X") for digit in row[1 - edge :]] for row in puzzle.fill[1 - edge :]]
    mark = rng.choice([" ", " ", "  ", ",", "\t", ";", " | "])
    block = rng.choice(["X", "X", "x", "#", "XXX", "-", "0" if filled else "*"])
    empty = rng.choice([".", ".", "0", "__", "" if mark in ",;\t" else "."])
    slash = rng.choice(["\\", "\\", "/", ":", "-"])
    rows = [[{"X": block, ".": empty}.get(f, f.replace("\\", slash)) for f in row] for row in rows]
    height, width = len(rows), len(rows[0])
    corner, heading = [], []
    if (edge or height > 4) and rng.random() < 0.3:
        first, style = rng.randint(0, 1), rng.choice(["{}", "{}", "r{}", "{}:"])
        rows = [[style.format(n), *row] for n, row in enumerate(rows, first)]
        corner = [""]
    if rng.random() < 0.3:
        numbers = edge and rng.random() < 0.5
        heading = [[*corner, *[str(n + 1) if numbers else chr(65 + n) for n in range(width)]]]
    lines = [mark.join(row) for row in heading + rows]
    for _ in range(rng.choice([0, 0, 1, 3])):
        at = rng.randrange(len(heading), len(lines))
        if not any(remark in lines[at] for remark in REMARKS):
            lines[at] += "  " + rng.choice(REMARKS)
    if rng.random() < 0.15:
        lines.insert(rng.randrange(len(lines)), rng.choice(["# a comment", "", "-" * 20]))
    size = rng.choice(["{} {}", "{}x{}", "{1} {0}", "{}\n{}", "{},{}", "", "", ""])
    above = [rng.choice(TITLES)] * (rng.random() < 0.3) + [""] * (rng.random() < 0.2)
    below = [""] * (rng.random() < 0.2) + [rng.choice(FOOTERS)] * (rng.random() < 0.3)
    return "\n".join([*above, *filter(None, [size.format(height, width)]), *lines, *below]) + "\n"


def some_puzzle(rng):
    return loads(loose_draft(rng.randint(3, 8), rng.randrange(1000)))


@settings(max_examples=1500)
@given(st.integers(0, 10**9), st.booleans())
def test_a_decorated_puzzle_is_itself_or_refused(seed, filled):
    rng = random.Random(seed)
    puzzle = some_puzzle(rng)
    text = decorated(rng, puzzle, filled)
    try:
        assert loads(text).grid == puzzle.grid, text
    except InputError as error:
        assert error.line or "not recognised" in error.cause or "puzzles here" in error.cause, text


def test_few_decorated_puzzles_are_refused():
    rng, refused = random.Random(0), 0
    for _ in range(400):
        try:
            loads(decorated(rng, some_puzzle(rng), False))
        except InputError:
            refused += 1
    assert refused < 20


@pytest.mark.parametrize(
    "between", ["\n", "\nPuzzle 2\n", "\n# title: B\n", "\n=====\n\n", "\nKakuro 9 x 9\n"]
)
@pytest.mark.parametrize(
    "format", ["grid", "table", "commas", "upc", "pzprv3", "bare", "filled", "fenced"]
)
def test_several_puzzles_in_one_file(saved, format, between):
    def written(puzzle):
        if format == "filled":
            rows = verify(puzzle).solution
            return "".join(" ".join(str(digit or "X") for digit in row) + "\n" for row in rows)
        if format == "fenced":
            return f"```\n{dumps(puzzle)}```\n"
        return dumps(puzzle).partition("\n")[2] if format == "bare" else dumps(puzzle, format)

    puzzles = [replace(example(name), title="") for name in ("tiny", "tiny", "hard", "easy")]
    found = list(for_each(replace, saved(between.join(map(written, puzzles)))))
    assert [outcome.result.grid for outcome in found] == [puzzle.grid for puzzle in puzzles]


def test_one_bad_puzzle_of_several_costs_itself(saved):
    found = list(for_each(verify, saved(TINY + TINY.replace(". .", ". q", 1) + TWOFOLD)))
    assert [o.result and o.result.verdict for o in found] == ["unique", None, "multiple"]
    assert "line 7, r2c3" in str(found[1].error)
