"""Where onnxruntime has no wheel, the install leaves it out and reading a picture says why."""

import configparser
import sys
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from kakuro_sat.scanning import availability
from tests.support import ROOT, run

# Python, system, machine, and the Python to use instead if this one cannot read pictures.
COMPUTERS = [
    ("3.11", "linux", "x86_64", None),
    ("3.13", "darwin", "x86_64", None),
    ("3.14", "darwin", "arm64", None),
    ("3.14", "linux", "x86_64", None),
    ("3.14", "win32", "AMD64", None),
    ("3.14", "darwin", "x86_64", "3.13"),
    ("3.15", "darwin", "x86_64", "3.13"),
    ("3.15", "darwin", "arm64", "3.14"),
    ("3.15", "linux", "aarch64", "3.14"),
    ("3.16", "win32", "AMD64", "3.14"),
]
each_computer = pytest.mark.parametrize(("python", "system", "machine", "instead"), COMPUTERS)


@each_computer
def test_the_extra_asks_only_for_what_exists(python, system, machine, instead):
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg", "utf-8")
    lines = settings["options.extras_require"]["scan"].strip().splitlines()
    computer = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    left_out = {
        needed.name
        for needed in map(Requirement, lines)
        if needed.marker and not needed.marker.evaluate(computer)
    }
    assert left_out == ({"onnxruntime", "opencv-python-headless", "rapidocr"} if instead else set())


@each_computer
def test_a_picture_is_refused_with_advice_that_works(
    python, system, machine, instead, saved, monkeypatch
):
    version = tuple(map(int, python.split(".")))
    monkeypatch.setattr(availability, "sys", SimpleNamespace(version_info=version, platform=system))
    monkeypatch.setattr(availability, "platform", SimpleNamespace(machine=lambda: machine))
    monkeypatch.setitem(sys.modules, "kakuro_sat.scanning.pages", None)  # it cannot be imported
    done = run("scan", saved(b"\x89PNG", "a.png"))
    assert done.returncode == 2
    if instead:
        assert f"onnxruntime, which is not made for Python {python}" in done.stderr
        assert f"--python python{instead} " in done.stderr
    else:
        assert "pip install '.[scan]'" in done.stderr
