"""The `count` command."""

from __future__ import annotations

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import Exit
from kakuro_sat.cli.verdicts import (
    solution_text,
)
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import counted
from kakuro_sat.solving.context import Options
from kakuro_sat.solving.count import why_stopped


@click.command()
@shared.puzzle_file
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop at N. Without it, 10,000 are sought in each separate area, and these multiply.",
)
@click.option("--list", "listing", is_flag=True, help="Print the solutions too.")
@shared.as_json
@shared.solving()
def count(
    puzzle: Puzzle, limit: int | None, listing: bool, as_json: bool, options: Options
) -> None:
    """Count the solutions, and say whether the figure is exact.

    \b
    Example:
      kakuro-sat count examples/draft.txt --limit 1000
    """
    found = kakuro_sat.count(puzzle, limit, listing=listing, **options)
    if as_json:
        console.emit_json(reports.count(found, listing))
    else:
        for solution in found.solutions:
            console.say(solution_text(puzzle, solution, None, None))
        figure = f"{found.count} solution{'' if found.count == 1 else 's'}"
        why = why_stopped(found)
        console.say(f"exactly {figure}" if found.exact else f"at least {figure}: {why}")
        if listing and len(found.solutions) < found.count:
            console.note(f"{counted(len(found.solutions), 'solution')} listed; --limit lists more")
    console.finish(Exit.UNKNOWN if found.reason else Exit.DONE)
