import json
import os
import re
import signal
import subprocess
from contextlib import suppress

import pytest

from tests.support import COMMAND, CORPUS, TINY, TWOFOLD, UNBALANCED, needs_corpus, posix_only, run


def start_on_terminal(*arguments, **env):
    if not hasattr(os, "openpty"):
        pytest.skip("this needs a pseudo-terminal")
    ours, theirs = os.openpty()
    env = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | env
    child = subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdout=theirs, stderr=theirs, env=env
    )
    os.close(theirs)
    return child, ours


def read_until(terminal, wanted=None):
    seen = b""
    with suppress(OSError):
        while not (wanted and wanted in seen) and (more := os.read(terminal, 4096)):
            seen += more
    return seen.decode()


def on_terminal(*arguments, **env):
    child, terminal = start_on_terminal(*arguments, **env)
    text = read_until(terminal)
    os.close(terminal)
    child.wait()
    return text


@needs_corpus
@pytest.mark.parametrize("number", range(1, 10))
def test_codingame_byte_for_byte(number):
    path = CORPUS / "files" / "codingame" / f"{number}.txt"
    for arguments, data in ([path], b""), (["-"], path.read_bytes()):
        done = subprocess.run([*COMMAND, "solve", *arguments], input=data, capture_output=True)
        assert (done.stdout, done.stderr) == (path.with_suffix(".out").read_bytes(), b"")


@pytest.mark.parametrize(
    ("text", "code", "keys"),
    [(TINY, 0, {"proof"}), (TWOFOLD, 3, {"second"}), (UNBALANCED, 4, {"reason", "proof"})],
)
@pytest.mark.parametrize("command", ["solve", "verify"])
def test_exit_codes_and_json(command, text, code, keys):
    done = run(command, "-", "--json", stdin=text)
    assert done.returncode == code
    assert set(json.loads(done.stdout)) == {"source", "verdict", "solution"} | keys


def test_piped_it_prints_commas_and_nothing_else():
    assert (
        run("solve", "-", stdin="# title: T\n" + TINY).stdout == "X,9\\,11\\\n\\17,8,9\n\\3,1,2\n"
    )
    several = run("solve", "-", "--stats", stdin=TWOFOLD)
    assert len(several.stdout.splitlines()) == 3
    assert "multiple" in several.stderr
    assert "conflicts" in several.stderr
    assert run("solve", "-", "--first", stdin=TWOFOLD).returncode == 0


@pytest.mark.parametrize("command", ["solve", "verify"])
def test_a_terminal_gets_marked_grids_and_honours_no_color(saved, command):
    assert "\x1b[" in on_terminal(command, saved(TWOFOLD))
    plain = on_terminal(command, saved(TWOFOLD), NO_COLOR="1")
    assert "\x1b" not in plain
    assert plain.count("[1]") == plain.count("[2]") == 4
    assert "multiple: two solutions differ" in plain


def test_a_terminal_is_told_what_was_proved(saved):
    line = r"proved by CaDiCaL: \d+ variables, \d+ clauses, second solve UNSAT"
    assert re.search(line, on_terminal("solve", saved(TINY)))
    assert "proved by" not in on_terminal("verify", saved(TINY))


def test_ctrl_c_after_progress_is_shown(slow_puzzle):
    child, terminal = start_on_terminal("solve", slow_puzzle, "--no-presolve", "--timeout", 100)
    assert "s: solving" in read_until(terminal, b"s: solving")
    child.send_signal(signal.SIGINT)
    assert "Traceback" not in read_until(terminal)
    os.close(terminal)
    assert child.wait() == 130


def test_a_timeout_is_exit_5(slow_puzzle):
    done = run("solve", slow_puzzle, "--no-presolve", "--timeout", 0.3)
    assert (done.returncode, done.stdout) == (5, "")


def test_digits_by_name():
    assert (
        run("count", "-", "--digits", "Kapenta", stdin="\\5 . .").stdout == "exactly 4 solutions\n"
    )
    assert run("count", "-", "--digits", "3", stdin="\\5 . .").stdout == "exactly 2 solutions\n"
    assert run("count", "-", "--limit", "3", stdin="\\5 . .").stdout.startswith("at least 3")
    assert run("count", "-", "--digits", "10", stdin="\\5 . .").returncode == 2


@pytest.mark.parametrize(
    ("answer", "code", "words"),
    [
        ("X,9\\,11\\\n\\17,8,9\n\\3,1,2\n", 0, "Correct"),
        ("8 9\n1 2\n", 0, "Correct"),
        ("X X X\nX 8 .\nX . .\n", 0, "three cells still empty"),
        ("X X X\nX 8 9\nX 1 1\n", 1, "r3c1 across: 1 is repeated"),
        ("X X\nX 8\nX 1\nX 1\n", 1, "a different layout"),
        ('{"solution": [[null,null,null],[null,8,9],[null,1,2]]}', 0, "Correct"),
        ("pzprv3/kakuro/2/2/0 9 11/17 . ./3 . ./9 ./. .", 1, "r1c2 down"),
    ],
)
def test_check(saved, answer, code, words):
    done = run("check", saved(TINY), "-", stdin=answer)
    assert done.returncode == code
    assert words in done.stdout


def test_combos():
    assert run("combos", 16, 2, 23, 3).stdout.endswith("They share only 9.\n")
    assert json.loads(run("combos", 16, 2, 7, 3, "--json").stdout)["shared"] == []
    assert (
        run("combos", 20, 3, "--require", 9, "--exclude", "4,5").stdout
        == "20 in three cells: {3,8,9}\n"
    )
    assert run("combos").stdout.count("magic") == 34


def test_an_input_is_not_replaced_unasked(saved):
    path = saved(TINY)
    assert run("solve", path, "-o", path).returncode == 2
    assert path.read_text("utf-8") == TINY
    assert run("convert", path, "-o", path, "--to", "upc", "--force").returncode == 0
    assert "F17" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",4\\,6\\\n\\3,,\n\\7,,\n", "r1c1: this is read as a white cell"),
        ("X 3\\ 4\\ X 3\\ 4\\\n\\3 . . 3 . .\n\\4 . . \\4 . .\n", "If it is a clue, write \\3."),
        (TINY.replace("\\3", "3"), "If it is the clue, write \\3."),
        ("X X X\nX 1 2\nX 3 .", "r3c3: this cell is empty"),
    ],
)
def test_a_doubtful_reading_gets_a_warning(text, words):
    assert words in run("convert", "-", stdin=text).stderr


def test_a_suggested_command_reads_the_file_the_same_way(saved):
    done = run(
        "solve", saved("X \\3 \\3\n3\\ . .\n3\\ . .", "a b.txt"), "--across-first", "--digits", 4
    )
    assert done.stderr.replace('"', "'").endswith("a b.txt' --digits 4 --across-first\n")


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("solve - <&-", 2),
        ("verify - <&-", 2),
        ("decode - - <&-", 2),
        ("solve FILE <&-", 3),
        ("solve FILE >&-", 2),
        ("render FILE >&-", 2),
        ("--help >&-", 2),
        ("solve FILE -o FILE.out >&-", 3),
        ("solve FILE 2>&-", 3),
        ("solve FILE --no-such 2>&-", 2),
        ("verify FILE --jobs 2 <&- 2>&-", 3),
        ("solve FILE >/dev/full", 2),
        ("solve FILE 2>/dev/full", 3),
    ],
)
@posix_only
def test_closed_and_full_streams(saved, words, code):
    line = '"$@" ' + words.replace("FILE", str(saved(TWOFOLD)))
    done = subprocess.run(["sh", "-c", line, "sh", *COMMAND], capture_output=True, text=True)
    assert done.returncode == code
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("command", ["solve", "diagnose", "repair", "scan", "hint"])
def test_several_files_for_one_puzzle_name_the_command_for_many(command):
    done = run(command, "examples/easy.txt", "examples/hard.txt")
    assert done.returncode == 2
    assert "takes a whole collection" in done.stderr


@pytest.mark.parametrize("command", ["solve", "verify"])
def test_the_verdict_names_a_blank_clue(command):
    done = run(command, "-", stdin="X X 6\\\n\\3 . .\n\\7 . .")
    assert done.returncode == 0
    assert "(r1c2 down is blank)" in done.stdout + done.stderr
