"""Fill a folder from a collection, for `render` and `convert`, and list what was written."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from kakuro_sat.batch.feeds import Feed
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.core.words import counted, printable
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Options

T = TypeVar("T")


def fill_folder(
    make: Callable[..., T],
    write: Callable[[Feed, list[tuple[str, T]]], None],
    sources: Sequence[str],
    reading: Reading,
    options: Options,
    folder: str,
) -> None:
    """`make(puzzle, **options)` gives what `write` takes of each puzzle."""
    tally: Tally[T] = Tally(as_json=False)
    # All is read before anything is written, in case the folder is part of the collection.
    made = list(tally.results(make, sources, reading, options, jobs=1, scheduler=None))
    feed = Feed(
        folder,
        sources,
        console.is_forced(),
        refused=tally.report_error,
        written=lambda path: console.say(printable(str(path))),
    )
    write(feed, made)
    if failures := tally.counts.total():
        console.note(f"{counted(failures, 'puzzle')} could not be written")
    console.finish(tally.code)
