"""Write a collection into a folder, a file for each puzzle, for `render` and `convert`.

Such a folder is called a feed. With --answers, easy.txt gives easy.svg and easy-answer.svg there.
"easy" is the stem of both names, and ".svg" and "-answer.svg" are their endings.
"""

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

Files = dict[str, bytes]  # the content of each of a puzzle's files, by its ending

_LONGEST_STEM = 60
_WINDOWS_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # no file may have such a name

answers = click.option(
    "--answers", is_flag=True, help="Prove each unique, and write its answer beside it in -o DIR."
)


def is_feed(sources: Sequence[str], output: str | None, answers: bool) -> bool:
    """Whether -o is a folder to fill. One puzzle still goes to one file."""
    several_files = answers or len(sources) > 1
    if output and output != "-":
        if os.path.isdir(output) or output.endswith(("/", os.sep)):
            return True
        _, extension = os.path.splitext(output)
        if not extension:  # it could name a file or a new folder, so the input decides
            return several_files or _is_collection(sources[0])
    if several_files:
        raise click.UsageError("several files need a folder: add -o DIR/.")
    return False


def _is_collection(source: str) -> bool:
    if os.path.isdir(source):
        return True
    if not os.path.isfile(source):  # a URL, or a stream that cannot be read twice
        return False
    first_two = list(islice(entries([source]), 2))
    return len(first_two) > 1


def answer_of(puzzle: Puzzle, options: Options) -> Solution:
    """The solution, proved to be the only one. Any other verdict raises an error."""
    with Context(**options) as context:
        return only_solution(puzzle, context, for_print=True)


def _stem(source: str) -> str:
    """'set/a.txt' gives 'a', and 'all.txt:12' gives 'all-12'."""
    name = "puzzle" if is_url(source) else re.split(r"[/\\]", source)[-1]
    name = re.sub(r"\.[a-zA-Z]\w{1,6}(?=:|$)", "", name)  # the extension
    name = re.sub(r"[^\w.-]+", "-", name).strip(".-")
    if not name:
        return "puzzle"
    if _WINDOWS_DEVICE.fullmatch(name):
        return name + "-"
    return name[:_LONGEST_STEM]


def _free_stem(source: str, files: Files, taken: set[str]) -> str:
    """The first of "a", "a-2", "a-3"... whose names are not in `taken`, which then gains them.

    Names are compared in lower case, as some file systems compare them.
    """
    stem = _stem(source)
    copy = 1
    while any((stem + ending).lower() in taken for ending in files):
        copy += 1
        stem = f"{_stem(source)}-{copy}"
    taken.update((stem + ending).lower() for ending in files)
    return stem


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
        stem = _free_stem(source, files, taken)
        paths = {Path(output, stem + ending): content for ending, content in files.items()}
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
