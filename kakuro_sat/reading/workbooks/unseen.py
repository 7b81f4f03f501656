"""Where a sheet holds something other than what its user sees.

Setters hide an answer in white ink or under a number format, and strike out a given that they no
longer want. The puzzle is the one that is seen, so such a digit is left out, with a note. Whatever
else is out of sight, or may be, is read and is a doubt.
"""

import re
from collections import defaultdict

from kakuro_sat.core.puzzle import BLOCK, Black
from kakuro_sat.core.remarks import Doubt, Note
from kakuro_sat.core.words import listed
from kakuro_sat.formats.rows.cells import WORD, square_of
from kakuro_sat.formats.shared.slips import GIVENS
from kakuro_sat.reading.workbooks.looks import (
    COLOURED_OUT,
    PAPER,
    Area,
    Finding,
    Look,
    Place,
    column_name,
)
from kakuro_sat.reading.workbooks.shading import Shading

_DIGIT = re.compile("[1-9]")
# What else decides the puzzle, besides the usual clues: one of upc, and the digit range.
_OTHER_RULE = re.compile(r"(?:[CF][0-9]+)+|#? ?digits\b.*", re.IGNORECASE)


def hidden_digits(values: dict[Place, str], look: Look) -> list[Place]:
    """The cells with a digit that cannot be seen, however it is shown."""
    return [p for p, why in look.unseen.items() if all(why) and _DIGIT.fullmatch(values.get(p, ""))]


def findings_on_ink(values: dict[Place, str], look: Look) -> list[Finding]:
    """Find the values that are out of sight, or may be."""
    clues = [place for place, value in values.items() if _is_clue(value)]
    # A program that shades its clues black may leave their ink black too. If no clue can be seen,
    # then nobody is looking at another puzzle.
    is_unread = all(look.unseen.get(place) == {COLOURED_OUT} for place in clues)
    doubted = [] if is_unread else clues
    unsure = []
    for place, reasons in look.unseen.items():
        value = values.get(place, "")
        if _DIGIT.fullmatch(value) and not all(reasons):
            unsure.append(place)
        elif square_of(value) == BLOCK and all(reasons) and look.fill(place) == PAPER:
            doubted.append(place)  # it looks like a white cell

    found = []
    for reason, cells in _by_reason(hidden_digits(values, look), look).items():
        found.append(Finding(Note, cells, "the digit in {} " + reason + ", and is left out"))
    for reason, cells in _by_reason(unsure, look).items():
        text = "the digit in {} is read as a given, but under some condition it " + reason
        advice = "Delete the digit, or remove the formatting that could hide it."
        found.append(Finding(Doubt, cells, text, advice, GIVENS))
    for reason, cells in _by_reason(doubted, look).items():
        text = "the text in {} is read, though some or all of it " + reason
        found.append(Finding(Doubt, cells, text, "Make it plain to see, or delete it."))
    return found


def _is_clue(value: str) -> bool:
    square = square_of(value)
    return (isinstance(square, Black) and square != BLOCK) or bool(_OTHER_RULE.fullmatch(value))


def _by_reason(places: list[Place], look: Look) -> dict[str, list[Place]]:
    """Those of these cells that are out of sight, by the reason."""
    cells = defaultdict(list)
    for place in sorted(places):
        if place in look.unseen:
            cells[max(look.unseen[place])].append(place)
    return cells


def doubts_of_layout(values: dict[Place, str], look: Look, shading: Shading) -> list[Finding]:
    """The ways in which a sheet may show other blocks, rows or columns than those that are read."""
    doubts = []
    blanks = shading.blanks
    if not look.has_styles:
        advice = "Save it again as .xlsx or .ods, from a spreadsheet."
        unread = ", which cannot be read from this file"
        if blanks:
            text = "{} could be shaded or hold an error" + unread
            doubts.append(Finding(Doubt, blanks, text, advice))
        if digits := [place for place, value in values.items() if _DIGIT.fullmatch(value)]:
            text = "the digit in {} could be hidden or struck out" + unread
            doubts.append(Finding(Doubt, digits, text, advice, GIVENS))
    if ruled := [place for place in blanks if any(area.holds(place) for area in look.conditional)]:
        text = "conditional formatting may shade {}, and is not read"
        advice = "Type X in each block, and . in each white cell."
        doubts.append(Finding(Doubt, ruled, text, advice))

    cells = [place for place, value in values.items() if not WORD.search(value)] + shading.blocks
    if cells:
        rows, columns = Area.around(cells)
        hidden = [f"row {row + 1}" for row in rows if row in look.hidden_rows]
        hidden += [f"column {column_name(c)}" for c in columns if c in look.hidden_columns]
        if hidden:
            text = f"what is hidden is read with the rest: {listed(hidden, most=4)}"
            advice = "Show it if it is part of the puzzle, or else delete it."
            doubts.append(Finding(Doubt, [], text, advice))
    return doubts
