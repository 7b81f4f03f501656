import csv
from dataclasses import replace

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from kakuro_sat import Black, InputError, Puzzle, dumps, loads
from kakuro_sat.formats import FORMATS, WRITABLE
from kakuro_sat.formats.shared.sheet import EVERYTHING
from tests.support import TINY, runs_of, with_clue


@st.composite
def puzzles(draw, plain):
    """`plain` ones have only what every format holds."""
    rows, cols = (
        draw(st.integers(1 + plain, 6)),
        draw(st.sampled_from([2, 3, 4, 20] + [1] * (not plain))),
    )
    digits = 9 if plain else draw(st.sampled_from([9, 9, 4, 2]))
    edge = plain or (rows > 1 and cols > 1 and draw(st.booleans()))
    whites = (
        [0, 0] if plain else draw(st.sampled_from([[0, 0, 1, 2, digits], [0] * 9 + [1], [1, 2]]))
    )
    square = st.sampled_from([Black(), *whites])
    grid = [
        [Black() if edge and not r * c else draw(square) for c in range(cols)] for r in range(rows)
    ]
    if isinstance(grid[-1][-1], Black):
        grid[-1][-1] = whites[0]
    sums = st.integers(0, 45 if plain else 120)
    sums = draw(st.sampled_from([sums, sums, sums | st.just(0), st.just(0)]))
    for direction, _, cells in list(runs_of(grid)):
        with_clue(grid, direction, cells[0], draw(sums))
    label = (
        st.just("")
        if plain
        else st.sampled_from(["", "", "Kapenta"])
        | st.text(max_size=12)
        | st.text(',;|" 1\\#`', max_size=8)
    )
    return Puzzle(grid, digits, draw(label), draw(label))


@settings(max_examples=150)
@given(puzzles(plain=True))
def test_every_format_round_trips(puzzle):
    for format in WRITABLE:
        back = loads(dumps(puzzle, format))
        assert (back, back.doubts) == (puzzle, ()), format


@settings(max_examples=600)
@given(puzzles(plain=False))
def test_a_format_keeps_everything_or_refuses(puzzle):
    for format in WRITABLE:
        try:
            text = dumps(puzzle, format)
        except InputError:
            assert FORMATS[format].holds != EVERYTHING
        else:
            assert loads(text.encode()) == puzzle, format
            assert loads(text).doubts == (), format
            assert loads(text, format) == puzzle, format


@settings(max_examples=400)
@given(puzzles(plain=False))
def test_writing_settles_no_doubt(puzzle):
    try:
        doubted = loads(dumps(puzzle).replace("# format: grid\n", ""))
    except InputError:
        reject()  # it is now read as a fill, and repeats a digit
    slips = [doubt.cell for doubt in doubted.doubts if doubt.cell]
    for format in ["grid", "table", "commas", "json", "upc"] if slips else []:
        try:
            text = dumps(doubted, format)
        except InputError:
            assert format == "upc"
        else:
            assert loads(text) == doubted, text
            assert [doubt.cell for doubt in loads(text).doubts if doubt.cell] == slips, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X X\n\\3 3", r"givens \(the first is at r2c2\)"),
        ("# digits: 4\n" + TINY, "the digit range 1 to 4"),
        ("# title: T\n" + TINY, "a title"),
        ("\\3 . .", "a white cell in the top row"),
        ("X X\n\\46 .", "a sum above 45"),
    ],
)
def test_a_url_names_what_it_cannot_hold(text, cause):
    with pytest.raises(InputError, match=f"puzzlink cannot hold {cause}"):
        dumps(loads(text), "puzzlink")


def test_a_title_stays_one_comment_in_a_spreadsheet():
    text = dumps(replace(loads(TINY), title='a,=1+1;"b"'), "commas")
    assert next(csv.reader(text.splitlines())) == ['# title: a,=1+1;"b"']


def test_json_keeps_the_setters_fill():
    drafted = loads("1 3\n2 6")
    assert (
        loads(dumps(drafted, "json")).fill
        == drafted.fill
        == ((None,) * 3, (None, 1, 3), (None, 2, 6))
    )
