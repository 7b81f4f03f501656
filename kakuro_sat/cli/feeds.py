"""Write a collection into a folder, a file for each puzzle, for `render` and `convert`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import click

from kakuro_sat.batch.collection import entries
from kakuro_sat.cli import console
from kakuro_sat.cli.console import Exit
from kakuro_sat.cli.tally import Tally
from kakuro_sat.core.board import Solution
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import counted, printable
from kakuro_sat.formats.reading import Reading, is_url
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import only_solution
from kakuro_sat.system.files import make_folder, write_together
from kakuro_sat.system.inputs import is_input

Files = dict[str, bytes]  # by what follows the puzzle's name

answers = click.option(
    "--answers", is_flag=True, help="Prove each unique, and write its answer beside it in -o DIR."
)


def is_feed(sources: Sequence[str], output: str | None, answers: bool) -> bool:
    """Whether -o is a folder to fill. One puzzle still goes to one file."""
    first = sources[0]
    if output and output != "-" and (os.path.isdir(output) or output.endswith(("/", os.sep))):
        return True
    several = bool(answers or sources[1:])
    if not output or output == "-" or os.path.splitext(output)[1]:
        if several:
            raise click.UsageError("several files need a folder: add -o DIR/.")
        return False
    if several or os.path.isdir(first):
        return True
    return os.path.isfile(first) and len(list(islice(entries([first]), 2))) > 1


def answer_of(puzzle: Puzzle, options: Options) -> Solution:
    with Context(**options) as context:
        return only_solution(puzzle, context, for_print=True)


def _stem(source: str) -> str:
    """'set/a.txt' gives 'a', and 'all.txt:12' gives 'all-12'."""
    name = "puzzle" if is_url(source) else re.split(r"[/\\]", source)[-1]
    name = re.sub(r"\.[a-zA-Z]\w{1,6}(?=:|$)", "", name)
    stem = re.sub(r"[^\w.-]+", "-", name).strip(".-")[:60] or "puzzle"
    # Windows keeps these names for devices.
    return stem + "-" * bool(re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem))


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def write_feed(
    make: Callable[..., Files],
    sources: Sequence[str],
    reading: Reading,
    options: Options,
    output: str,
) -> None:
    """`make(puzzle, **options)` gives the files. A file that differs is replaced only by force."""
    force = click.get_current_context().params["force"]
    tally: Tally[Files] = Tally(as_json=False)
    taken: set[str] = set()
    # All is read before anything is written, in case the folder is part of the collection.
    for source, files in list(tally.results(make, sources, reading, options, 1, None)):
        stem, copy = _stem(source), 1
        while not taken.isdisjoint((stem + end).lower() for end in files):
            stem = f"{_stem(source)}-{(copy := copy + 1)}"
        taken.update((stem + end).lower() for end in files)
        paths = {Path(output, stem + end): content for end, content in files.items()}
        changed = {path: new for path, new in paths.items() if not _holds(path, new)}
        in_the_way = [path for path in changed if path.is_file()]
        if in_the_way and not force:
            what = "an input file" if is_input(in_the_way[0]) else "another file"
            detail = f"({in_the_way[0]} is {what}: add --force to replace it)"
            tally.report({"source": source}, "error", Exit.BAD_INPUT, detail)
            continue
        make_folder(output)
        write_together(list(changed.items()))
        console.say(*(printable(str(path)) for path in paths))
    if failures := tally.counts.total():
        console.note(f"{counted(failures, 'puzzle')} could not be written")
    console.finish(tally.code)
