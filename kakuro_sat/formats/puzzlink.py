"""`puzzlink`: puzz.link and pzv.jp URLs. They are decoded, never fetched.

Any other address comes here too, to be refused or, if it is a Share link, unwrapped.

An address ends in `kakuro/COLUMNS/ROWS/BODY`, and its size leaves out the clue edge. The body has
the inner cells in reading order: a letter from k to z for 1 to 16 white cells, `.` for a block, and
two characters, down and across, for a clue. Then come the sums of the top edge and of the left
edge, one for each run that starts there. In `kakuro/3/2/l9-m394h`:

    l       two white cells          3 9     the sums of the top edge
    9-      a down clue of 9         4 h     those of the left edge, 4 and 17
    m       three white cells
"""

from __future__ import annotations

import re
from itertools import groupby
from urllib.parse import unquote

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle, Square, check_size
from kakuro_sat.core.words import shorten
from kakuro_sat.formats import share_link
from kakuro_sat.formats.share_link import COPY_AGAIN
from kakuro_sat.formats.shared.headers import is_header
from kakuro_sat.formats.shared.sheet import Format, Sheet, Wrapped
from kakuro_sat.formats.shared.text import Line, passed_over

# A sum is its place in SUMS, and a stretch of white cells is its place in WHITES plus one.
SUMS = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"
WHITES = "klmnopqrstuvwxyz"
# An address, perhaps in brackets or quotes. A comma ends it, unless a number follows.
_URL = re.compile(
    r"[<\"']?((?:https?://|www\.|puzz\.link/|pzv\.jp/|swaroopg92\.github\.io/)"
    r"(?:[^\s<>\"',;]|,(?=-?[0-9]))*+)[>\"',;]*+",
    re.I,
)
# Penpa+ has many mirrors, which all keep the drawing in `p=`, after a mode.
_PENPA = re.compile(r"/penpa[\w-]*+/(?:index\.html)?[?#]|[?#&]m=(?:edit|solve)&(?:amp;)?p=", re.I)
# What shows that a line has a puzzle's address: `?kakuro/`, `?pzprv3/kakuro/` or `/#puzzle=`
SIGN = re.compile(r"[?&](?:pzprv3[.0-9]*/)?kakuro\w*/|(?:/|\.html)#(?:puzzle|play|edit)=")
_SAVED_FILE = re.compile(r"\S*?[?&](pzprv3.*?)[>\"']?$", re.DOTALL)  # `...?pzprv3/kakuro/2/3/...`
# A line of a typed grid has a clue, as `3\` is, or nothing but cells and separators.
_ROW_OF_GRID = re.compile(r"\\[0-9]|[0-9]\\|^[-\s.,:/|#xX0-9]{3,}$")


def is_url(text: str) -> bool:
    """Whether `text` is one address and nothing else."""
    return _URL.fullmatch(text.strip()) is not None or share_link.payload_in(text) is not None


def mentions_url(text: str) -> bool:
    """Whether a line is an address, or has that of a puzzle in it and is no comment."""
    return is_url(text) or (SIGN.search(text) is not None and text.lstrip(' \t,;"')[0] != "#")


def claims(lines: list[Line]) -> bool:
    # A grid may have its source's address beside it, so the URL must be all that there is.
    others = [line.plain for line in lines if line.has_content and not mentions_url(line.plain)]
    if any(map(_ROW_OF_GRID.search, others)):
        return False
    return any(mentions_url(line.plain) for line in lines) or any(map(is_penpa, others))


def read(lines: list[Line]) -> Sheet | Wrapped:
    found = [line for line in lines if mentions_url(line.plain)]
    if not found:
        for line in lines:
            _refuse_penpa(line)
        raise lines[0].error("this is not a puzz.link URL", COPY_AGAIN)
    if len(found) > 1:
        raise found[1].error(
            "a second URL, where one puzzle was expected",
            "Give one URL.",
            command_advice="`verify`, `grade` and `book` take a whole list.",
        )
    line = found[0]
    passed = passed_over([n for n in lines if n.has_content and n != line and not is_header(n)])
    with line.blamed():
        if (payload := share_link.payload_in(line.plain)) is not None:
            return Wrapped(share_link.decoded(payload), line, passed)
        if file := _SAVED_FILE.match(unquote(line.plain.strip())):
            # A player's link holds the site's whole file.
            return Wrapped(re.sub("[_+]", " ", file[1]), line, passed)
        _refuse_penpa(line)
        if not (url := _URL.fullmatch(line.plain.strip())):
            advice = "Put the address alone on it."
            raise InputError("there is more on this line than a URL", advice=advice)
        grid = _decode(*_parts(url[1]))
    return Sheet(grid, [line] * len(grid), remarks=passed)


def is_penpa(text: str) -> bool:
    # Penpa+ also opens a puzz.link address that is appended to its own, and that one we can read.
    return bool(_PENPA.search(text)) and not re.search(r"[?&]kakuro\w*/", unquote(text))


def _refuse_penpa(line: Line) -> None:
    if is_penpa(line.plain):
        raise line.error(
            "this is a Penpa+ link, and those are not read: they hold a drawing, not a puzzle",
            "Give the puzzle's puzz.link address or a screenshot of its grid, or type the grid.",
            command_advice="docs/formats.md shows how.",
        )


def _parts(url: str) -> tuple[int, int, str]:
    """The width, the height and the body of an address."""
    query = unquote(url.partition("#")[0]).partition("?")[2]
    path = next((part for part in query.split("&") if "=" not in part.partition("/")[0]), "")
    kind, *segments = path.split("/", 8)
    if not kind:
        advice = "A puzzle's address looks like https://puzz.link/p?kakuro/3/2/l9-m394h"
        raise InputError("this URL holds no puzzle, and nothing is ever fetched", advice=advice)
    if kind.lower().removesuffix("_edit").removesuffix("_play") != "kakuro":
        raise InputError(
            f"this URL is for another kind of puzzle: '{shorten(kind, 30)}'",
            advice="Give one with ?kakuro/ in it.",
        )
    # Up to two segments of options may come before the size.
    numbers = [re.fullmatch("[0-9]{1,30}", segment) is not None for segment in segments]
    at = numbers.index(True) if True in numbers[:3] else len(segments)
    if numbers[at : at + 2] != [True, True]:
        raise InputError("the URL is cut short: it has no size", advice=COPY_AGAIN)
    width, height = int(segments[at]), int(segments[at + 1])
    check_size(height + 1, width + 1)
    if not width or not height:
        raise InputError("the URL's grid has no cells", advice=COPY_AGAIN)
    return width, height, "/".join(segments[at + 2 :]).rstrip("/")


def _decode(width: int, height: int, body: str) -> list[list[Square]]:
    rest = iter(body)

    def take(place: Cell) -> str:
        char = next(rest, None)
        if char is None:
            raise InputError("the URL is cut short here", cell=place, advice=COPY_AGAIN)
        return char

    def total(char: str, place: Cell) -> int:
        if char != "-" and char not in SUMS:
            raise InputError(f"'{char}' is not a sum", cell=place, advice=COPY_AGAIN)
        return 0 if char == "-" else SUMS.index(char)

    inner: list[Square] = []
    while len(inner) < width * height:
        place = Cell(len(inner) // width + 2, len(inner) % width + 2)
        char = take(place)
        if char in WHITES:
            inner += [0] * (WHITES.index(char) + 1)
        elif char == ".":
            inner.append(BLOCK)
        else:
            inner.append(Black(total(char, place), total(take(place), place)))

    def edge(first: Square, place: Cell) -> int:
        return total(take(place), place) if first == 0 else 0

    grid: list[list[Square]] = [[BLOCK]]
    grid[0] += [Black(down=edge(inner[c], Cell(1, c + 2))) for c in range(width)]
    for r in range(height):
        row = inner[r * width : (r + 1) * width]
        grid.append([Black(across=edge(row[0], Cell(r + 2, 1))), *row])
    if len(inner) > width * height or next(rest, None):
        cause = f"the URL holds more than a grid of {width} columns and {height} rows"
        raise InputError(cause, advice=COPY_AGAIN)
    return grid


def write(puzzle: Puzzle, _exact: bool) -> str:
    def char(total: int) -> str:
        return SUMS[total] if total else "-"

    top, *rows = puzzle.grid
    body = ""
    for square, same in groupby(square for row in rows for square in row[1:]):
        count = len(list(same))
        if isinstance(square, int):
            whole, part = divmod(count, len(WHITES))
            body += WHITES[-1] * whole
            if part:
                body += WHITES[part - 1]
        elif square == BLOCK:
            body += "." * count
        else:
            body += (char(square.down) + char(square.across)) * count
    for black, first in zip(top[1:], rows[0][1:], strict=True):
        if isinstance(black, Black) and first == 0:
            body += char(black.down)
    for black, first, *_ in rows:
        if isinstance(black, Black) and first == 0:
            body += char(black.across)
    # Mail and chat programs drop a last full stop or dash from a link.
    closing = "/" if body[-1] in ".-" else ""
    return f"https://puzz.link/p?kakuro/{puzzle.cols - 1}/{puzzle.rows - 1}/{body}{closing}\n"


FORMAT: Format = Format("puzzlink", read, claims, write, holds=frozenset(), telltales="/=")
