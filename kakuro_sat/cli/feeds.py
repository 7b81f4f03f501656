"""Write a collection into a folder, a file for each puzzle.

Such a folder is called a feed. With --answers, easy.txt gives easy.svg and easy-answer.svg there.
"easy" is the stem of both names, and ".svg" and "-answer.svg" are their endings. `render` and
`convert` fill a feed here. `export` and `certify` name their files and folders in the same way.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import click

from kakuro_sat.batch.collection import Entry, IsOutput, entries
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import Exit
from kakuro_sat.cli.tally import Tally
from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import KakuroError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import counted, printable
from kakuro_sat.formats.reading import STDIN, Reading, content_of, is_url, naming, read
from kakuro_sat.loading.contents import only_passage
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import only_solution
from kakuro_sat.system.files import make_folder, write_together
from kakuro_sat.system.inputs import is_input

T = TypeVar("T")
Files = dict[str, bytes]  # the content of each of a puzzle's files, by its ending

_LONGEST_STEM = 60
_WINDOWS_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # no file may have such a name

answers = click.option(
    "--answers", is_flag=True, help="Prove each unique, and write its answer beside it in -o DIR."
)


def names_a_folder(output: str) -> bool:
    return os.path.isdir(output) or output.endswith(("/", os.sep))


def is_feed(sources: Sequence[str], output: str | None, answers: bool) -> bool:
    """Whether -o is a folder to fill. One puzzle still goes to one file."""
    several_files = answers or len(sources) > 1
    if output and output != "-":
        if names_a_folder(output):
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


def one_or_many(
    sources: Sequence[str], reading: Reading, is_output: IsOutput | None = None
) -> Puzzle | Iterator[Entry]:
    """The puzzle of a lone file that holds just one, or else the entries of the collection.

    What was read to tell them apart is not read again, as it may be from a pipe or a slow scan.
    """
    file = sources[0]
    found = entries(sources, reading.get("format"), is_output)
    if len(sources) > 1 or (file != STDIN and os.path.isdir(file)):
        return found
    first_two = list(islice(found, 2))
    if len(first_two) > 1 and not _is_one_despite_its_name(file, reading):
        return chain(first_two, found)
    content = first_two[0].content if first_two else ""
    with naming(file):
        if isinstance(content, KakuroError):
            raise content
        if not isinstance(content, str):
            return shared.read_puzzle(file, reading, passage=content)
        # This is one line of a file that is read whole, if it can be, for the rest of the puzzle.
        passage = None if os.path.isfile(file) else only_passage(content, reading.get("format"))
        return shared.read_puzzle(file, reading, passage=passage)


def _is_one_despite_its_name(file: str, reading: Reading) -> bool:
    """A .jsonl file is taken for a list, but may hold one puzzle that is spread over its lines."""
    if not file.lower().endswith(".jsonl") or not os.path.isfile(file):
        return False
    try:
        read(only_passage(content_of(file), reading.get("format")), **reading)
    except KakuroError:
        return False
    return True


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


def _changed(files: dict[Path, bytes]) -> dict[Path, bytes]:
    """Those that the disk does not hold already."""
    return {
        path: content
        for path, content in files.items()
        if not path.is_file() or path.read_bytes() != content
    }


class Stems:
    """Gives each puzzle of a collection a stem of its own, and never a `reserved` name."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = set(reserved)

    def take(self, source: str, endings: Collection[str]) -> str:
        """The first of "a", "a-2", "a-3"... whose names are not taken.

        Names are compared in lower case, as some file systems compare them.
        """
        stem = _stem(source)
        copy = 1
        while any((stem + ending).lower() in self._taken for ending in endings):
            copy += 1
            stem = f"{_stem(source)}-{copy}"
        self._taken.update((stem + ending).lower() for ending in endings)
        return stem


class Feed:
    """A folder that is being filled. No puzzle's file gets one of the `reserved` names."""

    def __init__(self, folder: str, reserved: Iterable[str] = ()) -> None:
        self.force: bool = click.get_current_context().params["force"]
        self._folder = folder
        self._tally: Tally[Any] = Tally(as_json=False)
        self.stems = Stems(reserved)

    def results(
        self, make: Callable[..., T], sources: Sequence[str], reading: Reading, options: Options
    ) -> list[tuple[str, T]]:
        """All is read before anything is written, in case the folder is part of the collection."""
        return list(self._tally.results(make, sources, reading, options, 1, None))

    def may_write(self, source: str, files: dict[Path, bytes]) -> bool:
        """A file that differs is replaced only by force. Without it, the puzzle is reported."""
        in_the_way = [path for path in _changed(files) if path.is_file()]
        if self.force or not in_the_way:
            return True
        what = "an input file" if is_input(in_the_way[0]) else "another file"
        detail = f"({in_the_way[0]} is {what}: add --force to replace it)"
        self._tally.report({"source": source}, "error", Exit.BAD_INPUT, detail)
        return False

    def write(self, files: dict[Path, bytes]) -> None:
        make_folder(self._folder)
        write_together(list(_changed(files).items()))
        console.say(*(printable(str(path)) for path in files))

    def finish(self) -> None:
        if failures := self._tally.counts.total():
            console.note(f"{counted(failures, 'puzzle')} could not be written")
        console.finish(self._tally.code)


def write_feed(
    make: Callable[..., Files],
    sources: Sequence[str],
    reading: Reading,
    options: Options,
    output: str,
) -> None:
    """`make(puzzle, **options)` gives the files."""
    feed = Feed(output)
    for source, contents in feed.results(make, sources, reading, options):
        stem = feed.stems.take(source, contents)
        files = {Path(output, stem + ending): content for ending, content in contents.items()}
        if feed.may_write(source, files):
            feed.write(files)
    feed.finish()
