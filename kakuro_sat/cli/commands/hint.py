"""The `hint` command."""

from __future__ import annotations

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import Exit
from kakuro_sat.cli.steps import technique_title
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.drawing.terminal import draw_open
from kakuro_sat.solving.context import PATIENCE, Options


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
            console.wrapped(f"{technique_title(step.technique)}: {found.idea} {found.outlook}"),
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
