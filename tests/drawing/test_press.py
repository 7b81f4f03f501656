import io
import re
from dataclasses import replace

import pytest

from kakuro_sat import InputError, diagnose, explain, loads, render, scan, solve
from kakuro_sat.drawing.parts import INK, PAPER
from tests.support import TWOFOLD, example, run

THEMED = loads("# highlight: r2c2 r3c1 across\nX 4\\ 6\\\n\\3 . .\n\\7 . .\n")
SOLUTION = solve(THEMED).solution
OVERLAYS = [
    (THEMED, {}),
    (THEMED, {"solution": SOLUTION}),
    (THEMED, {"steps": explain(THEMED).steps[:1]}),
    (example("typo"), {"diagnosis": diagnose(example("typo"))}),
]


def texts(puzzle, **options):
    picture = render(puzzle, style="press", **options).decode()
    return re.findall(r'<text x="0"[^>]*>([^<]*)', picture)


@pytest.mark.parametrize(("puzzle", "overlay"), OVERLAYS)
def test_every_format_has_only_black_and_white(puzzle, overlay):
    svg = render(puzzle, style="press", **overlay).decode()
    assert set(re.findall(r'(?:fill|stroke)="([^"]*)"', svg)) == {INK, PAPER, "none"}
    pytest.importorskip("reportlab")
    pypdf, image = pytest.importorskip("pypdf"), pytest.importorskip("PIL.Image")
    (page,) = pypdf.PdfReader(io.BytesIO(render(puzzle, "pdf", style="press", **overlay))).pages
    colours = {
        (name.lower(), *values)
        for values, name in page.get_contents().operations
        if name.lower() in (b"g", b"rg", b"k", b"sc", b"scn")
    }
    assert colours == {(b"g", 0), (b"g", 1)}
    png = render(puzzle, "png", style="press", width="300px", **overlay)
    picture = image.open(io.BytesIO(png))
    assert (picture.mode, picture.width) == ("1", 300)


def test_a_press_picture_scans_back_with_its_highlights():
    pytest.importorskip("onnxruntime")
    (found,) = scan(render(THEMED, "png", style="press", width="30mm"))
    assert (found.puzzle.grid, found.puzzle.highlights) == (THEMED.grid, THEMED.highlights)
    assert not found.doubts


def test_the_label_is_the_grade_or_says_that_this_is_the_solution():
    assert texts(example("easy"))[0].endswith("Easy")
    assert texts(THEMED, solution=SOLUTION, language="de") == ["Lösung"]
    assert texts(replace(THEMED, title="No. 4"), solution=SOLUTION) == ["No. 4: Solution"]
    assert texts(THEMED, solution=SOLUTION, phrases={"puzzle.solution": "Monday"}) == ["Monday"]
    assert b"Solution" not in render(THEMED, solution=SOLUTION)


def test_a_puzzle_that_is_not_unique_has_no_grade(tmp_path):
    assert texts(loads(TWOFOLD)) == []
    (tmp_path / "two.txt").write_text(TWOFOLD)
    assert "no grade" in run("render", tmp_path / "two.txt", "--style", "press").stderr
    feed = run("render", tmp_path / "two.txt", "--style", "press", "-o", f"{tmp_path}/feed/")
    assert feed.returncode == run("verify", tmp_path / "two.txt").returncode != 0
    assert not (tmp_path / "feed").exists()


@pytest.mark.parametrize("name", ["easy", "expert"])
def test_a_newspapers_answer_has_solid_blocks_and_one_small_line_above_it(name):
    puzzle = replace(example(name), title="St Valentine", author="A. Setter of Long Renown")
    answer = {"solution": solve(puzzle).solution, "width": "40mm"}
    picture = render(puzzle, style="press", **answer).decode()
    assert f'stroke="{PAPER}"' not in picture
    assert texts(puzzle, **answer) == ["St Valentine: Solution"]
    assert texts(replace(puzzle, title="Long " * 20), **answer) == ["Solution"]
    title, digit = map(float, re.findall(r'font-size="([^"]*)"', picture)[:2])
    assert title < 1.25 * digit


def test_a_narrow_answer_leaves_out_its_sums(tmp_path):
    widths = "--width", "85mm", "--answer-width", "20mm"
    run("render", "examples/easy.txt", "--style", "press", "--answers", *widths, "-o", tmp_path)
    puzzle, answer = [(tmp_path / name).read_text() for name in ("easy.svg", "easy-answer.svg")]
    assert 'width="85mm"' in puzzle and 'class="across"' in puzzle
    assert 'width="20mm"' in answer and 'class="across"' not in answer
    large = example("large")
    with pytest.raises(InputError, match="the digits would be under 4 pt"):
        render(large, solution=solve(large).solution, width="20mm")
