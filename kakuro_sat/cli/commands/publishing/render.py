"""The `render` command."""

from __future__ import annotations

import os
from functools import partial
from typing import Any, Unpack

import click

import kakuro_sat
from kakuro_sat.batch.feeds import Files, write_files
from kakuro_sat.batch.site import SitePuzzle, write_site
from kakuro_sat.cli.options import collection, shared
from kakuro_sat.cli.options.book_settings import settings_among, was_typed
from kakuro_sat.cli.options.help import Sectioned
from kakuro_sat.cli.options.pictures import font_option, language_option, style_option
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import EXIT_OF
from kakuro_sat.cli.output.feeds import fill_folder
from kakuro_sat.core.board import without
from kakuro_sat.core.errors import InputError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, blank_clues_text
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import counted
from kakuro_sat.drawing.lengths import Width
from kakuro_sat.i18n.phrases import phrases_for
from kakuro_sat.ownership.seals import PAGE, PICTURE
from kakuro_sat.player.page import playable
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.rendering import PICTURES
from kakuro_sat.solving.context import DEFAULT_TIMEOUT, Options


@click.command(cls=Sectioned)
@shared.output("Write to this file or, for a collection, into this folder.")
@shared.puzzle_files
@click.option("--to", type=click.Choice(PICTURES), help="[default: the ending of -o, or svg]")
@click.option("--width", metavar="LENGTH", help="Fill a column this wide: 85mm, 3in, 600px.")
@collection.answers
@click.option("--answer-width", metavar="LENGTH", help="The width of answers. [default: --width]")
@click.option("--solution", is_flag=True, help="Write in the solution.")
@click.option("--diagnosis", is_flag=True, help="Show the conflict, or the open cells.")
@click.option("--step", type=click.IntRange(min=1), metavar="N", help="Show step N of `explain`.")
@click.option("--hint", is_flag=True, help="Show the step that `hint` gives.")
@shared.position
@style_option("dark")
@language_option
@font_option
@shared.solving(DEFAULT_TIMEOUT)
def render(
    file: str,
    more: tuple[str, ...],
    reading: Reading,
    to: str | None,
    width: str | None,
    answers: bool,
    answer_width: str | None,
    solution: bool,
    diagnosis: bool,
    step: int | None,
    hint: bool,
    answer: str | None,
    style: str,
    language: str,
    font: str | None,
    output: str | None,
    options: Options,
) -> None:
    """Draw the puzzle as SVG, PDF or PNG, or as HTML that plays it.

    Without -o it prints SVG. PDF and PNG need the pdf extra. A folder of HTML pages gets an
    index.html. A .toml settings file gives the language, other phrases and the site's title.

    \b
    Examples:
      kakuro-sat render examples/easy.txt --solution -o easy.svg
      kakuro-sat render examples/easy.txt examples/hard.txt --answers --width 85mm -o feed
    """
    overlays = [chosen for chosen in (solution, diagnosis, step, hint) if chosen]
    if len(overlays) > 1:
        raise click.UsageError("give only one of --solution, --diagnosis, --step and --hint.")
    if answer and not (step or hint):
        raise click.UsageError("--answer goes with --hint or --step.")
    if answer_width and not (answers or solution):
        raise click.UsageError("--answer-width goes with --answers or --solution.")
    for length in filter(None, [width, answer_width]):
        Width.of(length)  # a wrong one is refused before any solving
    answer_width = answer_width or width
    if solution:
        width = answer_width
    sources, settings = settings_among([file, *more])
    if was_typed("language"):
        settings["language"] = language
    wording = {"language": settings.get("language", language), "phrases": settings.get("phrases")}
    phrases = phrases_for(wording["language"], wording["phrases"])
    look: dict[str, Any] = {"style": style, "font": font, **wording}
    sources = sources or settings["puzzles"]
    if not sources:
        raise click.UsageError("the settings file names no puzzles, so give one beside it.")

    def pictures(puzzle: Puzzle, **options: Unpack[Options]) -> Files:
        """Draw one puzzle of a feed. What shows a solution, or goes to press, is proved unique."""
        needs_proof = solution or answers or style == "press" or to == "html"
        rows = collection.answer_of(puzzle, options) if needs_proof else None
        ending = "svg" if to in (None, "html") else to
        draw = partial(kakuro_sat.render, puzzle, ending, **look, **options)
        files = {}
        if to != "html":
            files[f".{ending}"] = PICTURE, draw(width=width, solution=rows if solution else None)
        if answers:
            files[f"-answer.{ending}"] = PICTURE, draw(width=answer_width, solution=rows)
        return files

    def page(puzzle: Puzzle, **options: Unpack[Options]) -> SitePuzzle:
        beside = pictures(puzzle, **options)
        return SitePuzzle(playable(puzzle, style, phrases, options), beside)

    if collection.is_feed(sources, output, answers) and output:
        if diagnosis or step or hint:
            raise click.UsageError("--diagnosis, --step and --hint are for one puzzle.")
        if to == "html":
            if solution or width:
                raise InputError("the HTML page plays the puzzle from its start, at any width")
            write = partial(
                write_site, title=settings.get("title", ""), phrases=phrases, tell=console.note
            )
            fill_folder(page, write, sources, reading, options, output, blank_clues_text)
        fill_folder(pictures, write_files, sources, reading, options, output, blank_clues_text)
    format = to or os.path.splitext(output or "")[1].lower().lstrip(".") or "svg"
    kind = PAGE if format == "html" else PICTURE
    console.check_output(output, kind, sources)
    puzzle = shared.read_puzzle(sources[0], reading)
    if blanks := blank_clues_text(puzzle):
        console.warn([blanks])
    rows, marks = shared.read_position(answer, puzzle)
    needs_verdict = solution or format == "html"
    result = kakuro_sat.verify(puzzle, **options) if needs_verdict else None
    if style == "press" and not overlays and not needs_verdict:
        verdict = kakuro_sat.verify(puzzle, **options).verdict
        if verdict != Verdict.UNIQUE:
            console.warn([f"the verdict is '{verdict}', so the picture has no grade"])
    if solution and result and not result.solution:
        raise VerdictError(f"there is no solution to draw: {result.reason}", result.verdict)
    steps: tuple[kakuro_sat.Step, ...] = ()
    if step:
        found = kakuro_sat.explain(puzzle, rows, marks=marks, **options)
        steps = found.steps
        # The steps go on without the solver's mistakes, so the picture leaves those out too.
        rows = without(rows, found.wrong)
        marks = {cell: digits for cell, digits in marks.items() if cell not in found.lost}
        if step > len(steps):
            raise InputError(f"the explanation has only {counted(len(steps), 'step')}")
    picture = kakuro_sat.render(
        puzzle,
        format,
        solution=result.solution if solution and result else None,
        diagnosis=kakuro_sat.diagnose(puzzle, **options) if diagnosis else None,
        steps=steps[:step],
        hint=kakuro_sat.hint(puzzle, rows, marks=marks, **options) if hint else None,
        answer=rows,
        marks=marks,
        width=width,
        **look,
        **options,
    )
    console.emit(picture, output, kind)
    if result and result.verdict != Verdict.UNIQUE:
        drawn = "the solution that is drawn may not be the only one"
        console.note(f"{result.verdict}: {drawn if solution else 'the page warns its player'}")
        console.finish(EXIT_OF[result.verdict])
