import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kakuro_sat import InputError, audit, certify, render
from kakuro_sat.system import files, programs
from tests.support import COMMAND, TWOFOLD, example, run

HEARTBEAT = """
import sys, time
while True:
    with open(sys.argv[1], "a") as file: file.write(".")
    time.sleep(0.02)
"""


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_child_outlives_us(saved, tmp_path, how, jobs):
    if not hasattr(signal, how):
        pytest.skip(f"there is no {how} here")
    beats = tmp_path / "beats"
    solver = f'"{sys.executable}" "{saved(HEARTBEAT, "a solver.py")}" "{beats}"'
    words = [*COMMAND, "verify", saved(TWOFOLD), "--solver-command", solver, "--jobs", jobs]
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(tmp_path)}) as ours:
        while not beats.exists():
            assert ours.poll() is None
            time.sleep(0.05)
        time.sleep(0.2)
        ours.send_signal(getattr(signal, how))
    sizes = [-1]
    while sizes[-1] != beats.stat().st_size:
        sizes.append(beats.stat().st_size)
        assert len(sizes) < 30
        time.sleep(0.6)


def test_commands_as_windows_has_them(monkeypatch):
    monkeypatch.setattr(programs, "WINDOWS", True)
    words = programs.split(r""""C:\Program Files\sat.exe" -q C:\it's\{cnf}""")
    assert words == [r"C:\Program Files\sat.exe", "-q", r"C:\it's\{cnf}"]
    names = [r"C:\a\b.txt", "a b&c.txt", "%PATH%.txt"]
    assert list(map(programs.quoted, names)) == [r"C:\a\b.txt", '"a b&c.txt"', "FILE"]


def test_a_folder_serves_one_batch_at_a_time(tmp_path):
    words = "generate", "--size", "4x4", "--count", 2, "-o", tmp_path
    with files.locked(tmp_path):
        done = run(*words)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "another kakuro-sat is writing" in done.stderr
    assert run(*words).returncode == 0


@pytest.mark.parametrize("step", range(5))
@pytest.mark.parametrize(("owner", "call"), [(os, "fsync"), (Path, "replace")])
def test_a_certify_that_fails_midway_can_be_run_again(tmp_path, monkeypatch, owner, call, step):
    real, calls = getattr(owner, call), iter(range(99))

    def failing(*arguments):
        if next(calls) == step:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    with monkeypatch.context() as patch, pytest.raises(InputError, match="no space"):
        patch.setattr(owner, call, failing)
        certify(example("tiny"), tmp_path)
    assert not list(tmp_path.iterdir()) or not audit(tmp_path).valid
    certify(example("tiny"), tmp_path)
    assert audit(tmp_path).valid


def test_pictures_from_many_threads_and_beside_a_stray_font(tmp_path):
    pytest.importorskip("pypdfium2")
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(render, [example("easy")] * 24, ["png"] * 24))) == 1
    (tmp_path / "Vera.ttf").write_text("not a font")
    assert run("render", "-", "-o", "a.pdf", stdin=TWOFOLD, cwd=tmp_path).returncode == 0


def test_a_name_that_ends_in_a_slash_never_becomes_a_file(tmp_path):
    with pytest.raises(InputError, match="names a folder"):
        files.write_whole(f"{tmp_path}/out/", "text")
    assert not list(tmp_path.iterdir())
