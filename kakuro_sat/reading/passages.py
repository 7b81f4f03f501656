"""Cut a text into its puzzles, which may stand in code blocks or one below the other."""

from itertools import pairwise
from typing import Any, NamedTuple

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.remarks import Doubt, Remark
from kakuro_sat.core.words import counted, listed
from kakuro_sat.formats import format_of
from kakuro_sat.formats.rows.fields import is_like_cells
from kakuro_sat.formats.shared.headers import SAY_DIGITS, is_header, read_digits
from kakuro_sat.formats.shared.slips import DIGIT_RANGE
from kakuro_sat.formats.shared.text import Line, lines_of, passed_over

_FENCES = ("```", "~~~")  # around a code block in Markdown


class Passage(NamedTuple):
    """The lines of one puzzle. `sheet` is its name in a workbook, or its place in a picture."""

    lines: list[Line]
    sheet: str = ""
    # From a picture, the `ScannedPuzzle` that `loading/` attaches. Only higher layers read it.
    scanned: Any = None
    remarks: tuple[Remark, ...] = ()
    refusal: InputError | None = None  # why a workbook's sheet has no lines

    @property
    def start(self) -> int:
        return self.lines[0].number if self.lines else 0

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


def in_text(text: str, format: str | None = None) -> list[Passage]:
    """The puzzles of a text. There is at least one."""
    found = []
    for lines, remarks in _code_blocks(lines_of(text)):
        starts = format_of(lines, format).starts
        cuts = [0, *(starts(lines) if starts else ()), len(lines)]
        found += [Passage(lines[start:end], remarks=remarks) for start, end in pairwise(cuts)]
    if len(found) > 1 and (digits := read_digits(found[0].lines)) not in (None, MAX_DIGITS):
        # A digit range at the top of a file holds for the first puzzle only, so doubt the rest.
        for at, one in enumerate(found):
            if not read_digits(one.lines):
                text = f"the first puzzle has {digits} digits, but the one at {one.place} has 9"
                doubt = Doubt(None, text, SAY_DIGITS, topic=DIGIT_RANGE)
                found[at] = one._replace(remarks=(*one.remarks, doubt))
    return found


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
