"""The `check` command."""

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import counted
from kakuro_sat.drawing.terminal import draw


@click.command()
@shared.puzzle_file
@click.argument("answer", type=shared.PATH)
@shared.as_json
def check(puzzle: Puzzle, answer: str, as_json: bool) -> None:
    """Check a full or partial answer against the rules.

    ANSWER is the grid with digits written in, in any format, with or without its clues.

    \b
    Example:
      kakuro-sat solve examples/easy.txt | kakuro-sat check examples/easy.txt -
    """
    rows, _marks = shared.read_position(answer, puzzle)
    found = kakuro_sat.check(puzzle, rows or ())
    if as_json:
        console.emit_json(reports.check(found))
    elif found.faults:
        if console.on_terminal() and found.faults[0].kind != "layout":
            marked = {(cell, "cell") for fault in found.faults for cell in fault.cells}
            console.say(draw(puzzle, console.look(), rows, marked))
        console.say(*(fault.text for fault in found.faults))
    elif found.empty:
        console.say(f"No rule is broken so far, with {counted(found.empty, 'cell')} still empty.")
    else:
        console.say("Correct: the answer is complete and keeps every rule.")
    console.finish(Exit.FAULT if found.faults else Exit.DONE)
