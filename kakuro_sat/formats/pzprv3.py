"""`pzprv3`, the file that puzz.link saves. Its inner clues are `across,down`.

The file is a series of records, each on a line or, in a link, between slashes. It opens with
four: `pzprv3`, `kakuro`, and the rows and columns without the clue edge. Then come the grid's
rows with the clue edge, where a cell has one sum, and the player's digits without it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from kakuro_sat.core.board import Cell
from kakuro_sat.core.puzzle import BLOCK, MAX_SIDE, Black, Puzzle, Square, check_size
from kakuro_sat.core.words import counted, shorten
from kakuro_sat.formats.rows.cells import PENCIL_MARKS
from kakuro_sat.formats.shared.headers import is_header
from kakuro_sat.formats.shared.sheet import Format, Sheet
from kakuro_sat.formats.shared.text import Line, passed_over

_SUM = re.compile(r"-1|[0-9]{1,4}")
_MAGIC = re.compile(r"\s*+pzprv3", re.IGNORECASE)
_MAGIC_WITHIN = 10  # lines from the top, which leaves room for header lines
_RECORD = re.compile(r"[^/\s][^/]*+")  # up to a slash or the end of the line
_SIDE = re.compile("0*+[1-9][0-9]*+")  # a number of rows or columns, which is not 0
_LONGEST_SIDE = 31  # in digits
_ENTRY = re.compile(r"[1-9](?![0-9])")  # a player's digit, which pencil marks may follow
_SAVE_AGAIN = "Save the file again from puzz.link."


def claims(lines: list[Line]) -> bool:
    return any(_MAGIC.match(line.plain) for line in lines[:_MAGIC_WITHIN])


def starts(lines: list[Line]) -> list[int]:
    """Find each `pzprv3` but the first, or the header lines above it."""
    found = []
    for at in [at for at, line in enumerate(lines) if _MAGIC.match(line.plain)][1:]:
        while is_header(lines[at - 1]):
            at -= 1
        found.append(at)
    return found


def _records(lines: list[Line]) -> Iterator[tuple[Line, list[str]]]:
    start = next((at for at, line in enumerate(lines) if _MAGIC.match(line.plain)), None)
    if start is None:
        raise lines[0].error("a pzprv3 file starts with the line pzprv3")
    for line in lines[start:]:
        for part in _RECORD.finditer(line.plain):
            fields = part[0].split(None, MAX_SIDE)
            if fields and fields[0].lower().startswith(("info:", "history:")):
                return
            if fields and not fields[0].startswith("#"):
                yield line, fields


def read(lines: list[Line]) -> Sheet:
    records = _records(lines)

    def take(count: int, what: str) -> list[tuple[Line, list[str]]]:
        taken = list(islice(records, count))
        if len(taken) < count:
            raise lines[-1].error(f"the file is cut short, in {what}", _SAVE_AGAIN)
        return taken

    _, (line, kind), *size = take(4, "its first four lines")
    if kind[0].lower() != "kakuro":
        raise line.error(f"this file is for another kind of puzzle: '{shorten(kind[0], 30)}'")
    for line, fields in size:
        if len(fields) > 1 or len(fields[0]) > _LONGEST_SIDE or not _SIDE.fullmatch(fields[0]):
            raise line.error("expected the number of rows, then of columns", _SAVE_AGAIN)
    rows, cols = (int(fields[0]) + 1 for _, fields in size)
    with line.blamed():
        check_size(rows, cols)
    problem = take(rows, "the grid")
    grid = [_row(r, line, fields, cols) for r, (line, fields) in enumerate(problem, 1)]
    sheet = Sheet(grid, [line for line, _ in problem])
    entries = [[None if isinstance(s, Black) else 0 for s in row] for row in grid]
    for r, (line, fields) in enumerate(islice(records, rows - 1), 1):
        _check_width(r + 1, line, fields, cols - 1)
        for c, field in enumerate(fields, 1):
            digit = _ENTRY.match(field)
            if digit and entries[r][c] == 0:
                entries[r][c] = int(digit[0])
            elif PENCIL_MARKS.fullmatch(field) and entries[r][c] == 0:
                sheet.marks[Cell(r + 1, c + 1)] = field
    sheet.entries = tuple(map(tuple, entries))
    above = takewhile(lambda line: not _MAGIC.match(line.plain), lines)
    passed = dict.fromkeys([*above, *[line for line, _ in records]])
    sheet.remarks = passed_over([n for n in passed if n.has_content and not is_header(n)])
    return sheet


def _check_width(r: int, line: Line, fields: list[str], cols: int) -> None:
    if len(fields) != cols:
        cause = f"row {r} has {counted(len(fields), 'cell')}, but the size calls for {cols}"
        raise line.error(cause, _SAVE_AGAIN, Cell(r, min(len(fields), cols) + 1))


def _row(r: int, line: Line, fields: list[str], cols: int) -> list[Square]:
    _check_width(r, line, fields, cols)
    row: list[Square] = []
    for c, field in enumerate(fields, 1):
        inner = r > 1 and c > 1
        parts = field.split(",", 2)
        if field == ".":
            row.append(0 if inner else BLOCK)
        elif len(parts) != (2 if inner else 1) or not all(map(_SUM.fullmatch, parts)):
            expected = ". or across,down" if inner else "a sum, or 0"
            raise line.unknown(field, f"Here pzprv3 has {expected}.", Cell(r, c))
        else:
            sums = [max(0, int(part)) for part in parts]
            row.append(Black(down=sums[-1] if c > 1 else 0, across=sums[0] if r > 1 else 0))
    return row


def write(puzzle: Puzzle, _exact: bool) -> str:
    def token(r: int, c: int, square: Square) -> str:
        if isinstance(square, int):
            return "."
        return f"{square.across},{square.down}" if r and c else str(square.down or square.across)

    problem = [[token(r, c, s) for c, s in enumerate(row)] for r, row in enumerate(puzzle.grid)]
    entries = [["."] * (puzzle.cols - 1)] * (puzzle.rows - 1)
    head = f"pzprv3\nkakuro\n{puzzle.rows - 1}\n{puzzle.cols - 1}\n"
    return head + "".join(" ".join(row) + "\n" for row in problem + entries)


FORMAT: Format = Format(
    "pzprv3", read, claims, write, frozenset({"any sum"}), starts=starts, telltales="Pp"
)
