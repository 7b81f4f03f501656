"""Cut what a file holds into its puzzles: a workbook's sheets, code blocks, grids in a row."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.remarks import Doubt, Note, Remark
from kakuro_sat.core.words import counted, listed
from kakuro_sat.formats import format_of, puzzlink
from kakuro_sat.formats.rows.cells import WORD
from kakuro_sat.formats.rows.fields import is_like_cells
from kakuro_sat.formats.shared.headers import SAY_DIGITS, is_header, read_digits
from kakuro_sat.formats.shared.slips import DIGIT_RANGE
from kakuro_sat.formats.shared.text import Line, lines_of, passed_over
from kakuro_sat.reading.backup import refuse_backup

_FENCES = ("```", "~~~")  # around a code block in Markdown
# A list of names and values is half words, and a log of dates and numbers somewhat less.
_SHARE_OF_WORDS = 1 / 3

if TYPE_CHECKING:
    from kakuro_sat.reading.workbooks import Worksheet

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip (.xlsx, .ods), and an .xls


class Passage(NamedTuple):
    """The lines of one puzzle. `sheet` is its name in a workbook, or its place in a picture."""

    lines: list[Line] | InputError
    sheet: str = ""
    # From a picture, the `ScannedPuzzle` that `loading/` attaches. Only higher layers read it.
    scanned: Any = None
    remarks: tuple[Remark, ...] = ()

    @property
    def start(self) -> int:
        return 0 if isinstance(self.lines, InputError) else self.lines[0].number

    @property
    def place(self) -> str:
        if self.scanned:
            return self.sheet
        return f"sheet '{self.sheet}'" if self.sheet else f"line {self.start}"


def the_only(found: list[Passage]) -> Passage:
    """The passage of a file that must hold just one puzzle."""
    if len(found) > 1:
        places = [one.place for one in found]
        raise InputError(
            f"there are {counted(len(found), 'puzzle')} here, from {listed(places, most=4)}",
            advice="Give one puzzle.",
            command_advice=(
                "`verify`, `grade` and `book` take the whole file, "
                "and `convert FILE -o FOLDER/` splits it."
            ),
        )
    return found[0]


def in_workbook(data: bytes, format: str | None) -> list[Passage]:
    """The puzzles of the sheets that are shown and hold a grid. There is at least one."""
    from kakuro_sat.reading.workbooks import sheets_of  # here, to keep start-up quick

    sheets = sheets_of(data)
    grids = [sheet for sheet in sheets if not sheet.hidden and not _is_notes(sheet, format)]
    # Beside a puzzle, a sheet that has nothing but shading is a blank form.
    grids = [sheet for sheet in grids if sheet.values or sheet.refusal] or grids
    passed = [
        Note(
            None,
            f"passed over the sheet '{sheet.name}', which "
            + ("is hidden" if sheet.hidden else "holds no grid"),
        )
        for sheet in sheets
        if sheet not in grids
    ]
    if not grids:
        advice = "Hidden sheets are not read." if any(sheet.hidden for sheet in sheets) else ""
        raise InputError("no sheet of this workbook holds a grid", advice=advice)
    found = []
    for sheet in grids:
        if sheet.refusal:
            found.append(Passage(sheet.refusal, sheet=sheet.name))
            continue
        for part in in_text(sheet.text, format):
            remarks = (*passed, *sheet.remarks, *part.remarks)
            found.append(part._replace(sheet=sheet.name, remarks=remarks))
            passed = []  # only the first puzzle tells of the sheets that were passed over
    return found


def _is_notes(sheet: Worksheet, format: str | None) -> bool:
    """Whether a sheet is words. A mistyped grid is not, for it must get its error."""
    fields = sheet.values
    words = [field for field in fields if WORD.search(field)]
    if not fields or (sheet.refusal and not words):
        return False
    if "kakuro/" in sheet.text or puzzlink.is_penpa(sheet.text):
        return False
    is_one_column = not any("," in line.strip(",") for line in sheet.text.splitlines())
    has_backslash = any("\\" in field for field in fields)
    if is_one_column and not has_backslash:
        return True
    clues = [field for field in fields if "\\" in field and not WORD.search(field)]
    if len(clues) > 1 or len(words) < _SHARE_OF_WORDS * len(fields):
        return False
    try:
        lines = lines_of(sheet.text)
        format_of(lines, format).read(lines)
    except InputError:
        return True
    return False


def in_text(text: str, format: str | None = None) -> list[Passage]:
    """The puzzles of a text. There is at least one."""
    refuse_backup(text)
    found = []
    for lines, remarks in _code_blocks(lines_of(text)):
        starts = format_of(lines, format).starts
        cuts = [0, *(starts(lines) if starts else ()), len(lines)]
        found += [Passage(lines[start:end], remarks=remarks) for start, end in pairwise(cuts)]
    if len(found) > 1:
        return _with_digits_compared(found)
    return found


def _with_digits_compared(found: list[Passage]) -> list[Passage]:
    """A digit range at the top of a file holds for the first puzzle only, so doubt the rest."""
    top = found[0].lines
    digits = read_digits(top) if isinstance(top, list) else None
    if digits in (None, MAX_DIGITS):
        return found
    compared = []
    for one in found:
        if isinstance(one.lines, list) and not read_digits(one.lines):
            text = f"the first puzzle has {digits} digits, but the one at line {one.start} has 9"
            doubt = Doubt(None, text, SAY_DIGITS, topic=DIGIT_RANGE)
            compared.append(one._replace(remarks=(*one.remarks, doubt)))
        else:
            compared.append(one)
    return compared


def _code_blocks(lines: list[Line]) -> list[tuple[list[Line], tuple[Remark, ...]]]:
    """What stands between Markdown fences, with the header lines above it, or else all."""
    fences = [at for at, line in enumerate(lines) if line.plain.lstrip().startswith(_FENCES)]
    if len(fences) % 2 == 1 and len(lines) > 1:
        unclosed = fences[-1]
        return _code_blocks(lines[:unclosed] + lines[unclosed + 1 :])
    blocks = []
    above = 0
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        outside = lines[above:start]
        if end == fences[-1]:
            outside += lines[end + 1 :]
        passed = [line for line in outside if line.has_content and not is_header(line)]
        if inside := lines[start + 1 : end]:
            remarks = passed_over(passed, list(filter(is_like_cells, passed)))
            blocks.append(([*filter(is_header, outside), *inside], tuple(remarks)))
        above = end + 1
    return blocks or [(lines, ())]
