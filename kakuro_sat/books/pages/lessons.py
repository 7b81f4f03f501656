"""Set a lesson in a book, with a picture of each example before and after its step."""

import re
from collections.abc import Container

from reportlab.platypus import KeepTogether

from kakuro_sat.books.flowables import Design, Story
from kakuro_sat.books.lessons import EXAMPLES, Digits, Example, examples_for
from kakuro_sat.books.manuscript import Manuscript
from kakuro_sat.core.board import Cell
from kakuro_sat.core.levels import Level
from kakuro_sat.drawing import scene as scenes
from kakuro_sat.drawing.scene import Scene, Stamp

_OPERATOR = re.compile(" ([+\N{MINUS SIGN}=]) ")


def lesson_pages(design: Design, book: Manuscript, level: Level | None) -> Story:
    """The lesson that opens a level, if it has one. With no level, one for the whole book."""
    if not book.lessons:
        return []
    say = design.phrases.say
    if level is None:
        (examples,) = examples_for(book.levels[-1:]).values()
        heading = say("lessons.heading_for_all")
    else:
        examples = examples_for(level for level, _ in book.sections).get(level, [])
        heading = say("lessons.heading", level=design.phrases.level(level))
    if not examples:
        return []
    # The first lesson says how to read the pictures, whichever level it opens.
    opening = say("lessons.first" if examples[0] is EXAMPLES[0] else "lessons.further")
    story = [*design.chapter(heading), design.paragraph(opening)]
    for example in examples:
        story += _topic(design, example, book.digits)
    return story


def _topic(design: Design, example: Example, digits: int) -> Story:
    """One technique: its name, its idea, its picture, and what happens in that picture."""
    say, table = design.phrases.say, f"lessons.{example.name}"
    name = design.paragraph(say(f"{table}.name"), design.subheading)
    idea = design.paragraph(say(f"{table}.idea"))
    text = say(f"{table}.example")
    if example.digits > digits:
        text = f"{say('lessons.more_digits', digits=example.digits)} {text}"
    # A sum such as 1 + 2 + 4 is hard to read across the end of a line.
    text = _OPERATOR.sub("\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)
    worked = [*design.before_and_after(*pictures_of(example)), design.paragraph(text)]
    if design.height_of([name, idea, *worked]) <= design.height:
        return [KeepTogether([name, idea, *worked])]
    # On a small page in large print, at least a picture stays with its sentences.
    return [name, idea, KeepTogether(worked)]


def pictures_of(example: Example) -> list[Scene]:
    """The example before its step, and after it."""
    piece = _piece(example)
    before, after = list(piece), list(piece)
    for letter, cell in example.cells.items():
        marks = example.marks.get(letter, ())
        left = example.result.get(letter, marks)
        before += _marks(cell, marks, assumed=example.assumed.get(letter))
        if len(left) == 1:
            after.append(Stamp("found digit", cell, str(left[0])))
        else:
            after += _marks(cell, marks or left, struck=set(marks) - set(left))
    # A single run has only blocks above it, and those are not drawn.
    blank_rows = min(stamp.cell.row for stamp in piece) - 1
    rows, cols = example.puzzle.rows - blank_rows, example.puzzle.cols
    return [Scene(rows, cols, scenes.moved(stamps, -blank_rows, 0)) for stamps in (before, after)]


def _piece(example: Example) -> list[Stamp]:
    """The cells, clues and letters. Without its blocks, it looks like part of something larger."""
    whole = scenes.plain(example.puzzle).stamps
    blocks = {stamp.cell for stamp in whole if stamp.part == "block"}
    stamps = []
    for stamp in whole:
        if stamp.part == "given":  # here it is a digit that the solver has written
            stamps.append(stamp._replace(part="answer"))
        elif stamp.cell not in blocks:
            stamps.append(stamp)
    return stamps + [Stamp("letter", cell, letter) for letter, cell in example.cells.items()]


def _marks(
    cell: Cell, marks: Digits, struck: Container[int] = (), assumed: int | None = None
) -> list[Stamp]:
    stamps = []
    for place, digit in enumerate(marks, 1):
        if digit in struck:
            kind = "struck mark"
        elif digit == assumed:
            kind = "assumed mark"
        else:
            kind = "mark"
        stamps.append(Stamp(f"{kind} {place} of {len(marks)}", cell, str(digit)))
    return stamps
