"""The `tighten` command."""

import click

import kakuro_sat
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import ForOnePuzzle
from kakuro_sat.cli.output.verdicts import print_repair
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import counted
from kakuro_sat.solving.context import DEFAULT_TIMEOUT, Options


@click.command(cls=ForOnePuzzle)
@shared.output()
@shared.puzzle_file
@shared.to()
@shared.seed
@shared.as_json
@shared.solving(DEFAULT_TIMEOUT)
def tighten(
    puzzle: Puzzle, to: str, seed: int, output: str | None, as_json: bool, options: Options
) -> None:
    """Blank the clues that uniqueness does not need.

    \b
    Example:
      kakuro-sat tighten examples/easy.txt --seed 1
    """
    found = kakuro_sat.tighten(puzzle, seed=seed, **options)
    print_repair(found, to, output, as_json, f"{counted(len(found.changes), 'clue')} blanked")
