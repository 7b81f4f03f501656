"""The puzzles in files, folders, URL lists and .jsonl files, found one at a time."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypedDict, Unpack

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.files import PathName, file_error
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.formats import json_puzzle
from kakuro_sat.formats.puzzlink import mentions_url
from kakuro_sat.formats.reading import STDIN, content_of, is_url, loads, naming, source_name
from kakuro_sat.formats.text import MAX_BYTES, Line, check_length, encoding_of

_SAMPLE = 5


class Reading(TypedDict, total=False):
    """How to read each puzzle. These are the keyword arguments of `loads`."""

    format: str | None
    digits: int | None
    across_first: bool


class Entry(NamedTuple):
    """One puzzle, not yet parsed, so that workers share that job and need no access to files."""

    path: str
    content: str | bytes | InputError
    line: int = 0  # in a file with one puzzle a line

    def read(self, **reading: Unpack[Reading]) -> tuple[str, Puzzle | InputError]:
        """The puzzle's name, and the puzzle or what is wrong with it."""
        name = f"{self.path}:{self.line}" if self.line else self.path
        content = self.content
        where = f"{self.path}, line {self.line}" if self.line else self.path
        try:
            if isinstance(content, InputError):
                raise content
            if self.line and isinstance(content, str) and content.startswith("{"):
                check_length(len(content))
                record = json_puzzle.parse([Line(0, content, content)])
                if isinstance(record.get("name"), str | int):
                    name = str(record["name"])
                    where += f" ({name})"
                if isinstance(record.get("grid"), str):
                    content, where = record["grid"], f"{where}, in its grid"
                elif "format" not in record:
                    raise InputError('a line of a .jsonl file needs "grid", as a string')
            return name, loads(content, **reading)
        except InputError as error:
            if self.line and content is self.content:
                error.line, error.text = None, ""
            error.source = error.source or where
            return name, error


def entries(sources: Iterable[PathName]) -> Iterator[Entry]:
    for source in sources:
        if source != STDIN and os.path.isdir(source):
            found = False
            for entry in _in_folder(os.fspath(source)):
                found = True
                yield entry
            if not found:
                yield Entry(os.fspath(source), InputError("this folder holds no puzzle files"))
        else:
            yield from _in_file(source)


def _in_folder(folder: str) -> Iterator[Entry]:
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError as error:
        yield Entry(folder, file_error("read", folder, error))
        return
    for name in names:
        path = os.path.join(folder, name)
        if os.path.isfile(path) or not os.path.exists(path):
            yield from _in_file(path)
        elif os.path.isdir(path) and not os.path.islink(path):
            yield from _in_folder(path)


def _in_file(source: PathName) -> Iterator[Entry]:
    name = source_name(source)
    try:
        if is_url(source) or (source != STDIN and not os.path.exists(source)):
            with naming(source):
                yield Entry(name, content_of(source))
            return
        handle = sys.stdin.fileno() if source == STDIN else source
        with open(handle, "rb", closefd=source != STDIN) as file:
            yield from _in_stream(name, file)
    except InputError as error:
        yield Entry(name, error)
    except OSError as error:
        yield Entry(name, file_error("read", name, error))


def _in_stream(name: str, file: io.BufferedReader) -> Iterator[Entry]:
    encoding = encoding_of(file.peek(16)[:16])
    # Without a mark the bytes are kept as they are, for the usual guess at their code page.
    text = io.TextIOWrapper(file, encoding or "utf-8", "replace" if encoding else "surrogateescape")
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
        yield Entry(name, whole if encoding else whole.encode("utf-8", "surrogateescape"))
        return
    for number, line in enumerate(chain(start, iter(lambda: _next_line(text), "")), 1):
        if len(line) > MAX_BYTES:
            yield Entry(name, line, number)
            while line and not line.endswith("\n"):
                line = _next_line(text)
        elif _has_content(line):
            yield Entry(name, line.strip(), number)


def _next_line(text: io.TextIOWrapper) -> str:
    return text.readline(MAX_BYTES + 1)


def _has_content(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _is_record(line: str) -> bool:
    return line.startswith("{") and line.endswith("}") and '"grid"' in line


def _is_list(lines: list[str]) -> bool:
    listed = [line for line in lines if _is_record(line) or mentions_url(line)]
    return len(listed) > 1 or any('"name"' in line for line in listed)
