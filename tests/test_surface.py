"""The two promises: public names keep working, and what a release wrote still opens."""

import dataclasses
import enum
import inspect
import os
import pickle
import platform
import re
import shutil
import subprocess
import sys

import click
import pytest

import kakuro_sat
from kakuro_sat.cli import main
from kakuro_sat.formats import FORMATS, WRITABLE
from kakuro_sat.scanning.availability import newest_python
from tests.support import COMMAND, ROOT, TINY, example, needs, run

STORED = ROOT / "tests" / "stored"
CONTEXT = click.Context(main)
COMMANDS = {name: main.get_command(CONTEXT, name) for name in main.list_commands(CONTEXT)}


def members(kind):
    """What a class has beyond the arguments that make it: methods, properties, derived fields."""
    for field in dataclasses.fields(kind):
        if not field.init and not field.name.startswith("_"):
            yield f"{kind.__name__}.{field.name}"
    for name, member in vars(kind).items():
        if name.startswith("_"):
            continue
        if isinstance(member, property):
            yield f"{kind.__name__}.{name}"
        elif inspect.isfunction(member):
            _self, *parameters = inspect.signature(member).parameters
            yield f"{kind.__name__}.{name}: {' '.join(parameters)}"


def surface():
    for name in kakuro_sat.__all__:
        thing = getattr(kakuro_sat, name)
        if dataclasses.is_dataclass(thing):
            parts = [field.name for field in dataclasses.fields(thing) if field.init]
        elif not isinstance(thing, type):
            marks = {inspect.Parameter.KEYWORD_ONLY: "{}=", inspect.Parameter.VAR_KEYWORD: "**{}"}
            parts = [
                marks.get(p.kind, "{}").format(p.name)
                for p in inspect.signature(thing).parameters.values()
            ]
        elif issubclass(thing, enum.Enum):
            parts = list(thing)
        else:
            parts = (
                [base.__name__ for base in thing.__bases__]
                if issubclass(thing, Exception)
                else list(thing.__annotations__)
            )
        yield f"{name}: {' '.join(parts)}"
        if dataclasses.is_dataclass(thing):
            yield from members(thing)
    for name, command in COMMANDS.items():
        words = [word for param in command.params for word in param.opts + param.secondary_opts]
        yield f"kakuro-sat {name}: {' '.join(words)}"
    yield f"formats: {' '.join(FORMATS)}"


def test_the_public_surface_is_the_pinned_one():
    pinned = (ROOT / "tests" / "public_surface.txt").read_text("utf-8").splitlines()
    found = list(surface())
    new, gone = [s for s in found if s not in pinned], [s for s in pinned if s not in found]
    message = "\n".join(["Pin these in tests/public_surface.txt:", *new, "in place of:", *gone])
    assert not (new or gone), message


def test_each_public_name_is_in_the_manual():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in kakuro_sat.__all__ if not re.search(rf"`{name}\b", manual)] == []


def test_results_are_frozen_values():
    draft, easy = example("draft"), example("easy")
    results = [kakuro_sat.verify(draft), kakuro_sat.diagnose(draft), kakuro_sat.repair(draft)]
    for result in [
        *results,
        kakuro_sat.explain(easy),
        kakuro_sat.grade(easy),
        kakuro_sat.count(draft),
    ]:
        assert {result} == {pickle.loads(pickle.dumps(result))}
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.verdict = "unique"


def test_help_starts_with_solve_and_each_command_has_a_function_and_an_example():
    assert re.search(r"Solve:\n  solve ", run("--help").stdout)
    for name, command in COMMANDS.items():
        assert f"kakuro-sat {name} " in command.help
        assert {"convert": "dumps"}.get(name, name) in kakuro_sat.__all__


@pytest.mark.thorough
def test_the_examples_in_help_work(tmp_path):
    needs("bash", "cadical")
    for needed in "reportlab", "pypdfium2", "onnxruntime":
        pytest.importorskip(needed)
    for folder in "docs", "examples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    lines = [
        line
        for name, command in COMMANDS.items()
        if name != "serve"
        for line in re.findall(r"^ +(\S.*kakuro-sat .*|kakuro-sat .*)$", command.help, re.M)
    ]
    assert len(lines) >= len(COMMANDS) - 1
    for line in lines:
        script = f'kakuro-sat() {{ "{sys.executable}" -m kakuro_sat "$@"; }}; {line}'
        done = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True)
        assert done.returncode in (0, 4 * ("examples/typo" in line or "verify" in line)), line


def test_shell_completion():
    asking = {
        "_KAKURO_SAT_COMPLETE": "bash_complete",
        "COMP_WORDS": "kakuro-sat solve --no-p",
        "COMP_CWORD": "2",
    }
    assert (
        subprocess.check_output(COMMAND, env=os.environ | asking, text=True)
        == "plain,--no-presolve\n"
    )


@pytest.mark.parametrize(
    ("words", "extra"),
    [
        ("solve -", None),
        ("render -", None),
        ("render - -o a.pdf", "pdf"),
        ("book - -o a.pdf", "pdf"),
        ("serve", "web"),
        ("scan a.png", "scan"),
        ("verify a.png", "scan"),
        ("--help", None),
    ],
)
def test_with_no_extra(words, extra, tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG")
    absent = "cv2", "reportlab", "pypdfium2", "PIL", "starlette", "uvicorn", "distributed"
    script = (
        f"import sys; sys.modules |= dict.fromkeys({absent}); import kakuro_sat.cli as c; c.run()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *words.split()],
        input=TINY,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == (2 if extra else 0)
    if extra == "scan" and sys.version_info[:2] > newest_python(sys.platform, platform.machine()):
        assert "onnxruntime, which is not made for Python" in done.stderr
    elif extra:
        assert f"pip install '.[{extra}]'" in done.stderr


@pytest.mark.parametrize("format", ["grid", "json"])
def test_stored_highlights_open_whole(format):
    puzzle = kakuro_sat.load(STORED / f"puzzle-2.{format}")
    assert list(map(str, puzzle.highlights)) == ["r1c3 down", "r2c2", "r3c1 across"]
    assert puzzle.grid == kakuro_sat.load(STORED / "puzzle-1.grid").grid


def test_stored_givens_in_every_cell_stay_givens():
    assert kakuro_sat.load(STORED / "puzzle-2-exact.json").grid[2][1:] == (3, 4)


@pytest.mark.parametrize("format", WRITABLE)
def test_stored_puzzles_open_whole(format):
    puzzle = kakuro_sat.load(STORED / f"puzzle-1.{format}")
    assert kakuro_sat.verify(puzzle).solution == ((None,) * 3, (None, 1, 2), (None, 3, 4))
    if format in ("grid", "table", "commas", "json"):
        assert (puzzle.title, puzzle.author, puzzle.digits, puzzle.grid[1][1]) == (
            'A, "b"',
            "Zo\u00eb",
            4,
            1,
        )


@pytest.mark.parametrize("path", sorted(STORED.glob("*.cnf")), ids=lambda path: path.name)
def test_stored_formulas_still_decode_and_their_encodings_have_not_changed(path):
    assert kakuro_sat.decode(path.read_text("utf-8"), "UNSAT").verdict == "unique"


@pytest.mark.parametrize(
    "verdict", ["unique", "unique-with-totals", "multiple", "none", "none-by-arithmetic"]
)
def test_stored_certificates_still_audit(verdict):
    assert (
        kakuro_sat.audit(STORED / f"certificate-1-{verdict}").verdict == verdict.partition("-")[0]
    )


def test_stored_book_settings_still_make_their_book(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    assert run("book", STORED / "book-1.toml", "-o", tmp_path / "a.pdf").returncode == 0
    assert pypdf.PdfReader(tmp_path / "a.pdf").metadata.title == "Sunday Sums"


def test_a_stored_batch_continues(tmp_path):
    folder = shutil.copytree(STORED / "batch-1", tmp_path / "batch")
    assert (
        "1 of the 2 were there already"
        in run("generate", "--size", "3x3", "--count", 2, "-o", folder).stderr
    )
