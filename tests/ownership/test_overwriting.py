"""Unless it is forced, a command replaces only what we made, and only with its own kind."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

import kakuro_sat
from kakuro_sat.cli import main
from tests.support import COMMAND, ROOT, TINY, TWOFOLD, posix_only


@pytest.fixture(autouse=True)
def desk(tmp_path, saved, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(TINY, "set/deep/tiny.txt")
    saved(TINY, "one.txt")
    saved(TWOFOLD, "two.txt")
    saved('puzzles = ["set"]\n', "book.toml")
    os.link("one.txt", "hard.txt")


def invoke(command):
    return CliRunner().invoke(main, command.split())


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(command, words):
    before = contents()
    done = invoke(command)
    assert (done.exit_code, contents()) == (2, before)
    assert words in done.output
    assert "--force" in done.output


@pytest.mark.parametrize(
    "command",
    [
        "solve one.txt -o set/../one.txt",
        "solve one.txt -o hard.txt",
        "decode one.txt two.txt -o two.txt",
        "generate --size 3x3 --avoid set -o set/deep/tiny.txt",
        "convert set --mirror -o set/deep/",
    ],
)
def test_an_input_is_spared_however_it_was_reached(command):
    assert_refused(command, "in the way")


@pytest.mark.parametrize(
    "command",
    [
        "book one.txt set -o set/deep/tiny.txt",
        "book book.toml -o set/deep/tiny.txt",
        "book book.toml -o book.toml",
    ],
)
def test_a_book_is_refused_before_any_solving(command, monkeypatch):
    monkeypatch.setattr(kakuro_sat, "book", None)
    assert_refused(command, "in the way")


def test_a_font_named_in_the_settings(saved):
    reportlab = pytest.importorskip("reportlab")
    shutil.copy(Path(reportlab.__file__).parent / "fonts" / "Vera.ttf", "own.ttf")
    saved('puzzles = ["set"]\nfont = "own.ttf"\n', "book.toml")
    assert_refused("book book.toml -o own.ttf", "in the way")


@posix_only
def test_a_link_in_a_folder():
    os.symlink("../one.txt", "set/link.txt")
    assert_refused("generate --size 3x3 --avoid set -o one.txt", "in the way")


def test_standard_input_from_the_file():
    with open("one.txt") as file:
        done = subprocess.run([*COMMAND, "solve", "-", "-o", "one.txt"], stdin=file, text=True)
    assert (done.returncode, Path("one.txt").read_text()) == (2, TINY)


def test_force_and_writes_that_lose_nothing():
    Path("empty.txt").touch()
    assert invoke("convert one.txt -o empty.txt").exit_code == 0
    assert Path("empty.txt").read_text() == TINY
    assert invoke("convert set -o set/deep/").exit_code == 0  # it changes nothing
    assert invoke("convert one.txt --to commas -o one.txt --force").exit_code == 0
    assert "," in Path("one.txt").read_text()


def test_a_certificate_is_renewed_but_not_exchanged(saved):
    assert invoke("certify one.txt -o c").exit_code == 0
    saved("# title: Monday\n" + TINY, "titled.txt")
    assert invoke("certify titled.txt -o c --encoding subsets").exit_code == 0
    assert_refused("certify two.txt -o c", "another puzzle")
    assert_refused("certify c/puzzle.txt -o c", "input file")
    assert invoke("certify two.txt -o c --force").exit_code == 3
    assert sorted(os.listdir("c")) == ["manifest.json", "puzzle.txt", "second.txt", "solution.txt"]
    assert_refused("certify two.txt --digits 4 -o c", "another puzzle")


@pytest.mark.parametrize("flag", ["", "--force"])
def test_a_file_of_ones_own_beside_a_certificate(saved, flag):
    invoke("certify one.txt -o c")
    mine = saved("my second draft", "c/second.txt")
    assert invoke(f"certify one.txt -o c {flag}").exit_code == 0
    with pytest.raises(kakuro_sat.InputError, match="another puzzle"):
        kakuro_sat.certify(kakuro_sat.loads(TWOFOLD), "c")
    assert mine.read_text() == "my second draft"


def test_a_certificate_that_was_cut_short_is_finished(saved):
    saved('{"format": "kakuro-sat certificate", "version": 1}', "c/manifest.json")
    saved(TINY, "c/puzzle.txt")
    saved("", "c/solution.txt")
    assert invoke("certify one.txt -o c").exit_code == 0
    assert kakuro_sat.audit("c").valid


def test_the_suggested_command_for_a_name_that_starts_with_a_dash(saved):
    saved(TWOFOLD, "-x.txt")
    suggested = invoke("solve -- -x.txt").output.rpartition("kakuro-sat ")[2]
    assert suggested.startswith("diagnose")
    assert invoke(suggested).exit_code == 3


MAKERS = {
    "formula": "export {} -o out.x",
    "solution": "solve {} -o out.x",
    "picture": "render {} --to svg -o out.x",
    "png picture": "render {} --to png -o out.x",
    "pdf picture": "render {} --to pdf -o out.x",
    "page": "render {} --to html -o out.x",
    "book": "book {} --no-lessons -o out.x",
}
OTHER = "X 3\\ 4\\\n\\4 . .\n\\3 . .\n"


def making(kind, source):
    pytest.importorskip("reportlab")
    return MAKERS[kind].format(source)


@pytest.mark.parametrize("kind", MAKERS)
def test_what_we_made_is_replaced_by_its_own_kind_until_it_is_edited(kind, saved):
    saved(OTHER, "other.txt")
    out = Path("out.x")
    assert invoke(making(kind, "one.txt")).exit_code == 0
    first = out.read_bytes()
    assert invoke(making(kind, "other.txt")).exit_code == 0
    assert out.read_bytes() != first
    for other in MAKERS:
        if other.split()[-1] != kind.split()[-1]:
            assert_refused(making(other, "one.txt"), "in the way")
    middle = len(first) // 2
    for edited in first + b"c mine\n", first[:middle] + b" " + first[middle:]:
        out.write_bytes(edited)
        assert_refused(making(kind, "other.txt"), "in the way")


@pytest.mark.parametrize(
    "command",
    [
        *MAKERS.values(),
        "solve {} --json -o out.x",
        "generate --size 3x3 -o out.x",
        "repair {} -o out.x",
        "tighten {} -o out.x",
        "complete {} -o out.x",
        "convert {} -o out.x",
    ],
)
@pytest.mark.parametrize(
    "mine", [TWOFOLD, "shopping\n", "# title: Mine\nX,3\\,3\\\n\\3,1,2\n\\3,2,1\n", "1,2\n2,1\n"]
)
def test_a_puzzle_or_a_strangers_file_stays(command, mine, saved):
    saved(mine, "out.x")
    assert_refused(command.format("one.txt"), "way")


def test_a_picture_is_not_replaced_by_the_one_that_is_read_from_it():
    pytest.importorskip("reportlab")
    invoke("render one.txt -o one.png")
    assert_refused("render one.png --solution -o one.png", "input file")


def test_a_cover_that_the_settings_name(saved):
    pytest.importorskip("reportlab")
    saved('puzzles = ["set"]\nlessons = false\ncover = "cover.pdf"\n', "book.toml")
    own = saved("%PDF-1.4 the publisher's own", "cover.pdf")
    assert_refused("book book.toml -o book.pdf", "cover.pdf")
    with pytest.raises(kakuro_sat.InputError, match="in the way"):
        kakuro_sat.book("one.txt", cover=own)
    kakuro_sat.book("one.txt", cover=own, force=True, lessons=False)
    assert invoke("book book.toml -o book.pdf --title Other").exit_code == 0


def test_python_keeps_another_puzzles_certificate():
    kakuro_sat.certify(kakuro_sat.loads(TINY), "c")
    before = contents()
    with pytest.raises(kakuro_sat.InputError, match="another puzzle"):
        kakuro_sat.certify(kakuro_sat.loads(TWOFOLD), "c")
    assert contents() == before
    assert kakuro_sat.certify(kakuro_sat.loads(TWOFOLD), "c", force=True).verdict == "multiple"


@pytest.mark.parametrize("format", ["html", "svg", "png", "pdf"])
def test_the_drawings_of_release_1_are_known_as_ours(format, saved):
    pytest.importorskip("reportlab")
    shutil.copytree(ROOT / "tests" / "stored" / "feed-1", "feed")
    saved(OTHER, "tiny.txt")
    assert invoke(f"render tiny.txt one.txt --to {format} -o feed").exit_code == 0
    assert b"sha256" in Path(f"feed/tiny.{format}").read_bytes()
    assert (b"one.html" in Path("feed/index.html").read_bytes()) == (format == "html")


@pytest.mark.parametrize("format", ["svg", "png"])
def test_the_drawings_of_release_2_are_known_as_ours(format):
    pytest.importorskip("reportlab")
    shutil.copy(ROOT / "tests" / "stored" / f"drawing-2.{format}", f"old.{format}")
    assert invoke(f"render one.txt -o old.{format}").exit_code == 0


def test_an_edited_page_of_release_1_stays(saved):
    page = (ROOT / "tests" / "stored" / "feed-1" / "tiny.html").read_text("utf-8")
    saved(page.replace("<main>", "<main><p>Our club</p>"), "mine.html")
    assert_refused("render one.txt -o mine.html", "in the way")
