"""The manual's examples are run, and must print what the manual shows."""

import doctest
import re
import runpy
import shutil
import subprocess
import sys

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from kakuro_sat import dumps, loads
from kakuro_sat.formats import WRITABLE
from tests.support import ROOT, needs

PATTERNS = "*.md", "docs/**/*.md", "encodings/*.md", "cnf_samples/hard/README.md"
PAGES = [page for pattern in PATTERNS for page in sorted(ROOT.glob(pattern))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```$", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def output_of(command, folder):
    shell = f'kakuro-sat() {{ "{sys.executable}" -m kakuro_sat "$@"; }}; exec 2>&1; {command}'
    done = subprocess.run(["bash", "-c", shell], cwd=folder, capture_output=True, encoding="utf-8")
    return "".join(line.rstrip() + "\n" for line in done.stdout.splitlines())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
@pytest.mark.thorough(quick=3)
def test_commands_print_what_is_shown(page, tmp_path):
    needs("bash", *re.findall(r"\b(cadical|minisat)\b", "".join(blocks(page, "console"))))
    if page.name == "scanning.md":
        pytest.importorskip("onnxruntime")
    for folder in "docs", "examples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.MULTILINE
    ):
        assert output_of(command, tmp_path) == shown, command


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_the_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_the_formats_page_has_a_true_example_of_each():
    examples = blocks(ROOT / "docs" / "formats.md", "text")
    (puzzle,) = {loads(text) for text in examples}
    assert {dumps(puzzle, format) for format in WRITABLE} < set(examples)


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https://)([^)]+)", page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in anchors, target


def test_the_sample_formulas_are_current_and_their_table_is_true():
    folder = ROOT / "cnf_samples"
    files = dict(runpy.run_path(str(folder / "regenerate.py"))["files"]())
    assert files == {
        path.name: path.read_text("utf-8")
        for path in folder.iterdir()
        if path.suffix in (".cnf", ".md")
    }
    rows = re.findall(r"\| (\S+\.cnf) .* (\d+) \|\n", files["README.md"])
    assert len(rows) == len(files) - 1
    for name, models in rows:
        with Solver(
            name="minisat22", bootstrap_with=CNF(from_string=files[name]).clauses
        ) as solver:
            assert len(list(solver.enum_models())) == int(models), name
