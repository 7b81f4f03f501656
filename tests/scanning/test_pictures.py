"""Pictures that the tests draw, and real ones, against the puzzles that they show."""

import json
import random

import pytest

from kakuro_sat import Black, Cell, InputError, Puzzle, dumps, load, loads, scan
from tests.scanning.painting import (
    FONTS,
    LONE_SUMS_CENTRED,
    STYLES,
    Image,
    ImageDraw,
    ImageFilter,
    ImageFont,
    as_file,
    from_an_angle,
    in_a_sheet,
    painted,
    photographed,
    puzzle_for,
    sample,
    some_entries,
)
from tests.support import CORPUS, ROOT, clues_of, edited, example, needs_corpus

EASY = example("easy")
BLACK, GREY = STYLES["black"], STYLES["grey"]


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)))
@pytest.mark.thorough(quick=10)
def test_each_style(seed, style):
    file, puzzle, entries = sample(style, seed)
    (found,) = scan(file)
    assert (found.puzzle, found.entries, found.verdict) == (puzzle, entries, "unique")
    assert seed % 4 or not found.doubts


@pytest.mark.parametrize(
    ("style", "side", "slope", "roll"),
    [("grey", 45, 45, 15), ("black", 180, 50, -5), ("tiles", 225, 55, 0), ("pale", 100, 55, -18)],
)
def test_a_photo_from_a_steep_angle(style, side, slope, roll):
    photo = from_an_angle(painted(EASY, STYLES[style], cell=70), side, slope, roll)
    (found,) = scan(as_file(photo, "JPEG", quality=80))
    assert found.puzzle == EASY
    # With OpenCV 4, one sum of one of these photos is read rightly, but as unclear.
    is_opencv_4 = pytest.importorskip("cv2").__version__.startswith("4.")
    assert len(found.doubts) <= (1 if is_opencv_4 else 0)


@pytest.mark.parametrize("seed", range(2))
def test_clues_that_only_their_sums_mark(seed):
    entries = some_entries(EASY, seed, share=seed / 2)
    (found,) = scan(as_file(painted(EASY, LONE_SUMS_CENTRED, seed, entries=entries)))
    assert (found.puzzle, found.entries) == (EASY, entries)


@pytest.mark.parametrize(
    ("style", "rows", "cols"), [("black", 16, 16), ("lines only", 16, 18), ("inline", 24, 44)]
)
@pytest.mark.thorough(quick=1)
def test_a_puzzle_among_the_empty_cells_of_a_spreadsheet(style, rows, cols):
    (found,) = scan(as_file(in_a_sheet(EASY, STYLES[style], rows, cols)))
    assert (found.puzzle, found.verdict) == (EASY, "unique")


def test_notes_in_the_clue_edge_are_not_taken_for_sums():
    """A player has numbered the columns and the rows, in the halves that have no sum."""
    picture = painted(EASY, STYLES["pale"], cell=60)
    pen, hand = ImageDraw.Draw(picture), ImageFont.truetype(FONTS[2], 28)
    for col in range(1, EASY.cols):
        pen.text(((col + 1.75) * 60, 2.3 * 60), str(col), "#228", hand, "mm")
    for row in range(1, EASY.rows):
        pen.text((1.25 * 60, (row + 2.7) * 60), str(row), "#228", hand, "mm")
    assert scan(as_file(picture))[0].puzzle == EASY


@pytest.mark.parametrize("format", ["GIF", "WEBP", "TIFF", "BMP"])
def test_each_kind_of_file(saved, format):
    assert load(saved(as_file(painted(EASY, GREY), format))) == EASY


def test_a_clear_ground_is_paper():
    grey = painted(EASY, STYLES["lines only"]).convert("L")
    picture = Image.merge("LA", [grey.point(lambda _: 0), grey.point(lambda v: 255 - v)])
    assert loads(as_file(picture)) == EASY


@pytest.mark.parametrize("tagged", [True, False])
@pytest.mark.thorough(quick=1)
def test_a_photo_on_its_side(tagged):
    exif = Image.Exif()
    exif[0x0112] = 6 if tagged else 1
    photo = photographed(painted(EASY, GREY, cell=60), 1).transpose(Image.Transpose.ROTATE_90)
    assert loads(as_file(photo, "JPEG", exif=exif)) == EASY


def test_handwriting_does_not_spoil_the_clues():
    picture, rng = painted(EASY, GREY, cell=60), random.Random(1)
    hand = ImageFont.truetype(FONTS[0].with_name("callig15.pfb"), 44)
    pen = ImageDraw.Draw(picture)
    for r, row in enumerate(EASY.grid):
        for c in (c for c, square in enumerate(row) if square == 0):
            x, y = (c + 1.5) * 60 + rng.gauss(0, 5), (r + 2.5) * 60 + rng.gauss(0, 5)
            pen.text((x, y), str(rng.randint(1, 9)), "#228", hand, "mm")
            if rng.random() < 0.3:
                scribble = [(x + rng.gauss(0, 11), y + rng.gauss(0, 11)) for _ in range(6)]
                pen.line(scribble, "#228", 2)
    assert scan(as_file(photographed(picture, 2)))[0].puzzle == EASY


def test_several_grids_come_in_reading_order():
    puzzles = [puzzle_for(seed, 6) for seed in range(4)]
    page = Image.new("RGB", (900, 1000), "white")
    for at, puzzle in enumerate(puzzles):
        page.paste(painted(puzzle, BLACK, cell=44), (at % 2 * 450, at // 2 * 500))
    found = scan(as_file(page))
    assert [one.puzzle for one in found] == puzzles
    assert found[2].place == "grid 3"
    with pytest.raises(InputError, match="four puzzles here, from grid 1, grid 2"):
        loads(as_file(page))


def test_a_filled_grid_is_left_out_only_beside_its_own_puzzle():
    tiny, page = example("tiny"), Image.new("RGB", (1400, 600), "white")
    for at, (puzzle, share) in enumerate([(EASY, 0), (EASY, 1), (tiny, 1)]):
        page.paste(painted(puzzle, GREY, entries=some_entries(puzzle, 0, share)), (at * 500, 0))
    assert [one.puzzle for one in scan(as_file(page))] == [EASY, tiny]


@pytest.mark.parametrize("seed", range(3))
def test_a_misprint_is_never_corrected(seed):
    cell, kind, total = random.Random(seed).choice(list(clues_of(EASY)))
    wrong = edited(EASY, [(cell, kind, [total + 1, total - 1, 54][seed])])
    (found,) = scan(as_file(painted(wrong, BLACK, seed)))
    assert (found.puzzle, found.verdict) == (wrong, "none")
    assert "misprinted" in found.doubts[0].text


def test_a_smudged_sum_is_chosen_to_fit_and_is_doubted():
    (r, c), _, _ = next(clue for clue in clues_of(EASY) if clue[1] == "across" and clue[2] > 9)
    picture = painted(EASY, GREY)
    box = c * 48 + 23, (r + 1) * 48 + 3, c * 48 + 46, (r + 1) * 48 + 24
    picture.paste(picture.crop(box).filter(ImageFilter.GaussianBlur(2.6)), box)
    (found,) = scan(as_file(picture))
    assert found.puzzle == EASY
    assert [doubt.cell for doubt in found.doubts] == [Cell(r, c)]
    assert [doubt.text for doubt in loads(as_file(picture)).doubts] == [found.doubts[0].text]


def digits_only(blocks):
    rng = random.Random(0)
    grid = [[Black() if rng.random() < blocks else 0 for _ in range(9)] for _ in range(9)]
    entries = [[rng.randint(0, 9) for _ in range(9)] for _ in range(9)]
    return painted(Puzzle(grid), GREY, entries=entries)


@pytest.mark.parametrize(
    "picture",
    [
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (5000, 2)),
        lambda: Image.effect_noise((300, 300), 60),
        lambda: digits_only(0),
        lambda: digits_only(0.3),
    ],
    ids=["a dot", "a thread", "noise", "a Sudoku", "an answer key"],
)
def test_a_picture_with_no_grid(picture):
    with pytest.raises(InputError, match="no Kakuro grid"):
        scan(as_file(picture()))


def test_bad_files():
    with pytest.raises(InputError, match="80,000,000 pixels"):
        scan(as_file(Image.new("1", (9000, 9000))))
    with pytest.raises(InputError, match="damaged"):
        scan(as_file(painted(EASY, BLACK))[:900])
    with pytest.raises(InputError, match="cannot open this PDF"):
        scan(b"%PDF-1.4 and no more")
    with pytest.raises(InputError, match="not a picture"):
        scan(ROOT / "examples" / "easy.txt")


@needs_corpus
def test_real_pictures():
    folder = CORPUS / "pictures"
    exact = 0
    for known in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        found = scan(folder / known["file"])[0]
        exact += (right := dumps(found.puzzle) == dumps(loads(known["grid"])))
        assert right or found.doubts, known["file"]
    assert exact >= 22


def test_a_thin_backslash_that_touches_a_lone_sum_is_no_digit():
    puzzle = loads(r"""
        X   X   15\   30\ 7\  X     X    29\ 18\
        X   \21 .     .   .   4\    \17  .   .
        X   \12 .     .   .   .     18\7 .   .
        X   11\ 28\27 .   .   .     .    .   .
        \14 .   .     .   14\ 23\13 .    .   .
        \31 .   .     .   .   .     .    8\  X
        \5  .   .     \23 .   .     .    .   X
        \12 .   .     X   \23 .     .    .   X
    """)
    (found,) = scan(as_file(painted(puzzle, STYLES["wide cells"], 16, 50)))
    assert (found.puzzle, found.doubts) == (puzzle, ())
