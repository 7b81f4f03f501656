"""The workbench's page and files. browser/build.py imports this with no package installed."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from kakuro_sat.player.inlining import PLAYER, as_script_json

_STATIC = Path(__file__).with_name("static")
# Each file that the page may fetch, by its address.
FILES = {
    prefix + path.relative_to(folder).as_posix(): path
    for prefix, folder in [("", _STATIC), ("player/", PLAYER)]
    for path in folder.rglob("*")
    if path.suffix in (".js", ".css", ".svg")
}


def index_page(
    facts: object, transport: str, folder: str = ".", site_head: str = "", site_foot: str = ""
) -> str:
    """The page's HTML. `transport` is the script that reaches the engine.

    `folder` has FILES, and every relative address in the page starts from there.
    """
    imports = {"#player/": "./player/", "#transport": f"./engine/{transport}"}
    import_map = as_script_json({"imports": imports})
    return Template((_STATIC / "index.html").read_text("utf-8")).substitute(
        folder=folder,
        site_head=site_head,
        site_foot=site_foot,
        facts=as_script_json(facts),
        import_map=import_map,
        # An import map must be inline, and the policy allows no other inline script.
        import_map_hash=b64encode(sha256(import_map.encode()).digest()).decode(),
    )
