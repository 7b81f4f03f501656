"""One puzzle as a picture."""

import math
from collections.abc import Mapping, Sequence
from typing import Unpack

from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import InputError, LimitError, MissingExtraError, VerdictError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.findings import Diagnosis
from kakuro_sat.drawing import scene as scenes
from kakuro_sat.drawing.lengths import Width
from kakuro_sat.drawing.metadata import keywords_for
from kakuro_sat.drawing.parts import CLUE_SIZE, DIGIT_SIZE
from kakuro_sat.drawing.svg import svg
from kakuro_sat.i18n.phrases import Phrases, capitalised, phrases_for
from kakuro_sat.logic.grade import grade
from kakuro_sat.logic.hint import Hint
from kakuro_sat.logic.position import PencilMarks
from kakuro_sat.logic.telling import Step
from kakuro_sat.ownership.seals import sealed
from kakuro_sat.solving.context import Options
from kakuro_sat.system.files import PathName

PICTURES = ("svg", "pdf", "png", "html")
_SMALLEST_TYPE = 4  # in points: a number in smaller type cannot be read in print
_SMALLEST_WHITE_TYPE = 6  # on newsprint, the ink round smaller white type fills it in


def render(
    puzzle: Puzzle,
    format: str = "svg",
    *,
    style: str = "dark",
    solution: Solution | None = None,
    diagnosis: Diagnosis | None = None,
    steps: Sequence[Step] = (),
    font: PathName | None = None,
    hint: Hint | None = None,
    answer: Solution | None = None,
    marks: PencilMarks | None = None,
    width: str | None = None,
    language: str = "en",
    phrases: Mapping[str, object] | None = None,
    **options: Unpack[Options],
) -> bytes:
    """Draw the puzzle, with one of: a solution; a diagnosis, which shows its conflict or open
    cells; the first steps of an explanation, of which the last is shown; or a hint.

    `answer` and `marks` are the position that the steps or the hint start from.
    `width`, such as "85mm", is one for the grid to fill. A solution leaves out its sums where they
    would be too small. The style "press" is black only, and labels a solution, or a unique puzzle
    with its grade. Fixed words are in `language`, and `phrases` replaces any of them.
    The format "html" is a page that plays the puzzle, whose hints are found with `options`.
    """
    if format not in PICTURES:
        raise InputError(f"cannot draw '{format}': choose {listed(PICTURES, 'or')}")
    overlays = [overlay for overlay in (solution, diagnosis, steps, hint) if overlay]
    if len(overlays) > 1:
        raise InputError("a picture shows a solution, a diagnosis, a step or a hint: only one")
    words = phrases_for(language, phrases)
    if format == "html":
        from kakuro_sat.player.page import playable

        if overlays or width:
            raise InputError("the HTML page plays the puzzle from its start, at any width")
        return playable(puzzle, style, words, options).alone()
    column = Width.of(width) if width else None
    numbers, size = "clues", CLUE_SIZE
    if solution:
        scene = scenes.solved(puzzle, solution)
        least_sum = _SMALLEST_WHITE_TYPE if style == "press" else _SMALLEST_TYPE
        if column and column.points / scene.cols * CLUE_SIZE < least_sum:
            scene = scenes.answer_key(puzzle, solution, has_seams=False)
            numbers, size = "digits", DIGIT_SIZE
    elif diagnosis:
        scene = scenes.diagnosed(puzzle, diagnosis, words)
    elif hint:
        scene = scenes.hinted(puzzle, hint, answer, marks or {})
    elif steps:
        scene = scenes.at_step(puzzle, steps, answer, marks or {})
    else:
        scene = scenes.plain(puzzle)
    least_points = scene.cols * _SMALLEST_TYPE / size
    if column and column.points < least_points:
        least = least_points * column.number / column.points  # in the user's own unit
        advice = f"It needs {math.ceil(least * 10) / 10:g}{column.unit}."
        cause = f"at {width}, the {numbers} would be under {_SMALLEST_TYPE} pt"
        raise InputError(cause, advice=advice)
    label = ""
    if style == "press" and solution:
        label = words.say("puzzle.solution")
    elif style == "press" and not overlays:
        label = _grade_label(puzzle, words, options)
    scene = scenes.titled(scene, puzzle, words, label, may_shorten=bool(solution))
    if format == "svg":
        return sealed(svg(scene, style, column).encode(), "picture")
    try:
        from kakuro_sat.drawing.pdf import pdf, png
    except ImportError:
        raise MissingExtraError.of("PDF and PNG output", "pdf") from None
    if format == "pdf":
        return sealed(pdf(scene, style, font, column, keywords_for(words.replaced)), "picture")
    return sealed(png(scene, style, font, column), "picture")


def _grade_label(puzzle: Puzzle, phrases: Phrases, options: Options) -> str:
    """The puzzle's grade, or nothing if it is not proved unique: it can still be drawn."""
    try:
        return capitalised(phrases.level(grade(puzzle, **options).grade))
    except (VerdictError, LimitError):
        return ""
