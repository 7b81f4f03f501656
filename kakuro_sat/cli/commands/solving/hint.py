"""The `hint` command."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import ForOnePuzzle
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import technique_title
from kakuro_sat.drawing.terminal import draw_open
from kakuro_sat.solving.context import DEFAULT_TIMEOUT, Options

if TYPE_CHECKING:
    from kakuro_sat import Hint, Step
    from kakuro_sat.core.board import Solution
    from kakuro_sat.logic.position import PencilMarks


@click.command(cls=ForOnePuzzle)
@shared.puzzle_file
@shared.position
@click.option(
    "--stage",
    type=click.IntRange(1, 3),
    metavar="N",
    help="Stop at 1, where to look; 2, the technique; or 3, the step.",
)
@shared.as_json
@shared.solving(DEFAULT_TIMEOUT)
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
    if as_json:
        console.emit_json(reports.hint(found))
    else:
        # The key would be read from standard input, so there is no pause if the answer was.
        pauses = stage is None and answer != "-"
        first, *later = _stages(puzzle, found, rows, marks)[:stage]
        console.say(first)
        for text in later:
            if pauses:
                click.pause("(Press a key for more, or Ctrl-C to stop here.)")
            console.say(text)
    if not found.step and not found.solved:
        console.finish(Exit.MULTIPLE if found.verdict == Verdict.MULTIPLE else Exit.UNKNOWN)


def _stages(puzzle: Puzzle, found: Hint, rows: Solution | None, marks: PencilMarks) -> list[str]:
    """Where to look and, if there is a step, its technique and then the step itself."""
    where = console.wrapped(found.look)
    step = found.step
    if not step:
        return [where]
    technique = console.wrapped(f"{technique_title(step.technique)}: {found.idea} {found.outlook}")
    # The grid is the solver's own: a cell shows marks only if the answer gave it some.
    shown = {
        cell: digits
        for cell, digits in found.candidates.items()
        if marks.get(cell) and len(digits) < puzzle.digits
    }
    shown |= {cell: tuple(marks[cell]) for cell in found.lost if cell in step.cells}
    grid = draw_open(puzzle, console.look(), shown, rows, around=step.cells)
    told = f"\n{grid}\n\n{console.wrapped(step.text)}"
    if marking := _marks_to_write(found.candidates, step):
        told += "\n" + console.wrapped(f"In your answer, pencil what is left: {marking}.")
    return [where, technique, told]


def _marks_to_write(candidates: PencilMarks, step: Step) -> str:
    """Word the marks left in each cell that the step narrows, as '[59] in r4c4'."""
    parts = []
    for cell, digits in candidates.items():
        if cell in step.removed:
            left = "".join(str(digit) for digit in digits if digit not in step.removed[cell])
            parts.append(f"[{left}] in {cell}")
    return ", ".join(parts)
