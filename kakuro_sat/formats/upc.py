"""`upc`, a university course's format: `*` block, `?` empty, `Cn` down, `Fn` across."""

from __future__ import annotations

import re

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle, Square, board_of, is_all_givens
from kakuro_sat.core.words import shorten
from kakuro_sat.formats.rows import several
from kakuro_sat.formats.rows.finding import read_table
from kakuro_sat.formats.rows.labels import column_labels
from kakuro_sat.formats.shared.sheet import Format, Sheet
from kakuro_sat.formats.shared.text import Line

# `C17`, `F4`, or one of each in either order
_CLUE = re.compile(r"([CF])([0-9]{1,4})(?:(?!\1)([CF])([0-9]{1,4}))?")
# A whole field that only this format has: `?` or a clue
_OWN_TOKEN = re.compile(r"(?<![^\s,;|\"])(?:\?|(?:[CcFf][0-9]++){1,2})(?![^\s,;|\"])")
_OTHER_CLUE = re.compile(r"\\|[0-9][:/]|[:/][0-9]")  # as other formats have them: `17\4`, `17:4`


def _square(field: str) -> Square | None:
    if field == "*":
        return BLOCK
    if field in ("?", ""):
        return 0
    if len(field) == 1 and field in "0123456789":
        return int(field)
    clue = _CLUE.fullmatch(field.upper())
    if not clue:
        return None
    sums = {clue[1]: int(clue[2]), clue[3]: int(clue[4] or 0)}
    return Black(sums.get("C", 0), sums.get("F", 0))


def claims(lines: list[Line]) -> bool:
    """Whether more lines have this format's tokens than have the clues of another."""
    texts = [line.plain.partition("#")[0] for line in lines if not column_labels(line)]
    ours = [text for text in texts if _OWN_TOKEN.search(text)]
    others = [text for text in texts if _OTHER_CLUE.search(text)]
    return len(ours) > len(others)


def _is_cell(field: str) -> bool:
    return _square(field) is not None


def starts(lines: list[Line]) -> list[int]:
    return several.starts(lines, _is_cell)


def read(lines: list[Line]) -> Sheet:
    table = read_table(lines, _is_cell)
    grid: list[list[Square]] = []
    for r, row in enumerate(table.rows, 1):
        grid.append([])
        for c, field in enumerate(row.fields, 1):
            square = _square(field) if field else None
            if square is None:
                raise row.line.error(
                    f"unknown token '{shorten(field, 30)}'",
                    "In upc, write * for a block, ? for an empty cell, a digit, Cn, Fn or CnFm.",
                    Cell(r, c),
                )
            grid[-1].append(square)
    lines = [row.line for row in table.rows]
    return Sheet(grid, lines, remarks=table.remarks, refusal=table.refusal, spell=_token)


def _token(square: Square) -> str:
    if isinstance(square, int):
        return str(square or "?")
    if square == BLOCK:
        return "*"
    down = f"C{square.down}" if square.down else ""
    across = f"F{square.across}" if square.across else ""
    return down + across


def write(puzzle: Puzzle, exact: bool) -> str:
    if is_all_givens(puzzle) and not any(board_of(puzzle).sums):
        raise InputError("with no clue and no empty cell, a upc file would be read back as a fill")
    headers = ["# format: upc"] if exact else []
    rows = [",".join(map(_token, row)) for row in puzzle.grid]
    return "\n".join([*headers, f"{puzzle.rows},{puzzle.cols}", *rows]) + "\n"


FORMAT = Format(
    "upc",
    read,
    claims,
    write,
    holds=frozenset({"givens", "white edge", "any sum"}),
    suffix=".kak",
    starts=starts,
    telltales="?CcFf",
)
