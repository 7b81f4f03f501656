r"""`upc`, a university course's format: `*` block, `?` empty, `Cn` down, `Fn` across.

Only the spelling of its cells is its own. So a clue such as `C17F4` is respelled as `17\4`, and the
rows are then found as those of any grid are.
"""

from __future__ import annotations

import re

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import BLOCK, Puzzle, Square, board_of, is_all_givens
from kakuro_sat.formats.rows import several
from kakuro_sat.formats.rows.cells import square_of
from kakuro_sat.formats.rows.finding import read_table
from kakuro_sat.formats.rows.labels import column_labels
from kakuro_sat.formats.shared.sheet import Format, Sheet
from kakuro_sat.formats.shared.text import Line

# A whole field that only this format has: `?`, `C17`, `F4`, or one of each in either order
_OWN_TOKEN = re.compile(
    r"""(?<![^\s,;|"'`])(?:\?|([CF])([0-9]{1,4})(?:(?!\1)([CF])([0-9]{1,4}))?)(?![^\s,;|"'`])""",
    re.IGNORECASE,
)
_OTHER_CLUE = re.compile(r"\\|[0-9][:/]|[:/][0-9]")  # as other formats have them: `17\4`, `17:4`
_RESPELLED = re.compile(r"[*?0-9]|[0-9]{1,4}\\[0-9]{1,4}")
_ADVICE = "In upc, write * for a block, ? for an empty cell, a digit, Cn, Fn or CnFm."


def claims(lines: list[Line]) -> bool:
    """Whether more lines have this format's tokens than have the clues of another."""
    texts = [line.plain.partition("#")[0] for line in lines if not column_labels(line)]
    ours = [text for text in texts if _OWN_TOKEN.search(text)]
    others = [text for text in texts if _OTHER_CLUE.search(text)]
    return len(ours) > len(others)


def _respelled(lines: list[Line]) -> list[Line]:
    def usual(token: re.Match[str]) -> str:
        if token[0] == "?":
            return "?"
        _, first, _, second = token.groups("0")
        return f"{first}\\{second}" if token[1] in "Cc" else f"{second}\\{first}"

    return [line._replace(plain=_OWN_TOKEN.sub(usual, line.plain)) for line in lines]


def starts(lines: list[Line]) -> list[int]:
    return several.starts(_respelled(lines))


def read(lines: list[Line]) -> Sheet:
    table = read_table(_respelled(lines))
    for r, row in enumerate(table.rows, 1):
        for c, field in enumerate(row.fields, 1):
            if not _RESPELLED.fullmatch(field):
                raise row.line.unknown(field, _ADVICE, Cell(r, c))
    sheet = table.as_sheet([[square_of(field) or 0 for field in row.fields] for row in table.rows])
    sheet.spell = _token
    return sheet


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


FORMAT: Format = Format(
    "upc",
    read,
    claims,
    write,
    holds=frozenset({"givens", "white edge", "any sum"}),
    suffix=".kak",
    starts=starts,
    telltales="?CcFf",
)
