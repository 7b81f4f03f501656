import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from kakuro_sat import InputError, diagnose, explain, loads, render, verify
from tests.support import TINY, TWOFOLD, clues_of, example, run

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = "Caf\u00e9 <b> & \"so\" 'on' ]]>"


def numbers(picture):
    """Each number as (cell, class, value), and where in its cell its middle lies."""
    first = 0 if b"row label" in picture else 1  # labels take a row and a column
    for text in ElementTree.fromstring(picture).iter(f"{SVG}text"):
        if "label" not in text.get("class", "label"):
            middle = float(text.get("y")) - 0.35 * float(text.get("font-size"))
            (row, down), (col, across) = divmod(middle, 40), divmod(float(text.get("x")), 40)
            yield ((row + first, col + first), text.get("class"), int(text.text)), down > across


@pytest.mark.parametrize("style", ["dark", "light"])
def test_each_clue_is_in_the_right_half_of_the_right_cell(style):
    for puzzle in example("hard"), loads(TINY.replace("17 .", "17 8")):
        found = dict(numbers(render(puzzle, style=style)))
        assert set(found) == set(clues_of(puzzle))
        assert all(
            below == (kind == "down") for (_, kind, _), below in found.items() if kind != "given"
        )


def test_what_can_be_added():
    def added(puzzle, **extra):
        return set(dict(numbers(render(puzzle, **extra)))) - set(clues_of(puzzle))

    tiny, typo = loads(TINY), example("typo")
    digits = {
        ((2, 2), "digit", 8),
        ((2, 3), "digit", 9),
        ((3, 2), "digit", 1),
        ((3, 3), "digit", 2),
    }
    assert added(tiny, solution=verify(tiny).solution) == digits
    found = diagnose(typo)
    assert added(typo, diagnosis=found) == {
        (c.cell, f"conflict {c.kind}", c.value) for c in found.conflict
    }
    assert len(added(loads(TWOFOLD), diagnosis=diagnose(loads(TWOFOLD)))) == 8
    steps = explain(example("medium")).steps
    for number, step in enumerate(steps[:30], 1):
        shown = added(example("medium"), steps=steps[:number])
        assert {(cell, digit) for cell, kind, digit in shown if kind == "new digit"} == set(
            step.placed.items()
        )
        struck = {(cell, digit) for cell, kind, digit in shown if kind.startswith("removed")}
        assert struck == {(cell, digit) for cell, gone in step.removed.items() for digit in gone}
    with pytest.raises(InputError, match="does not fit"):
        render(typo, solution=verify(tiny).solution)


def test_a_title_stays_text():
    picture = ElementTree.fromstring(render(replace(loads(TINY), title=AWKWARD)))
    assert picture.find(f"{SVG}title").text == AWKWARD


def test_pdf_and_png():
    pypdf, image = pytest.importorskip("pypdf"), pytest.importorskip("PIL.Image")
    pytest.importorskip("reportlab")
    (page,) = pypdf.PdfReader(io.BytesIO(render(replace(loads(TINY), title=AWKWARD), "pdf"))).pages
    assert AWKWARD in page.extract_text()
    dark, light = (
        image.open(io.BytesIO(render(loads(TINY), "png", style=s))).convert("L")
        for s in ("dark", "light")
    )
    assert sum(dark.tobytes()) < 0.85 * sum(light.tobytes())


@pytest.mark.parametrize(
    "words",
    ["render -o a.svg", "render -o feed/", "render --to html -o site/", "book -o book.pdf"],
)
def test_a_blank_clue_does_not_go_to_press_in_silence(saved, tmp_path, words):
    pytest.importorskip("reportlab")
    saved("X 4\\ \\\n\\3 . .\n\\7 . .", "lost.txt")
    saved(TINY, "whole.txt")
    lost, whole = (run(*words.split(), name, cwd=tmp_path) for name in ("lost.txt", "whole.txt"))
    assert lost.returncode == whole.returncode == 0
    assert lost.stderr.count("r1c3 down is blank") == 1
    assert "blank" not in whole.stderr


def test_the_command(tmp_path):
    assert run("render", "-", "--solution", "-o", tmp_path / "a.svg", stdin=TINY).returncode == 0
    assert len(list(numbers((tmp_path / "a.svg").read_bytes()))) == 8
    assert run("render", "-", "--solution", stdin=TWOFOLD).returncode == 3
    assert "only four steps" in run("render", "-", "--step", 9, stdin=TINY).stderr
    assert run("render", "-", "-o", tmp_path / "a.gif", stdin=TINY).returncode == 2
