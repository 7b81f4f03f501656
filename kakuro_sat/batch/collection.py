"""The puzzles in files, folders, URL lists and .jsonl files, found one at a time."""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, Unpack

from kakuro_sat.core.errors import InputError, KakuroError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.formats import FORMATS
from kakuro_sat.formats.passages import Passage
from kakuro_sat.formats.reading import (
    STDIN,
    Reading,
    content_of,
    is_url,
    naming,
    read,
    source_name,
    up_to_limit,
)
from kakuro_sat.formats.text import MAX_BYTES, Line, check_length, decoding
from kakuro_sat.loading.contents import is_binary, passages
from kakuro_sat.loading.puzzles import loads
from kakuro_sat.solving.typed_in import with_clues_judged
from kakuro_sat.system.files import PathName, file_error
from kakuro_sat.system.inputs import note_input
from kakuro_sat.system.streams import standard_input

if TYPE_CHECKING:
    from kakuro_sat.scanning.findings import Sighting

_BUFFER = 2**18  # the encoding is judged on this much
_SAMPLE = 5


class Entry(NamedTuple):
    """One puzzle, not yet parsed, so that workers share that job and need no access to files."""

    path: str
    content: str | Passage | KakuroError
    line: int = 0  # in a file of several puzzles
    file: str = ""  # the path, without a sheet or a page

    @property
    def sighting(self) -> Sighting | None:
        """What was seen of the puzzle, if it is from a picture or a PDF."""
        return self.content.sighting if isinstance(self.content, Passage) else None

    def read(self, **reading: Unpack[Reading]) -> tuple[str, Puzzle | KakuroError]:
        """The puzzle's name, and the puzzle or what is wrong with it."""
        name = f"{self.path}:{self.line}" if self.line else self.path
        content = self.content
        where = f"{self.path}, line {self.line}" if self.line else self.path
        try:
            if isinstance(content, KakuroError):
                raise content
            if isinstance(content, Passage):
                where = self.path
                return name, with_clues_judged(read(content, **reading))
            check_length(len(content))
            line = Line(0, content, content)
            records = (entry.record(line) for entry in FORMATS.values() if entry.record)
            label, content = next(filter(None, records), ("", content))
            name, where = label or name, f"{where} ({label})" if label else where
            where += ", in its grid" * (content is not self.content)
            return name, with_clues_judged(loads(content, **reading))
        except InputError as error:
            if self.line and content is self.content and isinstance(content, str):
                error.line, error.text = None, ""
            error.source = error.source or where
            return name, error
        except KakuroError as error:
            return name, error


def entries(sources: Iterable[PathName], format: str | None = None) -> Iterator[Entry]:
    for source in sources:
        if source != STDIN and os.path.isdir(source):
            found = False
            for file in _files_in(os.fspath(source)):
                found = True
                if isinstance(file, Entry):
                    yield file
                else:
                    yield from _in_file(file, format)
            if not found:
                yield Entry(os.fspath(source), InputError("this folder holds no puzzle files"))
        else:
            yield from _in_file(source, format)


def note_inputs(sources: Iterable[str]) -> None:
    """Note the files that `entries` will open, so that a clash with -o ends no work half done."""
    for source in sources:
        if source == STDIN:
            standard_input()
        elif os.path.isdir(source):
            for file in _files_in(source):
                if not isinstance(file, Entry):
                    note_input(file)
        else:
            note_input(source)


def _files_in(folder: str) -> Iterator[str | Entry]:
    """The path of each puzzle file, and an entry with the error for a folder that is unreadable."""
    try:
        # A .toml file holds a book's settings.
        names = sorted(n for n in os.listdir(folder) if n[0] != "." and not n.endswith(".toml"))
    except OSError as error:
        yield Entry(folder, file_error("read", folder, error))
        return
    for name in names:
        path = os.path.join(folder, name)
        if os.path.isfile(path) or not os.path.exists(path):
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
        note_input(handle)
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
    sheets = Counter(passage.sheet for passage in found)
    for passage in found:
        path = f"{name}:{passage.sheet}" if len(sheets) > 1 else name
        yield Entry(path, passage, passage.start if sheets[passage.sheet] > 1 else 0, name)


def _in_stream(name: str, text: io.TextIOWrapper, format: str | None) -> Iterator[Entry]:
    start: list[str] = []
    content: list[str] = []
    size = 0
    while len(content) < _SAMPLE and size <= MAX_BYTES and (line := _next_line(text)):
        start.append(line)
        size += len(line)
        if _has_content(line):
            content.append(line.strip())
            if _is_record(line.strip()) and '"name"' in line:
                break
    if not (content and name.lower().endswith(".jsonl")) and not _is_list(content):
        whole = "".join(start) + text.read(max(0, MAX_BYTES + 1 - size))
        yield from _in_whole(name, whole, format)
        return
    for number, line in enumerate(chain(start, iter(lambda: _next_line(text), "")), 1):
        if len(line) > MAX_BYTES:
            yield Entry(name, line, number)
            while line and not line.endswith("\n"):
                line = _next_line(text)
        elif _has_content(line):
            yield Entry(name, line.strip(), number)


def _next_line(text: io.TextIOWrapper) -> str:
    return text.readline(MAX_BYTES + 1).removeprefix("\ufeff")


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _is_record(line: str) -> bool:
    return any(entry.is_record(line) for entry in FORMATS.values() if entry.is_record)


def _is_list(lines: list[str]) -> bool:
    listed = [line for line in lines if _is_record(line)]
    return len(listed) > 1 or any('"name"' in line for line in listed)
