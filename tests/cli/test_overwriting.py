"""No command writes over what it read, or over a user's own file, unless it is forced to."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

import kakuro_sat
from kakuro_sat.cli import main
from tests.support import COMMAND, TINY, TWOFOLD, posix_only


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
        "repair two.txt --answer one.txt -o one.txt",
        "decode one.txt two.txt -o two.txt",
        "generate --size 3x3 --avoid set -o set/deep/tiny.txt",
        "convert set --mirror -o set/deep/",
    ],
)
def test_an_input_is_spared_however_it_was_reached(command):
    assert_refused(command, "input file")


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
    assert_refused(command, "input file")


def test_a_font_named_in_the_settings(saved):
    reportlab = pytest.importorskip("reportlab")
    shutil.copy(Path(reportlab.__file__).parent / "fonts" / "Vera.ttf", "own.ttf")
    saved('puzzles = ["set"]\nfont = "own.ttf"\n', "book.toml")
    assert_refused("book book.toml -o own.ttf", "input file")


@posix_only
def test_a_link_in_a_folder():
    os.symlink("../one.txt", "set/link.txt")
    assert_refused("generate --size 3x3 --avoid set -o one.txt", "input file")


def test_standard_input_from_the_file():
    with open("one.txt") as file:
        done = subprocess.run([*COMMAND, "solve", "-", "-o", "one.txt"], stdin=file, text=True)
    assert (done.returncode, Path("one.txt").read_text()) == (2, TINY)


def test_force_and_files_that_were_not_read():
    assert invoke("convert one.txt -o two.txt").exit_code == 0
    assert Path("two.txt").read_text() == TINY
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
    with pytest.raises(kakuro_sat.InputError, match="in the way"):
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
