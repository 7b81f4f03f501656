"""The `solve` command."""

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import ForOnePuzzle
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import EXIT_OF, Exit
from kakuro_sat.cli.output.verdicts import (
    caveats,
    draw_result,
    point_to_diagnose,
    show_stats,
    solution_text,
    verdict_line,
    warn_if_proof_is_missing,
)
from kakuro_sat.core.puzzle import Puzzle, blank_clues_text
from kakuro_sat.core.results import Verdict
from kakuro_sat.ownership import texts
from kakuro_sat.reading.sources import source_name
from kakuro_sat.solving.context import Options


@click.command(cls=ForOnePuzzle)
@shared.output()
@shared.puzzle_file
@click.option("--first", is_flag=True, help="Stop at one solution, with no proof that it is alone.")
@shared.to(None)
@shared.as_json
@shared.stats
@shared.solving(show_solver=True)
def solve(
    puzzle: Puzzle,
    first: bool,
    to: str | None,
    output: str | None,
    as_json: bool,
    stats: bool,
    options: Options,
) -> None:
    """Print a solution, and have CaDiCaL prove it unique.

    A terminal gets a drawn grid. A pipe or a file gets the commas format and nothing else.

    \b
    Example:
      kakuro-sat solve examples/easy.txt
    """
    kind = texts.solution(to)
    console.check_output(output, kind)
    result = kakuro_sat.solve(puzzle, first=first, **options)
    source = source_name(shared.file_name())
    seen = shared.scanned()
    remarks = caveats(result, blank_clues_text(puzzle), seen)
    warn_if_proof_is_missing(result)
    if as_json:
        console.emit_json(
            reports.result(result, source, stats) | reports.scanned(seen), output, kind
        )
    elif console.on_terminal() and not output and not to:
        draw_result(puzzle, result, options, remarks)
    else:
        if result.solution:
            console.emit(solution_text(puzzle, result.solution, to, output), output, kind)
        if result.verdict != Verdict.UNIQUE or result.reason or remarks:
            console.note(verdict_line(result.verdict, result, remarks))
    if stats and not as_json:
        show_stats(result.stats)
    if result.verdict in (Verdict.MULTIPLE, Verdict.NONE) and not as_json:
        point_to_diagnose(source)
    console.finish(Exit.DONE if first and result.solution else EXIT_OF[result.verdict])
