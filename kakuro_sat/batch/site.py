"""Write a collection into a folder as a web site: a playable page for each puzzle, and an index."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from kakuro_sat.batch.feeds import Feed, Files
from kakuro_sat.core.words import printable
from kakuro_sat.i18n.phrases import Phrases
from kakuro_sat.ownership import seals
from kakuro_sat.ownership.rule import Output, is_replaceable
from kakuro_sat.player.index import Listing, index_page, listing_of, listings_in, name_of
from kakuro_sat.player.page import INDEX, Playable


class SitePuzzle(NamedTuple):
    """A page that has no links yet, and any pictures that go beside it."""

    page: Playable
    pictures: Files


def write_site(
    feed: Feed,
    puzzles: Iterable[tuple[str, SitePuzzle]],
    title: str,
    phrases: Phrases,
    tell: Callable[[str], None],
) -> None:
    """Write each page, and the index. No link leads to a puzzle that could not be written.

    The site's `title`, if it has one, heads the index and each page.
    """
    feed.stems.reserve(INDEX)
    accepted: list[tuple[Playable, list[Output]]] = []
    for source, (page, pictures) in puzzles:
        if outputs := feed.outputs_for(source, {".html": (seals.PAGE, b""), **pictures}):
            accepted.append((page, outputs))
    if not accepted:
        return
    names = [Path(outputs[0].path).name for _, outputs in accepted]
    listings = [listing_of(page, name) for (page, _), name in zip(accepted, names, strict=True)]
    index = _merged_with_index(feed, listings, tell)
    numbers = {one["file"]: number for number, one in enumerate(index or listings, 1)}
    for (page, outputs), listing, following in zip(
        accepted, listings, [*names[1:], ""], strict=True
    ):
        heading = name_of(listing, numbers[listing["file"]], phrases)
        if title:
            heading = phrases.say("puzzle.title_and_label", title=title, label=heading)
        headed = page._replace(
            data=page.data | {"puzzle": page.data["puzzle"] | {"title": heading}}
        )
        feed.write([outputs[0]._replace(content=headed.linked(following)), *outputs[1:]])
    if index:
        heading = phrases.replaced.get("index.title") or title or phrases.say("index.title")
        feed.write([Output(feed.folder / INDEX, seals.INDEX, index_page(index, heading, phrases))])


def _merged_with_index(
    feed: Feed, listings: list[Listing], tell: Callable[[str], None]
) -> list[Listing]:
    """All that the index is to list, or nothing if it may not be written.

    Pages that an earlier run listed stay in it for as long as their files are there. Somebody's
    own index stays even under --force, which they may need for the pages beside it.
    """
    path = feed.folder / INDEX
    name = printable(str(path))
    earlier = listings_in(path.read_bytes()) if path.exists() else []
    if earlier is None:
        tell(f"{name} is another page, and is left as it is: move it to get an index")
        return []
    if not is_replaceable(path, seals.INDEX):
        if not feed.force:
            tell(f"{name} has been edited, and is left as it is: add --force to replace it")
            return []
        earlier = []  # its list may have been edited too
    kept = [one for one in earlier if (path.parent / one["file"]).is_file()]
    written = {one["file"] for one in listings}
    if written.issuperset(one["file"] for one in kept):
        kept = []  # so that the order is this run's, as that of the links is
    return list({one["file"]: one for one in [*kept, *listings]}.values())
