"""complete, repair and tighten: from a draft to a unique puzzle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import counted
from kakuro_sat.solving.context import PATIENCE, Options

if TYPE_CHECKING:
    from kakuro_sat import Repair


def _deliver(found: Repair, to: str, output: str | None, as_json: bool, summary: str) -> None:
    text = kakuro_sat.dumps(found.puzzle, to)
    if as_json:
        console.emit_json(reports.repair(found, text), output)
        return
    console.emit(text, output)
    console.note(*found.notes, *map(str, found.changes), f"unique: {summary}")
    if not found.complete:
        console.note("Time ran out, so this is the best found so far. --timeout gives it longer.")


@click.command()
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
@shared.solving(PATIENCE)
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

    \b
    Example:
      kakuro-sat repair examples/draft.txt --by sums -o mended.txt
    """
    key = shared.read_answer(answer, puzzle) if answer else None
    found = kakuro_sat.repair(puzzle, by, seed=seed, answer=key, **options)
    proved = "proved to be the fewest" if found.least else "not proved to be the fewest"
    summary = counted(len(found.changes), "change") + f", {proved}" * (found.least or not key)
    unchanged = found.puzzle.grid == puzzle.grid
    _deliver(found, to, output, as_json, "there was nothing to mend" if unchanged else summary)


@click.command()
@shared.output()
@shared.puzzle_file
@shared.to()
@shared.seed
@shared.as_json
@shared.solving(PATIENCE)
def tighten(
    puzzle: Puzzle, to: str, seed: int, output: str | None, as_json: bool, options: Options
) -> None:
    """Blank the clues that uniqueness does not need.

    \b
    Example:
      kakuro-sat tighten examples/easy.txt --seed 1
    """
    found = kakuro_sat.tighten(puzzle, seed=seed, **options)
    _deliver(found, to, output, as_json, f"{counted(len(found.changes), 'clue')} blanked")


@click.command()
@shared.output()
@shared.puzzle_file
@shared.grade
@click.option("--givens", is_flag=True, help="Print the typed digits, as givens.")
@shared.to()
@shared.seed
@shared.as_json
@shared.solving(PATIENCE)
def complete(
    puzzle: Puzzle,
    grade: str | None,
    givens: bool,
    to: str,
    seed: int,
    output: str | None,
    as_json: bool,
    options: Options,
) -> None:
    """Finish a puzzle from its blocks, some sums and some digits.

    The blocks and sums stay, and the digits are in the solution. Another --seed gives another one.

    \b
    Example:
      kakuro-sat complete examples/begun.txt --grade easy
    """
    made = kakuro_sat.complete(puzzle, grade=grade, givens=givens, seed=seed, **options)
    text = kakuro_sat.dumps(made, to)
    if as_json:
        solution = kakuro_sat.verify(made).solution
        console.emit_json({"grid": text, "solution": solution, "seed": seed}, output)
    else:
        console.emit(text, output)
