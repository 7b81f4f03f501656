"""`json`, our own versioned format, which holds everything that a puzzle can."""

from __future__ import annotations

import json
from typing import Any

from kakuro_sat.core.board import Cell, Solution, as_fill
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.highlights import named
from kakuro_sat.core.puzzle import Black, Puzzle, Sources, Square, check_size, sources_of
from kakuro_sat.core.words import listed, shorten
from kakuro_sat.formats.shared.sheet import Format, Sheet, Wrapped, unrecognised
from kakuro_sat.formats.shared.text import Line

NAME = "kakuro-sat"
_BACKUP = "kakuro-sat-backup"  # the format of the workbench's backup, which only the page reads
VERSION = 1
# A release refuses keys that it does not know, so a file with any of `_MORE_KEYS` has a version of
# its own. Every other puzzle is written as version 1, which every release reads.
_VERSION_WITH_MORE_KEYS = 2
_KEYS = {"format", "version", "digits", "title", "author", "grid", "fill"}
_MORE_KEYS = {"highlights", "sources", "exact"}
_STATES = ("kept", "supplied", "following")
_SEE_DOCS = "docs/formats.md shows the json format."


def claims(lines: list[Line]) -> bool:
    """Whether the text opens as a JSON object does, and not as `{1, 2}` in a program."""
    start = "".join(line.plain.strip() for line in lines[:2])
    return start.startswith("{") and start[1:].lstrip()[:1] in ('"', "}", "")


def _parse(lines: list[Line]) -> dict[str, Any]:
    try:
        data = json.loads("\n".join(line.typed.strip() for line in lines))
    except json.JSONDecodeError as error:
        line = lines[min(error.lineno, len(lines)) - 1]
        if error.msg == "Extra data":
            raise line.error(
                "more follows the first JSON value",
                "Give one puzzle.",
                command_advice="`verify`, `grade` and `book` take a whole .jsonl file.",
            ) from None
        raise line.error(f"this is not valid JSON: {error.msg}", command_advice=_SEE_DOCS) from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deeply, or has too long a number") from None
    if not isinstance(data, dict):
        raise unrecognised()
    return data


def read(lines: list[Line]) -> Sheet | Wrapped:
    data = _parse(lines)
    if data.get("format") == _BACKUP:
        raise InputError(
            "this is a backup of the workbench's library, and not a puzzle",
            advice="Run `kakuro-sat serve` with no file, and choose the backup under Open. "
            "Save then writes any of its puzzles to a file.",
        )
    if isinstance(text := data.get("grid"), str):
        return Wrapped(text)  # one record of a .jsonl collection
    return sheet_of(data)


def answer(lines: list[Line]) -> Solution | None:
    """Read the solution of what `solve --json` printed, if this is that."""
    data = _parse(lines)
    if "solution" not in data:
        return None
    rows = data["solution"]
    if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        if all(type(digit) is int for digit in as_fill(rows)):
            return tuple(map(tuple, rows))
    raise InputError('"solution" must be a list of rows of digits, with null for a black cell')


def is_record(text: str) -> bool:
    """Whether a line could be one of a .jsonl file."""
    return text.startswith("{") and text.endswith("}") and '"grid"' in text


def name_and_text(record: str) -> tuple[str, str]:
    """The name, which may be empty, and the puzzle's text, of a line of a .jsonl file."""
    data = _parse([Line(0, record, record)])
    name = str(data["name"]) if isinstance(data.get("name"), str | int) else ""
    if isinstance(data.get("grid"), str):
        return name, data["grid"]
    if "format" not in data:
        raise InputError('a line of a .jsonl file needs "grid", as a string')
    return name, record


def sheet_of(data: dict[str, Any]) -> Sheet:
    """The sheet of what `as_data` gave."""
    if data.get("format") != NAME:
        raise unrecognised()
    known = VERSION, _VERSION_WITH_MORE_KEYS
    if type(data.get("version")) is not int or data["version"] not in known:
        version = shorten(json.dumps(data.get("version")), 20)
        cause = f"the file has version {version}, and this release reads {listed(known)}"
        raise InputError(cause, advice="If a later kakuro-sat wrote it, upgrade.")
    if unknown := data.keys() - _KEYS - _MORE_KEYS:
        raise InputError(f'unknown key "{shorten(min(unknown), 30)}"', command_advice=_SEE_DOCS)
    for key, kind in (("digits", int), ("title", str), ("author", str)):
        if key in data and type(data[key]) is not kind:
            raise InputError(f'"{key}" must be {"a number" if kind is int else "a string"}')
    rows = _rows(data, "grid")
    grid = [[_square(v, r, c) for c, v in enumerate(row, 1)] for r, row in enumerate(rows, 1)]
    sheet = Sheet(grid, [], data.get("digits"), data.get("title", ""), data.get("author", ""))
    sheet.is_exact, sheet.exact_mark = data.get("exact") is True, 'the field "exact": true'
    if "fill" in data:
        sheet.fill = tuple(map(tuple, _rows(data, "fill")))
    sheet.highlights = {one: None for name in _names(data, "highlights") for one in named(name)}
    if "sources" in data:
        sheet.sources = _sources(data["sources"])
    return sheet


def _sources(value: Any) -> Sources:
    if not isinstance(value, dict) or not value.keys() <= set(_STATES):
        raise InputError(f'"sources" may have only the lists {listed(_STATES)}')
    return {state: _names(value, state) for state in value}


def _names(data: dict[str, Any], key: str) -> list[str]:
    names = data.get(key, [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(f'"{key}" must be a list of names, such as "r7c6"')
    return names


def _rows(data: dict[str, Any], key: str) -> list[list[Any]]:
    rows = data.get(key)
    if not isinstance(rows, list) or not rows or not all(isinstance(r, list) for r in rows):
        raise InputError(f'"{key}" must be a list of rows, each a list', command_advice=_SEE_DOCS)
    check_size(len(rows), max(map(len, rows)))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    return rows


def _square(value: Any, r: int, c: int) -> Square:
    if type(value) is int:
        return value
    if isinstance(value, dict) and value.keys() <= set(Black._fields):
        if all(type(total) is int for total in value.values()):
            return Black(**value)
    raise InputError(
        'a cell is a digit, 0 for empty, or an object with "down" and "across" sums',
        cell=Cell(r, c),
    )


def as_data(puzzle: Puzzle) -> dict[str, Any]:
    def plain(square: Square) -> int | dict[str, int]:
        if isinstance(square, int):
            return square
        return {side: total for side, total in square._asdict().items() if total}

    sources = sources_of(puzzle)
    data = {
        "format": NAME,
        "version": _VERSION_WITH_MORE_KEYS if puzzle.highlights or sources else VERSION,
        "digits": puzzle.digits,
        "title": puzzle.title,
        "author": puzzle.author,
        "grid": [[plain(square) for square in row] for row in puzzle.grid],
        "fill": puzzle.fill,
        "highlights": list(map(str, puzzle.highlights)),
        "sources": sources,
    }
    return {key: value for key, value in data.items() if value}


def write(puzzle: Puzzle, exact: bool) -> str:
    data = as_data(puzzle)
    if exact:
        data |= {"version": _VERSION_WITH_MORE_KEYS, "exact": True}
    # One line, so that files of puzzles can be joined into a .jsonl collection.
    return json.dumps(data, ensure_ascii=False) + "\n"


FORMAT: Format = Format(
    "json",
    read,
    claims,
    write,
    suffix=".json",
    answer=answer,
    telltales="{",
)
