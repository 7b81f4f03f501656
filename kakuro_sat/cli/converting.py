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
def convert(puzzle: Puzzle, to: str, untitled: bool, output: str | None) -> None:
    """Write a puzzle in another format.

    It refuses to drop what that format cannot hold.

    \b
    Example:
      kakuro-sat convert examples/easy.txt --to puzzlink
    """
    if untitled:
        puzzle = replace(puzzle, title="", author="")
    console.emit(kakuro_sat.dumps(puzzle, to), output)
