"""Our own highlighted pages read back whole, and a highlight hides no misprint."""

import io
from dataclasses import replace

import pytest

from kakuro_sat import Cell, loads, render, scan, solve
from kakuro_sat.core.puzzle import board_of
from tests.scanning.painting import Image, ImageDraw
from tests.support import ROOT, example

pytest.importorskip("pypdfium2")

MARGIN, CELL = 36, 60  # of a PNG with no title, in pixels


def themed(every=2):
    puzzle = replace(example("kapenta"), title="", author="")
    layout = board_of(puzzle).layout
    cells = [layout.place(cell) for cell in layout.cells[::every]]
    runs = range(0, len(layout.runs), every)
    clues = [(layout.place(layout.clue_cell(run)), layout.direction(run)) for run in runs]
    return replace(puzzle, highlights=cells + clues)


def opened(puzzle, style):
    return Image.open(io.BytesIO(render(puzzle, "png", style=style))).convert("RGB")


def scanned(picture):
    data = io.BytesIO()
    picture.save(data, "PNG")
    (found,) = scan(data.getvalue())
    return found


@pytest.mark.parametrize("style", ["dark", "light", "press"])
@pytest.mark.parametrize(("kind", "every"), [("pdf", 2), ("png", 1), ("grey", 2)])
def test_a_highlighted_page_reads_back_with_no_doubt(style, kind, every):
    puzzle = themed(every)
    if kind == "grey":
        found = scanned(opened(puzzle, style).convert("L"))
    else:
        (found,) = scan(render(puzzle, kind, style=style))
    assert found.puzzle.grid == puzzle.grid
    assert found.puzzle.highlights == puzzle.highlights
    assert found.doubts == ()


# r3c3 is a highlighted given.
MIXED = loads(r"""# highlight: r2c2 r3c2 r3c3 r3c1 across r1c3 down
X 3\ 6\ X
\4 . . 7\
\7 . 1 .
X \5 . .""")


@pytest.mark.parametrize("style", ["dark", "press"])
def test_the_corners_and_diamonds_that_version_1_printed_are_still_read(style):
    (found,) = scan(ROOT / "tests" / "stored" / f"highlights-1-{style}.png")
    assert (found.puzzle.grid, found.puzzle.highlights) == (MIXED.grid, MIXED.highlights)
    assert found.doubts == ()


@pytest.mark.parametrize(("kind", "width"), [("pdf", "25mm"), ("png", "25mm"), ("png", None)])
@pytest.mark.parametrize("style", ["light", "press"])
def test_a_digit_in_a_highlight_is_not_taken_for_a_given(style, kind, width):
    (found,) = scan(render(MIXED, kind, style=style, width=width, solution=solve(MIXED).solution))
    assert (found.puzzle.grid, found.puzzle.highlights) == (MIXED.grid, MIXED.highlights)
    assert found.entries[1][1] == 1


@pytest.mark.parametrize("mode", ["RGB", "L"])
@pytest.mark.parametrize(("style", "shade"), [("dark", "#2b2b2b"), ("light", "#d9d9d9")])
def test_a_highlighted_cell_that_is_shaded_like_a_block_is_doubted(style, shade, mode):
    cell = Cell(3, 5)
    picture = opened(replace(themed(), highlights=[cell, Cell(2, 5)]), style)
    middle = MARGIN + (cell.col - 0.5) * CELL, MARGIN + (cell.row - 0.5) * CELL
    ImageDraw.floodfill(picture, tuple(map(int, middle)), tuple(bytes.fromhex(shade[1:])))
    assert cell in [doubt.cell for doubt in scanned(picture.convert(mode)).doubts]


@pytest.mark.parametrize("shift", [(0, 0), (2, -2), (-1, 2)])
def test_emblems_are_found_where_the_lattice_is_a_little_off(shift):
    import numpy as np

    from kakuro_sat.scanning.cells.emblems import emblems_in
    from kakuro_sat.scanning.grid.lattice import SIDE

    puzzle = themed()
    rows, cols = puzzle.rows, puzzle.cols
    box = MARGIN, MARGIN, MARGIN + cols * CELL, MARGIN + rows * CELL
    flat = opened(puzzle, "dark").convert("L").resize((cols * SIDE, rows * SIDE), box=box)
    tiles = np.roll(flat, shift, axis=(0, 1)).reshape(rows, SIDE, cols, SIDE).swapaxes(1, 2)
    found = [(Cell(one.row + 1, one.col + 1), one.part) for one in emblems_in(tiles)]
    assert sorted(found) == list(puzzle.highlights)
