"""The puzzles in files, folders, URL lists and .jsonl files, found one at a time.

A file is of one of two kinds. A list has one puzzle on each line, as a URL or a JSON object, and
such a line is called a record. A list may be of any length, so it is read a line at a time. Any
other file is read whole, and cut into passages of one puzzle each. The first few lines of a text
tell which kind it is.

A file that cannot be read gives an entry that holds its error, so that the others still get done.
"""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

from kakuro_sat.core.errors import InputError, KakuroError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.formats import json_puzzle, puzzlink
from kakuro_sat.formats.shared.text import MAX_BYTES, check_length, decoding
from kakuro_sat.loading.contents import is_binary, loads, passages
from kakuro_sat.reading.passages import Passage
from kakuro_sat.reading.puzzles import Reading, read
from kakuro_sat.reading.sources import STDIN, content_of, is_url, naming, source_name, up_to_limit
from kakuro_sat.system.files import PathName, file_error
from kakuro_sat.system.streams import standard_input

if TYPE_CHECKING:
    from kakuro_sat.scanning.findings import ScannedPuzzle

IsOutput = Callable[[Path], bool]

_BUFFER = 2**18  # the encoding is judged on this much
_SAMPLE = 5  # this many lines with content tell whether a file is a list


class Entry(NamedTuple):
    """One puzzle, not yet parsed, so that workers share that job and need no access to files."""

    path: str
    content: str | Passage | KakuroError
    line: int = 0  # in a file of several puzzles
    file: str = ""  # the path, without a sheet or a page

    @property
    def scanned(self) -> ScannedPuzzle | None:
        """What was seen of the puzzle, if it is from a picture or a PDF."""
        return self.content.scanned if isinstance(self.content, Passage) else None

    def read(self, **reading: Unpack[Reading]) -> tuple[str, Puzzle | KakuroError]:
        """The puzzle's name, and the puzzle or what is wrong with it."""
        name = f"{self.path}:{self.line}" if self.line else self.path
        where = f"{self.path}, line {self.line}" if self.line else self.path
        if isinstance(self.content, KakuroError):
            return name, _placed(self.content, where)
        try:
            if isinstance(self.content, Passage):
                where = self.path  # an error knows its own line
                return name, read(self.content, **reading)
            text = self.content
            check_length(len(text))
            if text.startswith("{"):
                label, text = json_puzzle.name_and_text(text)
                if label:
                    name, where = label, f"{where} ({label})"
                if text != self.content:
                    where += ", in its grid"
            return name, loads(text, **reading)
        except KakuroError as error:
            if isinstance(error, InputError) and error.text == self.content:
                # The reader saw this line alone, and took it for line 1. `where` has its number.
                error.line, error.text = None, ""
            return name, _placed(error, where)


def _placed(error: KakuroError, where: str) -> KakuroError:
    """The error, with `where` as its source if it had none."""
    if isinstance(error, InputError) and not error.source:
        error.source = where
    return error


def entries(
    sources: Iterable[PathName | Entry],
    format: str | None = None,
    is_output: IsOutput | None = None,
) -> Iterator[Entry]:
    """Find the puzzles in these sources, one at a time.

    A source may be an entry that was found earlier, since a pipe cannot be read twice. A command
    may write into a folder that it reads, so `is_output` tells which files to pass over.
    """
    for source in sources:
        if isinstance(source, Entry):
            yield source
        elif source != STDIN and os.path.isdir(source):
            yield from _in_folder(os.fspath(source), format, is_output)
        else:
            yield from _in_file(source, format)


def _in_folder(folder: str, format: str | None, is_output: IsOutput | None) -> Iterator[Entry]:
    is_empty = True
    for file in _files_in(folder):
        if is_output and isinstance(file, str) and is_output(Path(file)):
            continue
        is_empty = False
        if isinstance(file, Entry):
            yield file
        else:
            yield from _in_file(file, format)
    if is_empty:
        yield Entry(folder, InputError("this folder holds no puzzle files"))


def files_of(sources: Iterable[str]) -> Iterator[str]:
    """The paths of the files that `entries` will open."""
    for source in sources:
        if os.path.isdir(source):
            yield from (file for file in _files_in(source) if isinstance(file, str))
        elif os.path.isfile(source):
            yield source


def _files_in(folder: str) -> Iterator[str | Entry]:
    """The path of each puzzle file, and an entry with the error for a folder that is unreadable."""
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield Entry(folder, file_error("read", folder, error))
        return
    for name in names:
        if name.startswith(".") or name.endswith(".toml"):  # hidden, or a book's settings
            continue
        path = os.path.join(folder, name)
        is_broken_link = not os.path.exists(path)  # it is reported, when it fails to open
        if os.path.isfile(path) or is_broken_link:
            yield path
        elif os.path.isdir(path) and not os.path.islink(path):
            yield from _files_in(path)


def _in_file(source: PathName, format: str | None) -> Iterator[Entry]:
    name = source_name(source)
    try:
        if is_url(source) or (source != STDIN and not os.path.exists(source)):
            with naming(source):
                yield from _in_whole(name, content_of(source), format)
            return
        handle = standard_input().fileno() if source == STDIN else source
        with open(handle, "rb", _BUFFER, closefd=source != STDIN) as file:
            assert isinstance(file, io.BufferedReader)
            if is_binary(file.peek()):
                yield from _in_whole(name, up_to_limit(file), format)
            else:
                yield from _in_stream(name, decoding(file), format)
    except KakuroError as error:
        yield Entry(name, error)
    except OSError as error:
        yield Entry(name, file_error("read", name, error))


def _in_whole(name: str, content: str | bytes, format: str | None) -> Iterator[Entry]:
    found = passages(content, format)
    puzzles_on = Counter(passage.sheet for passage in found)
    for passage in found:
        # A name has a sheet or a line only where that is needed to tell the puzzles apart.
        path = f"{name}:{passage.sheet}" if len(puzzles_on) > 1 else name
        line = passage.start if puzzles_on[passage.sheet] > 1 else 0
        yield Entry(path, passage, line, name)


def _in_stream(name: str, text: io.TextIOWrapper, format: str | None) -> Iterator[Entry]:
    """Find a text's puzzles. A pipe may be slow, so a list is told by as few lines as can be."""
    start: list[str] = []
    content: list[str] = []
    size = 0
    while len(content) < _SAMPLE and size <= MAX_BYTES and (line := _next_line(text)):
        start.append(line)
        size += len(line)
        if _has_content(line):
            content.append(line.strip())
            if _is_list(content, name):
                yield from _in_list(name, start, text)
                return
    # One character past the limit is enough for the reader to refuse the file.
    rest = text.read(max(0, MAX_BYTES + 1 - size))
    yield from _in_whole(name, "".join(start) + rest, format)


def _in_list(name: str, start: list[str], text: io.TextIOWrapper) -> Iterator[Entry]:
    rest = iter(lambda: _next_line(text), "")
    for number, line in enumerate(chain(start, rest), 1):
        if len(line) > MAX_BYTES:
            yield Entry(name, line, number)  # reading it will say that it is too long
            while line and not line.endswith("\n"):  # skip the rest of it
                line = _next_line(text)
        elif _has_content(line):
            yield Entry(name, line.strip(), number)


def _next_line(text: io.TextIOWrapper) -> str:
    return text.readline(MAX_BYTES + 1).removeprefix("\ufeff")


def _has_content(line: str) -> bool:
    """Whether a line is neither blank nor a comment. A Share link may start at its `#`."""
    return puzzlink.is_url(line) if line.lstrip().startswith("#") else bool(line.strip())


def _is_list(lines: list[str], name: str) -> bool:
    """Whether a file that starts with these lines has a puzzle on each line."""
    if name.lower().endswith(".jsonl") and lines[-1].startswith('{"') and lines[-1].endswith("}"):
        return True
    # One record alone is a file of one puzzle, unless it has a name as those of a list do.
    records = [n for n in lines if json_puzzle.is_record(n) or puzzlink.mentions_url(n)]
    return len(records) > 1 or any('"name"' in record for record in records)
