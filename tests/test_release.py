"""Programs written against a release keep working. tests/pins.py recorded what they saw."""

import json

import pytest

from tests import pins
from tests.support import ROOT

RELEASES = [
    json.loads(p.read_text("utf-8")) for p in sorted(ROOT.glob("tests/stored/interface-*.json"))
]
GROUPS = {json.dumps(group): group for release in RELEASES for group in release["runs"]}
# The commands that need an upgrade step of CHANGELOG.md, with that step taken.
UPGRADED = {"convert two -o c/puzzle.txt": "convert two -o c/puzzle.txt --force"}


@pytest.mark.parametrize("release", RELEASES, ids=range(1, len(RELEASES) + 1))
def test_defaults_and_positions(release):
    now = dict(pins.defaults())
    assert {name: now.get(name) for name in release["defaults"]} == release["defaults"]


@pytest.mark.parametrize("group", GROUPS.values(), ids=lambda group: group[0]["run"])
def test_exit_codes_and_json_keys(group):
    if any("book" in one["run"] for one in group):
        pytest.importorskip("reportlab")
    if any("scan" in one["run"] for one in group):
        pytest.importorskip("onnxruntime")
    lines = [UPGRADED.get(one["run"], one["run"]) for one in group]
    for then, now in zip(group, pins.outcomes(lines), strict=True):
        assert now["exit"] == then["exit"], then["run"]
        assert set(then["keys"]) - set(now["keys"]) == set(), then["run"]
