import io
import json
from xml.etree import ElementTree

import pytest

from kakuro_sat import InputError, check, dumps, load, load_answer, loads, render
from tests.support import TINY, TWOFOLD, example, run


def test_a_collection_becomes_a_folder_with_answers(saved, tmp_path):
    names = ["../up", "A b", "a-b", "CON"]
    lines = [json.dumps({"name": name, "grid": TINY}) for name in names]
    source = saved("\n".join([*lines, json.dumps({"name": "two", "grid": TWOFOLD})]), "all.jsonl")
    done = run("render", source, "--answers", "-o", tmp_path / "out")
    assert (done.returncode, "two: multiple" in done.stdout) == (3, True)
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        f"{stem}{end}.svg" for stem in ("up", "A-b", "a-b-2", "CON-") for end in ("", "-answer")
    }
    assert (tmp_path / "out" / "up-answer.svg").read_text().count('class="digit"') == 4


@pytest.mark.parametrize("format", ["grid", "puzzlink"])
def test_convert_writes_answers_that_check(saved, tmp_path, format):
    saved(dumps(example("easy")), "set/one.txt")
    done = run("convert", "set", "--to", format, "--mirror", "--answers", "-o", "out", cwd=tmp_path)
    puzzle, answer = (tmp_path / name for name in done.stdout.split())
    assert load(puzzle) != example("easy")
    assert check(load(puzzle), load_answer(answer, load(puzzle))).solved


def test_another_file_is_replaced_only_by_force(saved, tmp_path):
    source, mine = saved(TINY, "a.txt"), saved("mine", "out/a.html")
    words = ["render", source, "--to", "html", "-o", tmp_path / "out"]
    assert (run(*words).returncode, mine.read_text()) == (2, "mine")
    assert run(*words, "--force").returncode == run(*words).returncode == 0
    assert mine.read_text("utf-8").startswith("<!doctype html>")
    assert run("render", source, source).returncode == 2


def test_a_stated_width():
    pypdf, image = pytest.importorskip("pypdf"), pytest.importorskip("PIL.Image")
    puzzle = loads(f"# title: A long title for a narrow column\n{dumps(example('easy'))}")
    assert ElementTree.fromstring(render(puzzle, width="60mm")).get("width") == "60mm"
    (page,) = pypdf.PdfReader(io.BytesIO(render(puzzle, "pdf", width="3in"))).pages
    assert float(page.mediabox.width) == pytest.approx(216)
    for width, pixels in ("500px", 500), ("2 in", 600):
        assert image.open(io.BytesIO(render(puzzle, "png", width=width))).width == pixels
    with pytest.raises(InputError, match=r"under 4 pt\nIt needs 31.4mm"):
        render(puzzle, width="20mm")
    with pytest.raises(InputError, match="not a usable width"):
        render(puzzle, width="85")
