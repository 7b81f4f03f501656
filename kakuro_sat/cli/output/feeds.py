"""Fill a folder from a collection, for `render` and `convert`, and list what was written."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar, Unpack

from kakuro_sat.batch.feeds import Feed
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.core.puzzle import Puzzle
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
    caveat: Callable[[Puzzle], str] = lambda _: "",
) -> NoReturn:
    """Write each puzzle's files, and exit. `make(puzzle, **options)` gives what `write` takes.

    Each puzzle's `caveat`, if it has one, is a warning before anything is written.
    """

    def with_caveat(puzzle: Puzzle, **options: Unpack[Options]) -> tuple[T, str]:
        return make(puzzle, **options), caveat(puzzle)

    tally: Tally[tuple[T, str]] = Tally(as_json=False)
    # All is read before anything is written, in case the folder is part of the collection.
    made = list(tally.results(with_caveat, sources, reading, options))
    for source, (_, warning) in made:
        console.warn([warning] if warning else [], source)
    feed = Feed(
        folder,
        sources,
        console.is_forced(),
        refused=tally.report_error,
        written=lambda path: console.say(printable(str(path))),
    )
    write(feed, [(source, files) for source, (files, _) in made])
    if failures := tally.counts.total():
        console.note(f"{counted(failures, 'puzzle')} could not be written")
    console.finish(tally.code)
