"""Every grid on a page is read, whichever way up it is, or is named as not read."""

import io

import pytest

from kakuro_sat import Black, InputError, Puzzle, dumps, loads, render, scan, solve, verify
from tests.scanning.painting import (
    FONTS,
    STYLES,
    Image,
    ImageDraw,
    ImageFont,
    as_file,
    painted,
    puzzle_for,
    some_entries,
)
from tests.support import example

pypdf = pytest.importorskip("pypdf")

TINY, EASY = example("tiny"), example("easy")
GREY, BLACK = STYLES["grey"], STYLES["black"]
CELL = 48  # `painted` leaves one cell to the left of a grid, two above it, and one on other sides


def side_by_side(*pictures):
    page = Image.new("RGB", (600 * len(pictures), 600), "white")
    for at, picture in enumerate(pictures):
        page.paste(picture, (600 * at, 0))
    return page


@pytest.mark.parametrize("degrees", [90, 180, 270])
@pytest.mark.thorough(quick=1)
def test_a_turned_grid_beside_an_upright_one(degrees):
    other = puzzle_for(1, 6)
    page = side_by_side(painted(EASY, GREY), painted(other, GREY).rotate(degrees, expand=True))
    found = scan(as_file(page))
    assert [(one.puzzle, one.puzzle.warnings) for one in found] == [(EASY, ()), (other, ())]


@pytest.mark.parametrize(("of_page", "of_grid"), [(0, 90), (90, 180), (180, 270), (270, 90)])
def test_a_turned_page_with_a_grid_that_is_turned_on_it(of_page, of_grid):
    other, file, data = puzzle_for(1, 6), pypdf.PdfWriter(), io.BytesIO()
    page = file.add_blank_page(900, 600)
    for puzzle, degrees, x in (EASY, 0, 20), (other, of_grid, 600):
        (drawn,) = pypdf.PdfReader(io.BytesIO(render(puzzle, "pdf"))).pages
        page.merge_transformed_page(drawn, pypdf.Transformation().rotate(degrees).translate(x, 280))
    page.rotate(of_page)
    file.write(data)
    found = scan(data.getvalue())
    assert {(one.puzzle, one.puzzle.warnings) for one in found} == {(EASY, ()), (other, ())}


def test_a_grid_that_lost_its_sums_is_a_warning_with_its_page():
    lost = painted(EASY, GREY._replace(ink=GREY.clue))
    (found,) = scan(as_file(painted(TINY, GREY), "TIFF", save_all=True, append_images=[lost]))
    (warning,) = found.puzzle.warnings
    assert warning.startswith("page 2 has a grid that was not read")


@pytest.mark.parametrize("cells", [1, 2.4])
@pytest.mark.parametrize("side", ["left", "top", "right", "bottom"])
@pytest.mark.thorough(quick=3)
def test_a_fragment_gets_no_verdict(side, cells):
    picture, cut = painted(EASY, BLACK), round(cells * CELL)
    box = {"left": 0, "top": 0, "right": picture.width, "bottom": picture.height}
    box[side] += {"left": CELL + cut, "top": 2 * CELL + cut}.get(side, -CELL - cut)
    with pytest.raises(InputError, match=r"fragment|not read"):
        scan(as_file(picture.crop(tuple(box.values()))))


def test_a_misprint_in_a_closely_cropped_grid_is_no_fragment():
    wrong = loads(dumps(EASY).replace("19\\", "29\\"))
    picture = painted(wrong, GREY)
    box = CELL - 2, 2 * CELL - 2, picture.width - CELL + 2, picture.height - CELL + 2
    (found,) = scan(as_file(picture.crop(box)))
    assert (found.puzzle, found.verdict) == (wrong, "none")


def test_a_sudoku_is_refused_by_name():
    full = [[(3 * r + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
    some = [[0 if (r * r + c) % 3 else d for c, d in enumerate(row)] for r, row in enumerate(full)]
    with pytest.raises(InputError, match="a Sudoku"):
        scan(as_file(painted(Puzzle([[0] * 9] * 9), GREY, entries=some)))


def test_a_puzzle_that_needs_its_printed_digits_says_so():
    draft = example("draft")
    entries = [[None if isinstance(square, Black) else 0 for square in row] for row in draft.grid]
    entries[2][4] = solve(draft).solution[2][4]
    file = as_file(painted(draft, GREY, entries=entries))
    assert "unique only with its printed digits" in loads(file).warnings[0]
    (found,) = scan(file, givens=True)
    assert (found.verdict, found.puzzle.warnings) == ("unique", ())


@pytest.mark.parametrize(("added", "verdict"), [(0, "unique"), (1, "unknown")])
def test_a_digit_that_the_solution_contradicts_may_be_a_misprinted_given(added, verdict):
    entries = [[digit and 0 for digit in row] for row in solve(EASY).solution]
    entries[3][3] = (solve(EASY).solution[3][3] + added - 1) % 9 + 1
    file = as_file(painted(EASY, GREY, entries=entries))
    result = verify(loads(file))
    assert result.verdict == verdict
    assert ("r4c4" in str(result.reason)) == bool(added)
    (found,) = scan(file)
    assert (found.verdict, found.doubts, found.puzzle.warnings) == ("unique", (), ())


def test_an_unclear_entry_is_a_doubt_only_as_a_given():
    picture = painted(EASY, GREY, entries=some_entries(EASY, 0, 1))
    box = 4 * CELL + 6, 5 * CELL + 6, 5 * CELL - 6, 6 * CELL - 6
    ImageDraw.Draw(picture).rectangle(box, "white")
    for digit in "35":
        font = ImageFont.truetype(FONTS[0], 31)
        ImageDraw.Draw(picture).text((4.5 * CELL, 5.5 * CELL), digit, "black", font, "mm")
    file = as_file(picture)
    assert verify(loads(file)).verdict == "unique"
    (found,) = scan(file)
    assert ([str(doubt.cell) for doubt in found.doubts], found.puzzle.doubts) == (["r4c4"], ())
    assert scan(file, givens=True)[0].puzzle.doubts == found.doubts
