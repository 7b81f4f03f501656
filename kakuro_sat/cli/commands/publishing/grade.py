"""The `grade` command."""

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import Sectioned
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Options


@click.command(cls=Sectioned)
@shared.collection
@shared.workers
@shared.as_json
@shared.solving()
def grade(
    sources: tuple[str, ...],
    reading: Reading,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    options: Options,
) -> None:
    """Grade each puzzle, from beginner to expert.

    The score runs from 1 to 5.99, and its whole part is the level. A puzzle that is not unique
    gets its verdict instead.

    \b
    Example:
      kakuro-sat grade examples/easy.txt examples/hard.txt
    """
    tally: Tally[kakuro_sat.Grade] = Tally(as_json, ["grade", "score", "effort"])
    for source, found in tally.results(
        kakuro_sat.grade, sources, reading, options, jobs, scheduler
    ):
        detail = f"score {found.score:.2f}, effort {found.effort:g}"
        if not found.finished:
            detail += ", beyond the techniques"
        elif found.techniques:
            hardest = list(found.techniques)[-1]
            detail += f", {hardest}"
        tally.report(reports.grade(found, source), found.grade, Exit.DONE, f"({detail})")
    tally.summarize(kakuro_sat.Level)
    console.finish(tally.code)
