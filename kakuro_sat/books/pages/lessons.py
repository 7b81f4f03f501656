"""Set a lesson in a book, with a picture of each example before and after its step."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable

from reportlab.platypus import Flowable, KeepTogether

from kakuro_sat.books.flowables import Design, Story
from kakuro_sat.books.lessons import Digits, Example, Lesson
from kakuro_sat.core.board import Cell
from kakuro_sat.drawing import scene as scenes
from kakuro_sat.drawing.parts import CLUE_SIZE
from kakuro_sat.drawing.scene import Scene, Stamp

_CELL = 30  # points, at which a pencil mark is about as large as the text beside it
_OPERATOR = re.compile(" ([+\N{MINUS SIGN}=]) ")


def lesson_pages(design: Design, lesson: Lesson) -> Story:
    story = [*design.chapter(lesson.heading), design.paragraph(lesson.opening)]
    for topic in lesson.topics:
        name = design.paragraph(topic.name, design.subheading)
        idea = design.paragraph(topic.idea)
        worked = design.paragraph(_with_sums_unbroken(topic.worked))
        figure = _figure(design, topic.example)
        if design.height_of([name, idea, figure, worked]) <= design.height:
            story.append(KeepTogether([name, idea, figure, worked]))
        else:  # on a small page in large print, at least a picture stays with its sentences
            story += [name, idea, KeepTogether([figure, worked])]
    return story


def _with_sums_unbroken(text: str) -> str:
    """Keep each sum, such as 1 + 2 + 4, on one line, where it is easier to read."""
    return _OPERATOR.sub("\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def _figure(design: Design, example: Example) -> Flowable:
    scene = before_and_after(example, side_by_side=True)
    if scene.cols * design.paper.smallest / CLUE_SIZE > design.width:
        scene = before_and_after(example, side_by_side=False)
    return design.figure([scene], _CELL)


def before_and_after(example: Example, side_by_side: bool) -> Scene:
    """The example twice, with an arrow between."""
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
    stamps = _moved(before, -blank_rows, 0)
    if side_by_side:
        stamps.append(Stamp("arrow right", Cell(rows // 2 + 1, cols + 1)))
        return Scene(rows, 2 * cols + 1, stamps + _moved(after, -blank_rows, cols + 1))
    stamps.append(Stamp("arrow down", Cell(rows + 1, cols // 2 + 1)))
    return Scene(2 * rows + 1, cols, stamps + _moved(after, rows + 1 - blank_rows, 0))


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


def _moved(stamps: Iterable[Stamp], down: int, right: int) -> list[Stamp]:
    return [Stamp(part, Cell(row + down, col + right), text) for part, (row, col), text in stamps]
