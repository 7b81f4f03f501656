"""The scripts' folders are layers, as docs/maintainers/workbench.md lists them."""

import re

import pytest

from tests.support import ROOT

PLAYER, WORKBENCH = (ROOT / "kakuro_sat" / name / "static" for name in ("player", "web"))
# The lowest comes first.
LAYERS = [
    *(PLAYER / name for name in ("ui", "game", "board", "hints", "playing", "alone")),
    *(WORKBENCH / name for name in ("library", "engine", "setter", "dialogs")),
    WORKBENCH,
]


def imports_of(script):
    return re.findall(r'^(?:import .*|\}) from "(.+)";$', script.read_text("utf-8"), re.MULTILINE)


def folder_of(name, script):
    if name == "#transport":
        return WORKBENCH / "engine"
    if name.startswith("#player/"):
        return (PLAYER / name.removeprefix("#player/")).parent
    return (script.parent / name).resolve().parent


@pytest.mark.parametrize("root", [PLAYER, WORKBENCH], ids=["player", "workbench"])
def test_imports_point_down(root):
    pairs = [(script, name) for script in root.rglob("*.js") for name in imports_of(script)]
    assert len(pairs) > 50
    for script, name in pairs:
        assert LAYERS.index(folder_of(name, script)) <= LAYERS.index(script.parent), (script, name)


def test_the_player_imports_by_name_since_an_inlined_module_has_no_folder():
    for script in PLAYER.rglob("*.js"):
        assert all(name.startswith("#player/") for name in imports_of(script)), script


def test_every_script_is_loaded():
    scripts = [*PLAYER.rglob("*.js"), *WORKBENCH.rglob("*.js")]
    imported = {
        folder_of(name, script) / name.rpartition("/")[2]
        for script in scripts
        for name in imports_of(script)
    }
    entry_points = {"main.js", "alone.js", "index.js", "engine-worker.js"}
    transports = {"server.js", "workers.js"}
    assert {one.name for one in scripts if one not in imported} <= entry_points | transports
