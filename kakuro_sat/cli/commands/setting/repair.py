"""The `repair` command."""

from typing import Literal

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
@click.option(
    "--by",
    type=click.Choice(["sums", "givens"]),
    default="sums",
    help="Change clues, or add givens. [default: sums]",
)
@shared.key
@shared.to()
@shared.seed
@shared.as_json
@shared.solving(DEFAULT_TIMEOUT)
def repair(
    puzzle: Puzzle,
    by: Literal["sums", "givens"],
    answer: str | None,
    to: str,
    seed: int,
    output: str | None,
    as_json: bool,
    options: Options,
) -> None:
    """Print a proved-unique puzzle that is close to this one.

    The changes are listed on standard error. A puzzle with no solution first gets its best fix.
    Highlighted sums and digits never change.

    \b
    Example:
      kakuro-sat repair examples/draft.txt --by sums -o mended.txt
    """
    key = shared.read_key(answer, puzzle)
    found = kakuro_sat.repair(puzzle, by, seed=seed, answer=key, **options)
    changes = counted(len(found.changes), "change")
    if found.puzzle.grid == puzzle.grid:
        summary = "there was nothing to mend"
    elif found.least:
        summary = f"{changes}, proved to be the fewest"
    elif key:  # the key dictates the changes, so nobody asks whether fewer would do
        summary = changes
    else:
        summary = f"{changes}, not proved to be the fewest"
    print_repair(found, to, output, as_json, summary)
