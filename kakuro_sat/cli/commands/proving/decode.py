"""The `decode` command."""

from pathlib import Path

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import EXIT_OF, Exit
from kakuro_sat.cli.output.verdicts import solution_text
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.results import Verdict
from kakuro_sat.formats.shared.text import decode as text_of
from kakuro_sat.ownership import texts
from kakuro_sat.reading.sources import STDIN, source_name
from kakuro_sat.system.files import file_error
from kakuro_sat.system.streams import standard_input


def _text(path: str) -> str:
    try:
        data = standard_input().read() if path == STDIN else Path(path).read_bytes()
    except OSError as error:
        raise file_error("read", path, error) from error
    return text_of(data)


@click.command()
@shared.output()
@click.argument("cnf", type=shared.PATH)
@click.argument("model", type=shared.PATH)
@shared.to(None)
@shared.as_json
def decode(cnf: str, model: str, to: str | None, as_json: bool, output: str | None) -> None:
    """Turn an external solver's answer back into a grid.

    CNF is a file from `export`. MODEL is the solver's output, or MiniSat's result file.

    \b
    Example:
      cadical easy.cnf | kakuro-sat decode easy.cnf -
    """
    kind = texts.solution(to)
    console.check_output(output, kind)
    try:
        found = kakuro_sat.decode(_text(cnf), _text(model))
    except InputError as error:
        # The library was given two texts, and does not know which files they came from.
        files = {"the formula": cnf, "the model": model}
        error.source = source_name(files.get(error.source, error.source))
        raise
    # A model of the plain formula is a success, though it says nothing about uniqueness.
    one_solution = found.satisfiable and found.verdict == Verdict.UNKNOWN
    if as_json:
        console.emit_json(reports.decoded(found), output, kind)
    else:
        if found.solution:
            console.emit(solution_text(found.puzzle, found.solution, to, output), output, kind)
        console.note(f"{'SAT' if one_solution else found.verdict}: {found.reason}")
    console.finish(Exit.DONE if one_solution else EXIT_OF[found.verdict])
