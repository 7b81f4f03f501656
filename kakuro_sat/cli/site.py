"""Write a collection into a folder as a web site: a playable page for each puzzle, and an index."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from kakuro_sat.cli import console
from kakuro_sat.cli.feeds import Feed, Files
from kakuro_sat.core.words import printable
from kakuro_sat.drawing.phrases import Phrases
from kakuro_sat.drawing.playable import INDEX, Playable
from kakuro_sat.drawing.site import Listing, index_page, is_unedited, listing_of, listings_in
from kakuro_sat.formats.reading import Reading
from kakuro_sat.solving.context import Options
from kakuro_sat.system.files import write_together


class SitePuzzle(NamedTuple):
    """A page that has no links yet, and any pictures that go beside it."""

    page: Playable
    pictures: Files


def write_site(
    make: Callable[..., SitePuzzle],
    sources: Sequence[str],
    reading: Reading,
    options: Options,
    output: str,
    phrases: Phrases,
) -> None:
    """As `write_feed`. No link leads to a puzzle that could not be written."""
    feed = Feed(output, reserved=[INDEX])
    accepted: list[tuple[Path, Playable, dict[Path, bytes]]] = []
    for source, (page, pictures) in feed.results(make, sources, reading, options):
        stem = feed.stems.take(source, [".html", *pictures])
        path = Path(output, f"{stem}.html")
        beside = {Path(output, stem + ending): content for ending, content in pictures.items()}
        # A page that we wrote for this puzzle may get other links, as the collection grows.
        as_it_was = page.linked_like(_content(path))
        if feed.may_write(source, {path: as_it_was, **beside}):
            accepted.append((path, page, beside))
    for at, (path, page, beside) in enumerate(accepted):
        following = accepted[at + 1][0].name if at + 1 < len(accepted) else ""
        feed.write({path: page.linked(following), **beside})
    if accepted:
        listings = [listing_of(page, path.name) for path, page, _ in accepted]
        _write_index(Path(output, INDEX), listings, phrases, feed.force)
    feed.finish()


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _write_index(path: Path, listings: list[Listing], phrases: Phrases, force: bool) -> None:
    """Pages that an earlier run listed stay in the index for as long as their files are there.

    Somebody's own index stays even under --force, which they may need for the pages beside it.
    """
    name = printable(str(path))
    old = _content(path)
    earlier = listings_in(old) if path.exists() else []
    if earlier is None:
        console.note(f"{name} is another page, and is left as it is: move it to get an index")
        return
    if old and not is_unedited(old):
        if not force:
            console.note(f"{name} has been edited, and is left as it is: add --force to replace it")
            return
        earlier = []  # its list may have been edited too
    kept = [one for one in earlier if (path.parent / one["file"]).is_file()]
    written = {one["file"] for one in listings}
    if written.issuperset(one["file"] for one in kept):
        kept = []  # so that the order is this run's, as that of the links is
    by_file = {one["file"]: one for one in [*kept, *listings]}
    new = index_page(list(by_file.values()), phrases)
    if new != old:
        write_together([(path, new)])
    console.say(name)
