"""Ask the same question of every puzzle in a collection."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from kakuro_sat.batch.collection import Entry, entries
from kakuro_sat.core.errors import KakuroError, LimitError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.system.deadline import Progress
from kakuro_sat.system.files import PathName
from kakuro_sat.system.runner import Lost, in_order

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """One puzzle of a collection: the function's result, or the error that took its place."""

    source: str
    result: T | None = None
    error: KakuroError | None = None
    warnings: tuple[str, ...] = ()


def _ask(question: Callable[[Puzzle], T], reading: Reading, entry: Entry) -> Outcome[T]:
    name, puzzle = entry.read(**reading)
    if isinstance(puzzle, KakuroError):
        return Outcome(name, error=puzzle)
    return outcome_of(question, name, puzzle)


def outcome_of(question: Callable[[Puzzle], T], name: str, puzzle: Puzzle) -> Outcome[T]:
    try:
        return Outcome(name, question(puzzle), warnings=puzzle.warnings)
    except KakuroError as error:
        return Outcome(name, error=error, warnings=puzzle.warnings)


def for_each(
    function: Callable[[Puzzle], T],
    sources: PathName | Iterable[PathName],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    format: str | None = None,
    digits: int | None = None,
    across_first: bool = False,
    progress: Progress | None = None,
) -> Iterator[Outcome[T]]:
    """Apply a function such as `verify` to each puzzle of a collection, and yield in input order.

    A bad file or a dead worker costs that puzzle alone. With `jobs` or a Dask `scheduler`, the
    function must be importable, or a `functools.partial` of one that is. `progress` is called
    while a worker is awaited.
    """
    if isinstance(sources, str | os.PathLike):
        sources = [sources]
    reading = Reading(format=format, digits=digits, across_first=across_first)
    with closing(with_entries(function, sources, reading, jobs, scheduler, progress)) as found:
        for _, outcome in found:
            yield outcome


def with_entries(
    function: Callable[[Puzzle], T],
    sources: Iterable[PathName | Entry],
    reading: Reading,
    jobs: int,
    scheduler: str | None,
    progress: Progress | None,
) -> Generator[tuple[Entry, Outcome[T]]]:
    """Do as `for_each` does, and yield each outcome with the entry that it came from."""
    work = partial(_ask, function, reading)
    waiting = partial(progress, "") if progress else None
    found = entries(sources, reading.get("format"))
    for entry, outcome in in_order(work, found, jobs, scheduler, waiting):
        if isinstance(outcome, Lost):
            yield entry, Outcome(entry.read(**reading)[0], error=LimitError(outcome.reason))
        else:
            yield entry, outcome
