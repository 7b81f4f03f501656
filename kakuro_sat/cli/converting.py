"""convert."""

from __future__ import annotations

from dataclasses import replace

import click

import kakuro_sat
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.core.puzzle import Puzzle


@click.command()
@shared.output()
@shared.puzzle_file
@shared.to()
@click.option("--untitled", is_flag=True, help="Leave out the title and the author.")
@click.option("--mirror", is_flag=True, help="Exchange left and right.")
@click.option("--flip", is_flag=True, help="Exchange top and bottom.")
@click.option("--transpose", is_flag=True, help="Exchange rows and columns.")
@click.option("--complement", is_flag=True, help="Replace each digit d by N+1-d.")
def convert(puzzle: Puzzle, to: str, untitled: bool, output: str | None, **changes: bool) -> None:
    """Write a puzzle in another format, or turned about.

    It refuses to drop what that format cannot hold. The four changes keep the number of solutions.

    \b
    Example:
      kakuro-sat convert examples/easy.txt --to puzzlink
    """
    puzzle = kakuro_sat.transform(puzzle, **changes)
    if untitled:
        puzzle = replace(puzzle, title="", author="")
    console.emit(kakuro_sat.dumps(puzzle, to), output)
