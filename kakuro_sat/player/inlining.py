"""Put the player's scripts, style sheets and data inside one HTML file.

A page on file:// may not import a module from another file, but it may import one from a data: URL.
The player's modules import each other by names such as "#player/game/grid.js", and the page's
import map gives each of those names a data: URL with the module's unchanged text.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from urllib.parse import quote

PLAYER = Path(__file__).with_name("static")
_SAFE_IN_DATA_URL = " !$&'()*+,/:;=>?@[]`{|}"  # left as they are, which keeps the page small


def as_script_json(data: object) -> str:
    """JSON for a script element. With no "<" in it, no title or phrase can end that element."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def inlined_page(name: str, style_sheets: Sequence[str], data: object, **markup: str) -> str:
    """The template alone/NAME.html, filled with the markup and with all that the page needs."""
    modules = {
        f"#player/{path.relative_to(PLAYER).as_posix()}": _data_url(path.read_text("utf-8"))
        for path in sorted(PLAYER.rglob("*.js"))
    }
    return Template((PLAYER / "alone" / f"{name}.html").read_text("utf-8")).substitute(
        markup,
        style="\n".join((PLAYER / sheet).read_text("utf-8") for sheet in style_sheets),
        data=as_script_json(data),
        import_map=as_script_json({"imports": modules}),
    )


def _data_url(script: str) -> str:
    return f"data:text/javascript,{quote(script, _SAFE_IN_DATA_URL)}"
