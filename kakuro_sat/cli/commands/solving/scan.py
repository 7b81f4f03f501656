"""The `scan` command."""

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import ForOnePuzzle
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.verdicts import doubted
from kakuro_sat.core.words import counted
from kakuro_sat.scanning.findings import Scan
from kakuro_sat.solving.context import Options


def _summary(found: Scan, givens: bool) -> str:
    remarks = [found.verdict, doubted(len(found.doubts)) if found.doubts else "no doubts"]
    entries = [digit for row in found.entries for digit in row if digit]
    if entries and not givens:
        remarks.append(f"{counted(len(entries), 'digit')} left out (--givens keeps them)")
    summary = ", ".join(remarks)
    return f"{found.place}: {summary}" if found.place else summary


@click.command(cls=ForOnePuzzle)
@click.argument("file", metavar="PICTURE", type=shared.PATH)
@click.option("--givens", is_flag=True, help="Keep the digits in white cells, as givens.")
@shared.digits
@shared.solving(60)
@shared.as_json
@shared.output()
def scan(
    file: str, givens: bool, digits: int | None, options: Options, as_json: bool, output: str | None
) -> None:
    """Print the puzzles in a screenshot, a photo or a PDF.

    Each doubtful reading is a warning. A sum that is read clearly is never corrected. Needs the
    scan extra.

    \b
    Example:
      kakuro-sat scan docs/photo.jpg
    """
    scans = kakuro_sat.scan(file, givens=givens, digits=digits, **options)
    if as_json:
        objects = (reports.scan(one, kakuro_sat.dumps(one.puzzle)) for one in scans)
        console.emit("".join(map(console.json_line, objects)), output)
        return
    console.emit("\n".join(kakuro_sat.dumps(one.puzzle) for one in scans), output)
    for one in scans:
        console.warn(one.puzzle.warnings, one.place)
        console.note(_summary(one, givens))
