import json
import subprocess
import sys

import pytest

from kakuro_sat import dumps, loads
from tests.scanning.painting import STYLES, Image, as_file, painted, some_entries
from tests.support import COMMAND, example, needs, run

EASY = example("easy")
ENTRIES = some_entries(EASY, 0)


@pytest.fixture(scope="module")
def shot(tmp_path_factory):
    path = tmp_path_factory.mktemp("shot") / "shot.png"
    painted(EASY, STYLES["black"], entries=ENTRIES).save(path)
    return path


def test_json(shot):
    found = json.loads(run("scan", shot, "--json").stdout)
    assert loads(found.pop("grid")) == EASY
    assert found == {"entries": list(map(list, ENTRIES)), "verdict": "unique", "doubts": []}


def test_digits_are_entries_unless_they_are_called_givens(shot):
    plain = run("scan", shot)
    assert (plain.returncode, loads(plain.stdout)) == (0, EASY)
    assert "--givens" in plain.stderr
    grid = loads(run("scan", shot, "--givens").stdout).grid
    assert tuple(tuple(s if isinstance(s, int) else None for s in row) for row in grid) == ENTRIES


def test_a_picture_is_a_puzzle_and_an_answer(shot):
    found = json.loads(run("check", shot, shot, "--json").stdout)
    assert (found["faults"], found["empty"]) == ([], sum(row.count(0) for row in ENTRIES))
    assert "entries" in found["warnings"][0]


def test_standard_input_and_a_folder(shot, saved):
    done = subprocess.run([*COMMAND, "solve", "-"], input=shot.read_bytes(), capture_output=True)
    assert done.returncode == 0
    saved(shot.read_bytes(), "all/a.png")
    blank = saved(as_file(Image.new("RGB", (99, 99))), "all/b.png")
    saved(dumps(EASY), "all/c.txt")
    assert (
        "2 unique, 0 multiple, 0 none, 0 unknown, 1 error"
        in run("verify", blank.parent, "--jobs", 2).stderr
    )
    assert run("scan", blank).returncode == 2


def test_python_opens_no_socket_and_loads_no_downloader(shot):
    script = """if True:
        import os, sys
        sys.addaudithook(lambda event, _: event.startswith("socket.") and os._exit(9))
        import kakuro_sat
        assert kakuro_sat.scan(sys.argv[1])[0].verdict == "unique"
        assert not {"rapidocr", "requests"} & set(sys.modules)
        assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    """
    assert subprocess.run([sys.executable, "-c", script, shot]).returncode == 0


def test_nor_does_any_library(shot, tmp_path):
    needs("strace")
    if subprocess.run(["strace", "true"], capture_output=True).returncode:
        pytest.skip("strace may not trace here")
    log = tmp_path / "calls"
    tracing = ["strace", "-f", "-o", log, "-e", "trace=network"]
    assert subprocess.run([*tracing, *COMMAND, "scan", shot], capture_output=True).returncode == 0
    assert "AF_INET" not in log.read_text("utf-8")
