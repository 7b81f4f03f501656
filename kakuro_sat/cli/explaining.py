"""explain, hint and grade."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import Exit
from kakuro_sat.cli.tally import Tally
from kakuro_sat.core.board import Cell, Solution, without
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.drawing.terminal import draw, draw_open
from kakuro_sat.formats.reading import Reading
from kakuro_sat.solving.context import PATIENCE, Options

if TYPE_CHECKING:
    from kakuro_sat import Explanation, Grade


_KEY = """\
r2c3 is row 2, column 3. A run is named by the black cell that holds its clue.
A digit written in a run is ruled out for that run's other cells without a step."""


def _titled(technique: str) -> str:
    return technique.replace("-", " ").capitalize()


def _reached(puzzle: Puzzle, answer: Solution | None, found: Explanation) -> Solution:
    placed = {cell: digit for step in found.steps for cell, digit in step.placed.items()}
    rows = answer or [[0] * puzzle.cols] * puzzle.rows
    return tuple(
        tuple(placed.get(Cell(r, c), digit) for c, digit in enumerate(row, 1))
        for r, row in enumerate(rows, 1)
    )


@click.command()
@shared.puzzle_file
@shared.position
@click.option("--next", "next_only", is_flag=True, help="Only the steps up to the next digit.")
@shared.as_json
@shared.solving(PATIENCE)
def explain(
    puzzle: Puzzle, answer: str | None, next_only: bool, as_json: bool, options: Options
) -> None:
    """Solve the puzzle in steps that a person can follow.

    \b
    Example:
      kakuro-sat explain examples/beginner.txt --next
    """
    rows, marks = shared.read_position(answer, puzzle)
    found = kakuro_sat.explain(puzzle, rows, next_only=next_only, marks=marks, **options)
    if as_json:
        console.emit_json(reports.explanation(found))
    else:
        for cell, digit in found.wrong.items():
            console.say(f"{cell} is not {digit}: erase it. The steps go on without it.")
        for cell in found.lost:
            console.say(f"The marks in {cell} have lost the right digit. The steps ignore them.")
        if not next_only:
            console.say(draw(puzzle, console.look(), without(rows, found.wrong)), "", _KEY, "")
        width = len(str(len(found.steps)))
        for number, step in enumerate(found.steps, 1):
            text = f"{_titled(step.technique)}: {step.text}"
            console.say(console.wrapped(text, f"{number:>{width}}. ", " " * (width + 2)))
        if found.reason:
            console.say(f"Not finished: {found.reason}. The candidates in brackets are left.")
            console.say(
                draw_open(puzzle, console.look(), found.open, _reached(puzzle, rows, found))
            )
        elif not found.steps:
            console.say("Every cell is filled already.")
    if found.reason:
        console.finish(Exit.MULTIPLE if found.verdict == Verdict.MULTIPLE else Exit.UNKNOWN)


@click.command()
@shared.puzzle_file
@shared.position
@click.option(
    "--stage",
    type=click.IntRange(1, 3),
    metavar="N",
    help="Stop at 1, where to look; 2, the technique; or 3, the step.",
)
@shared.as_json
@shared.solving(PATIENCE)
def hint(
    puzzle: Puzzle, answer: str | None, stage: int | None, as_json: bool, options: Options
) -> None:
    """Give one step from where you are, a stage at a time.

    A wrong digit, or marks that have lost the right one, come first. On a terminal it waits for
    a key between stages.

    \b
    Example:
      kakuro-sat hint examples/hard.txt --stage 2
    """
    rows, marks = shared.read_position(answer, puzzle)
    found = kakuro_sat.hint(puzzle, rows, marks=marks, **options)
    stages = [console.wrapped(found.look)]
    if step := found.step:
        shown = found.candidates or {c: tuple(marks[c]) for c in found.lost if c in step.cells}
        grid = draw_open(puzzle, console.look(), shown, rows, around=step.cells)
        stages += [
            console.wrapped(f"{_titled(step.technique)}: {found.idea} {found.outlook}"),
            f"\n{grid}\n\n{console.wrapped(step.text)}",
        ]
    if as_json:
        console.emit_json(reports.hint(found))
    for at, text in enumerate(() if as_json else stages[:stage]):
        if at and not stage and answer != "-":
            click.pause("(Press a key for more, or Ctrl-C to stop here.)")
        console.say(text)
    if not step and not found.solved:
        console.finish(Exit.MULTIPLE if found.verdict == Verdict.MULTIPLE else Exit.UNKNOWN)


@click.command()
@shared.collection
@shared.workers
@shared.as_json
@shared.solving()
def grade(
    sources: tuple[str, ...],
    reading: Reading,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    options: Options,
) -> None:
    """Grade each puzzle, from beginner to expert.

    The score runs from 1 to 5.99, and its whole part is the level. A puzzle that is not unique
    gets its verdict instead.

    \b
    Example:
      kakuro-sat grade examples/easy.txt examples/hard.txt
    """
    tally: Tally[Grade] = Tally(as_json, ["grade", "score", "effort"])
    for source, found in tally.results(
        kakuro_sat.grade, sources, reading, options, jobs, scheduler
    ):
        hardest = list(found.techniques)[-1:] if found.finished else ["beyond the techniques"]
        detail = ", ".join([f"score {found.score:.2f}", f"effort {found.effort:g}", *hardest])
        tally.report(reports.grade(found, source), found.grade, Exit.DONE, f"({detail})")
    tally.summarize(kakuro_sat.Level)
    console.finish(tally.code)
