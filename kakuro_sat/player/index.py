"""The index of a folder of playable pages.

Its list and thumbnails are plain HTML. Its script only adds how far each game has got, which it
reads from the browser's storage, where the pages keep their games.

An index also carries its list as JSON, so that a later run can add to it.
"""

import json
import re
from collections.abc import Sequence
from html import escape
from typing import Any, TypedDict
from urllib.parse import quote

from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import BLOCK, Puzzle, playing_size
from kakuro_sat.formats.json_puzzle import sheet_of
from kakuro_sat.i18n.phrases import Phrases, capitalised
from kakuro_sat.ownership.seals import sealed
from kakuro_sat.player.inlining import inlined_page
from kakuro_sat.player.page import Playable, player_phrases

_LISTINGS = re.compile(rb'<script type="application/json" id="kakuro-sat-index">(.*?)</script>')


class Listing(TypedDict):
    """A page in the index. `id` names its game in the storage, and `puzzle` is our json format."""

    file: str
    id: str
    puzzle: dict[str, Any]
    level: str


def listing_of(page: Playable, file: str) -> Listing:
    return Listing(file=file, id=page.data["id"], puzzle=page.data["puzzle"], level=page.level)


def index_page(listings: Sequence[Listing], title: str, phrases: Phrases) -> bytes:
    page = inlined_page(
        "index",
        ("ui/style.css", "alone/index.css"),
        {"listings": listings, "phrases": player_phrases(phrases) | phrases.starting("index.")},
        language=phrases.language,
        title=escape(title),
        items="\n".join(_item(one, number, phrases) for number, one in enumerate(listings, 1)),
    )
    return sealed(page.encode(), "index")


def listings_in(index: bytes) -> list[Listing] | None:
    """What an index of ours lists, or None if this is some other page."""
    found = _LISTINGS.search(index)
    if not found:
        return None
    try:
        return [
            Listing(file=one["file"], id=one["id"], puzzle=one["puzzle"], level=one["level"])
            for one in json.loads(found[1])["listings"]
        ]
    except (ValueError, KeyError, TypeError):
        return None


def name_of(listing: Listing, number: int, phrases: Phrases) -> str:
    """What the index calls a puzzle: its title, or else its number."""
    return listing["puzzle"].get("title") or phrases.say("book.puzzle", number=number)


def _item(listing: Listing, number: int, phrases: Phrases) -> str:
    puzzle, name = (
        Puzzle(tuple(map(tuple, sheet_of(listing["puzzle"]).grid))),
        name_of(listing, number, phrases),
    )
    rows, columns = playing_size(puzzle)
    facts = [phrases.say("index.size", rows=rows, columns=columns)]
    if listing["level"] in list(Level):
        facts.insert(0, capitalised(phrases.level(Level(listing["level"]))))
    return (
        f'<li><a class="card" href="{quote(listing["file"])}">{_thumbnail(puzzle)}'
        f'<b>{escape(name)}</b> <span class="soft">{escape(" · ".join(facts))}</span> '
        '<span class="progress"></span></a></li>'
    )


def _thumbnail(puzzle: Puzzle) -> str:
    """The white cells and the clues' diagonals on black. Numbers would be too small to read."""
    whites, diagonals = [], []
    for r, row in enumerate(puzzle.grid):
        for c, square in enumerate(row):
            if isinstance(square, int):
                whites.append(f"M{c} {r}h1v1h-1z")
            elif square != BLOCK:
                diagonals.append(f"M{c} {r}l1 1")
    width, height = puzzle.cols, puzzle.rows
    return (
        f'<svg viewBox="0 0 {width} {height}" aria-hidden="true">'
        f'<rect width="{width}" height="{height}"/>'
        f'<path class="clues" d="{"".join(diagonals)}"/>'
        f'<path class="whites" d="{"".join(whites)}"/></svg>'
    )
