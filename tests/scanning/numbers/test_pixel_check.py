"""Any one visible change to a drawn puzzle is in its reading, or is a doubt at that cell."""

import io
import random

import pytest

from kakuro_sat import Black, Cell, loads, render, scan, verify
from tests.scanning.painting import (
    FONTS,
    LONE_SUMS_CENTRED,
    STYLES,
    ImageDraw,
    ImageFont,
    as_file,
    painted,
    puzzle_for,
)
from tests.support import clues_of, edited, example

pypdf = pytest.importorskip("pypdf")
pdfium = pytest.importorskip("pypdfium2")

CELL = 44
CHANGES = ["shaded", "unshaded", "sum", "deleted"]


class Drawing:
    """What `painted` needs of a puzzle. Unlike a Puzzle, it may have a sum that governs nothing."""

    def __init__(self, grid):
        self.grid, self.rows, self.cols = grid, len(grid), len(grid[0])


def with_one_change(puzzle, change, rng):
    """The changed drawing, and the row and column of the change, counted from 0."""
    grid = [list(row) for row in puzzle.grid]
    squares = [(r, c, square) for r, row in enumerate(grid) for c, square in enumerate(row)]
    if change == "shaded":
        r, c, _ = rng.choice([one for one in squares if one[2] == 0])
        grid[r][c] = Black()
    elif change == "unshaded":
        r, c, _ = rng.choice([one for one in squares if one[2] != 0])
        grid[r][c] = 0
    else:
        (row, col), side, total = rng.choice(list(clues_of(puzzle)))
        r, c = row - 1, col - 1
        other = rng.choice(
            [n for n in (total - 1, total + 1, total % 10, total + 10) if n != total]
        )
        grid[r][c] = grid[r][c]._replace(**{side: other if change == "sum" else 0})
    return Drawing(grid), r, c


def is_noticed(style, change, seed):
    puzzle = puzzle_for(seed % 5, most=6)
    drawing, r, c = with_one_change(puzzle, change, random.Random(seed))
    (found,) = scan(as_file(painted(drawing, STYLES[style], seed, CELL)))
    if r >= found.puzzle.rows or c >= found.puzzle.cols:
        return change == "shaded"  # a last row or column that is all blocks may be left out
    if found.puzzle.grid[r][c] == drawing.grid[r][c] and found.puzzle != puzzle:
        return True
    return Cell(r + 1, c + 1) in [doubt.cell for doubt in found.doubts]


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)))
@pytest.mark.thorough(quick=10)
def test_one_change_in_each_style(seed, style):
    assert is_noticed(style, CHANGES[seed % len(CHANGES)], seed)


def test_pale_clues_are_not_doubted_where_all_clues_are_pale():
    puzzle = example("easy")
    (found,) = scan(as_file(painted(puzzle, LONE_SUMS_CENTRED)))
    assert (found.puzzle, found.doubts) == (puzzle, ())


def test_one_pale_clue_among_shaded_ones_is_doubted():
    puzzle = example("easy")
    shaded = STYLES["no diagonal"]._replace(clue="#bbb", ink="black", block="#bbb")
    picture = painted(puzzle, shaded, cell=CELL)
    pale = painted(puzzle, shaded._replace(clue="white"), cell=CELL)
    cell, _, _ = next(iter(clues_of(puzzle)))
    row, col = cell
    left, top = col * CELL, (row + 1) * CELL  # the drawing has a margin and a title
    picture.paste(pale.crop((left, top, left + CELL, top + CELL)), (left, top))
    (found,) = scan(as_file(picture))
    assert [doubt.cell for doubt in found.doubts if "like a white cell" in doubt.text] == [cell]


def own_page(puzzle, style):
    """Our own drawing as a picture with no label of ours, and the box of a cell in it."""
    picture = pdfium.PdfDocument(render(puzzle, "pdf", style=style))[0].render(scale=2).to_pil()
    left, top, right, _ = picture.convert("L").point(lambda level: level < 128).getbbox()
    side = (right - left - 2) / puzzle.cols

    def box(row, col):
        x, y = left + 1 + (col - 1) * side, top + 1 + (row - 1) * side
        return x + 1, y + 1, x + side - 2, y + side - 2

    return picture.convert("RGB"), box


@pytest.mark.parametrize("cell", [Cell(3, 3), Cell(4, 5), Cell(7, 8)])
def test_a_cell_shaded_like_a_block_is_read_as_one(cell):
    puzzle = example("easy")
    assert puzzle.grid[cell.row - 1][cell.col - 1] == 0
    picture, box = own_page(puzzle, "light")
    ImageDraw.Draw(picture).rectangle(box(*cell), "#d9d9d9")
    (found,) = scan(as_file(picture))
    assert found.puzzle.grid[cell.row - 1][cell.col - 1] == Black()
    assert found.verdict != "unique"


def test_another_shade_of_grey_is_a_doubt_and_a_highlight_is_not():
    puzzle = example("easy")
    picture, box = own_page(puzzle, "dark")
    ImageDraw.Draw(picture).rectangle(box(3, 3), "#d0d0d0")
    ImageDraw.Draw(picture).rectangle(box(4, 5), "#fff2a0")
    (found,) = scan(as_file(picture))
    assert found.puzzle == puzzle
    assert {doubt.cell for doubt in found.doubts} == {Cell(3, 3)}


def test_a_correction_beside_a_sum_is_a_doubt():
    puzzle = example("easy")
    cell = next(cell for cell, side, total in clues_of(puzzle) if side == "down" and total < 10)
    picture, box = own_page(puzzle, "light")
    left, top, _, _ = box(*cell)
    ImageDraw.Draw(picture).text((left + 3, top + 17), "7", "red", ImageFont.truetype(FONTS[1], 18))
    (found,) = scan(as_file(picture))
    assert cell in [doubt.cell for doubt in found.doubts]


@pytest.mark.parametrize("seed", range(3))
def test_text_that_a_picture_covers_is_not_believed(seed):
    puzzle = example("easy")
    cell, side, total = random.Random(seed).choice(list(clues_of(puzzle)))
    shown = edited(puzzle, [(cell, side, total + 1)])
    picture = pdfium.PdfDocument(render(shown, "pdf"))[0].render(scale=3).to_pil()
    cover = pypdf.PdfReader(io.BytesIO(as_file(picture, "PDF", resolution=3 * 72))).pages[0]
    file = pypdf.PdfWriter(io.BytesIO(render(puzzle, "pdf")))
    file.pages[0].merge_page(cover)
    whole = io.BytesIO()
    file.write(whole)
    (found,) = scan(whole.getvalue())
    assert (found.puzzle, found.verdict) == (shown, "none")


@pytest.mark.parametrize("seed", range(2))
def test_a_sum_that_an_annotation_corrects_is_read_as_corrected(seed):
    puzzle = example("easy")
    cell, side, total = random.Random(seed).choice(list(clues_of(puzzle)))
    shown = edited(puzzle, [(cell, side, total - 1)])
    file = pypdf.PdfWriter(io.BytesIO(render(puzzle, "pdf")))
    page = pypdf.PdfReader(io.BytesIO(render(shown, "pdf"))).pages[0]
    name, dictionary = pypdf.generic.NameObject, pypdf.generic.DictionaryObject
    look = pypdf.generic.DecodedStreamObject()
    look.set_data(page.get_contents().get_data())
    look[name("/Subtype")], look[name("/BBox")] = name("/Form"), page.mediabox
    look[name("/Resources")] = page["/Resources"].clone(file)
    stamp = dictionary({name("/Subtype"): name("/Stamp"), name("/Rect"): page.mediabox})
    stamp[name("/AP")] = dictionary({name("/N"): file._add_object(look)})
    file.add_annotation(0, stamp)
    whole = io.BytesIO()
    file.write(whole)
    (found,) = scan(whole.getvalue())
    assert (found.puzzle, found.verdict) == (shown, "none")


def written_on(style, *writings):
    """The easy puzzle with more text on it. Places are in cells, from the grid's top left."""
    picture = painted(example("easy"), STYLES[style], cell=50)
    for x, y, text, colour, size in writings:
        font = ImageFont.truetype(FONTS[0], 50 * size)
        ImageDraw.Draw(picture).text(((x + 1) * 50, (y + 2) * 50), text, colour, font, "mm")
    return loads(as_file(picture))


@pytest.mark.parametrize(
    ("style", "writing", "cell"),
    [
        ("grey", (4, 1.28, "5", "black", 0.32), "r2c4"),
        ("black", (4, 1.28, "2", "white", 0.32), "r2c4"),
        ("grey", (3.72, 3.28, "25", "black", 0.32), "r4c4"),
        ("tiles", (3.25, 3.75, "7", "black", 0.22), "r4c4"),
        ("night", (3, 3.5, "8", "white", 0.32), "r4c3"),
        ("lines only", (2.5, 3, "14", "black", 0.32), "r3c3"),
        ("black", (0.5, 0.5, "A", "white", 0.4), "r1c1"),
        ("grey", (3.5, 3.5, "0", "black", 0.6), "r4c4"),
    ],
    ids=[
        "a third digit on the border",
        "half of it lost in a white cell",
        "a sum in a white cell",
        "a small digit in a white cell",
        "between two white cells",
        "between two rows",
        "a letter on a block",
        "a given that is no digit",
    ],
)
def test_ink_that_was_not_read_is_a_doubt(style, writing, cell):
    puzzle = written_on(style, writing)
    assert verify(puzzle).verdict != "unique"
    assert cell in [str(doubt.cell) for doubt in puzzle.doubts]


def test_pencil_marks_are_a_note_and_do_not_hide_a_stray_sum():
    cells = [cell for run in example("easy").runs[2:5] for cell in run.cells if cell != (4, 4)]
    marks = [(col - 0.6, row - 0.2, "1 2", "#666", 0.2) for row, col in cells]
    puzzle = written_on("grey", *marks)
    assert verify(puzzle).verdict == "unique"
    assert ["pencil marks" in text for text in puzzle.warnings] == [True]
    puzzle = written_on("grey", *marks, (3.72, 3.28, "25", "black", 0.33))
    assert [doubt.cell for doubt in puzzle.doubts] == [Cell(4, 4)]
