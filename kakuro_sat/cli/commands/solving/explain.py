"""The `explain` command."""

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import ForOnePuzzle
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.core.board import Cell, Solution, without
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import technique_title
from kakuro_sat.drawing.terminal import draw, draw_open
from kakuro_sat.solving.context import DEFAULT_TIMEOUT, Options

_KEY = """\
r2c3 is row 2, column 3. A run is named by the black cell that holds its clue.
A digit written in a run is ruled out for that run's other cells without a step.
{1,3} is a set of digits in any order."""


def _reached(puzzle: Puzzle, answer: Solution | None, found: kakuro_sat.Explanation) -> Solution:
    """The solver's digits, with those that the steps placed."""
    placed = {cell: digit for step in found.steps for cell, digit in step.placed.items()}
    rows = answer or [[0] * puzzle.cols] * puzzle.rows
    return tuple(
        tuple(placed.get(Cell(r, c), digit) for c, digit in enumerate(row, 1))
        for r, row in enumerate(rows, 1)
    )


@click.command(cls=ForOnePuzzle)
@shared.puzzle_file
@shared.position
@click.option("--next", "next_only", is_flag=True, help="Only the steps up to the next digit.")
@shared.as_json
@shared.solving(DEFAULT_TIMEOUT)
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
        _print_steps(puzzle, rows, found, next_only)
    if found.reason:
        console.finish(Exit.MULTIPLE if found.verdict == Verdict.MULTIPLE else Exit.UNKNOWN)


def _print_steps(
    puzzle: Puzzle, rows: Solution | None, found: kakuro_sat.Explanation, next_only: bool
) -> None:
    for cell, digit in found.wrong.items():
        console.say(f"{cell} is not {digit}: erase it. The steps go on without it.")
    for cell in found.lost:
        console.say(f"The marks in {cell} have lost the right digit. The steps ignore them.")
    if not next_only:
        console.say(draw(puzzle, console.look(), without(rows, found.wrong)), "", _KEY, "")
    width = len(str(len(found.steps)))
    for number, step in enumerate(found.steps, 1):
        label = f"{number:>{width}}. "
        text = f"{technique_title(step.technique)}: {step.text}"
        console.say(console.wrapped(text, label, " " * len(label)))
    if found.reason:
        console.say(f"Not finished: {found.reason}. The candidates in brackets are left.")
        narrowed = {cell: left for cell, left in found.open.items() if len(left) < puzzle.digits}
        console.say(draw_open(puzzle, console.look(), narrowed, _reached(puzzle, rows, found)))
    elif not found.steps:
        console.say("Every cell is filled already.")
