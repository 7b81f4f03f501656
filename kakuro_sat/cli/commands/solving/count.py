"""The `count` command."""

from functools import partial
from typing import Unpack

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import collection, shared
from kakuro_sat.cli.options.help import Sectioned
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.cli.output.verdicts import solution_text
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import counted, printable
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Options
from kakuro_sat.solving.count import Count, why_stopped


def _counted(
    limit: int | None, listing: bool, puzzle: Puzzle, **options: Unpack[Options]
) -> tuple[Puzzle, Count]:
    """Count in a worker. The puzzle comes back too, since its solutions are printed in its grid."""
    return puzzle, kakuro_sat.count(puzzle, limit, listing=listing, **options)


@click.command(cls=Sectioned)
@shared.puzzle_files
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop at N. Without it, 10,000 are sought in each separate area, and these multiply.",
)
@click.option("--list", "listing", is_flag=True, help="Print the solutions too.")
@shared.workers
@shared.as_json
@shared.solving(show_solver=True)
def count(
    file: str,
    more: tuple[str, ...],
    reading: Reading,
    limit: int | None,
    listing: bool,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    options: Options,
) -> None:
    """Count the solutions, and say whether the figure is exact.

    A collection gets one result for each puzzle.

    \b
    Example:
      kakuro-sat count examples/draft.txt --limit 1000
    """
    given = collection.one_or_many([file, *more], reading)
    if isinstance(given, Puzzle):
        found = kakuro_sat.count(given, limit, listing=listing, **options)
        if as_json:
            console.emit_json(reports.count(found, listing))
        else:
            _show(given, found, listing)
        console.finish(_exit_of(found))
    tally: Tally[tuple[Puzzle, Count]] = Tally(as_json, ["count", "exact"])
    work = partial(_counted, limit, listing)
    for source, (puzzle, found) in tally.results(work, given, reading, options, jobs, scheduler):
        tally.add("exact" if found.exact else "not exact", _exit_of(found))
        if as_json:
            console.emit_json({"source": source, **reports.count(found, listing)})
        else:
            _show(puzzle, found, listing, label=f"{printable(source)}: ")
    tally.summarize(["exact", "not exact"])
    console.finish(tally.code)


def _exit_of(found: Count) -> Exit:
    return Exit.UNKNOWN if found.reason else Exit.DONE


def _show(puzzle: Puzzle, found: Count, listing: bool, label: str = "") -> None:
    for solution in found.solutions:
        console.say(solution_text(puzzle, solution, None, None))
    figure = f"{found.count} solution{'' if found.count == 1 else 's'}"
    if found.exact:
        console.say(f"{label}exactly {figure}")
    else:
        console.say(f"{label}at least {figure}: {why_stopped(found)}")
    if listing and len(found.solutions) < found.count:
        listed = counted(len(found.solutions), "solution")
        console.note(f"{label}{listed} listed; {found.reason or '--limit lists more'}")
