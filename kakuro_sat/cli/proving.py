"""export, decode, certify and audit."""

from __future__ import annotations

import os
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import EXIT_OF, Exit
from kakuro_sat.cli.solving import solution_text
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import printable
from kakuro_sat.formats.reading import STDIN, Reading, source_name
from kakuro_sat.formats.text import decode as text_of
from kakuro_sat.proofs.folder import EVERY_FILE
from kakuro_sat.solving.context import Options
from kakuro_sat.system.files import file_error
from kakuro_sat.system.inputs import note_input, sparing_inputs
from kakuro_sat.system.streams import standard_input


@click.command()
@shared.output()
@shared.puzzle_file
@click.option("--uniqueness", is_flag=True, help="Block one solution, so that UNSAT means unique.")
@shared.encoding
@click.option(
    "--presolve/--no-presolve",
    default=False,
    help="Encode only the candidates that narrowing leaves.",
)
@shared.timeout()
def export(
    puzzle: Puzzle,
    uniqueness: bool,
    encoding: str,
    presolve: bool,
    timeout: float | None,
    output: str | None,
) -> None:
    """Write the puzzle as DIMACS CNF, for any SAT solver.

    Its comments hold the puzzle and the meaning of each variable.

    \b
    Example:
      kakuro-sat export examples/easy.txt --uniqueness -o easy.cnf
    """
    text = kakuro_sat.export(
        puzzle,
        encoding=encoding,
        uniqueness=uniqueness,
        presolve=presolve,
        timeout=timeout,
        progress=console.progress(),
    )
    console.emit(text, output)


def _text(path: str) -> str:
    try:
        if path == STDIN:
            data = standard_input().read()
        else:
            note_input(path)
            data = Path(path).read_bytes()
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
    try:
        found = kakuro_sat.decode(_text(cnf), _text(model))
    except InputError as error:
        error.source = source_name(
            {"the formula": cnf, "the model": model}.get(error.source, error.source)
        )
        raise
    one_solution = found.satisfiable and found.verdict == Verdict.UNKNOWN
    if as_json:
        console.emit_json(reports.decoded(found), output)
    else:
        if found.solution:
            console.emit(solution_text(found.puzzle, found.solution, to, output), output)
        console.note(f"{'SAT' if one_solution else found.verdict}: {found.reason}")
    console.finish(Exit.DONE if one_solution else EXIT_OF[found.verdict])


@click.command()
@click.argument("file", type=shared.PATH)
@shared.reading
@click.option("-o", "--output", "folder", required=True, metavar="DIR", help="The folder to write.")
@click.option(
    "--force", is_flag=True, help="Replace another puzzle's certificate, or files in the way."
)
@shared.as_json
@shared.solving()
def certify(
    file: str, reading: Reading, folder: str, force: bool, as_json: bool, options: Options
) -> None:
    """Write a certificate of the verdict, which anyone can check.

    For a unique puzzle it holds a DRAT proof on the plain formula, with nothing presolved.

    \b
    Example:
      kakuro-sat certify examples/hard.txt -o certificate
    """
    from kakuro_sat.proofs.certify import write_certificate  # `audit` must not load the encoder

    outputs = [os.path.join(folder, name) for name in EVERY_FILE]
    with nullcontext() if force else sparing_inputs(outputs):
        puzzle = shared.read_puzzle(file, reading)
        result = write_certificate(puzzle, Path(folder), options, force=force)
    if as_json:
        console.emit_json(reports.result(result, source_name(file)))
    elif result.verdict == Verdict.UNKNOWN:
        console.say(f"{console.verdict_word(result.verdict)}: {result.reason}; nothing was written")
    else:
        console.say(f"{console.verdict_word(result.verdict)}: certificate in {printable(folder)}")
        console.note(f"To check it: {console.command_line('audit', folder)}")
    console.finish(EXIT_OF[result.verdict])


@click.command()
@click.argument("folder", metavar="DIR", type=shared.PATH)
@click.option(
    "--checker", metavar="COMMAND", help="Check the proof with this program, such as drat-trim."
)
@shared.timeout()
@shared.as_json
def audit(folder: str, checker: str | None, timeout: float | None, as_json: bool) -> None:
    """Check a certificate, with no SAT solver.

    DIR may be the zip that the workbench saves. Exit 0 means that it proves the verdict shown,
    and 1 that it does not.

    \b
    Example:
      kakuro-sat audit certificate
    """
    found = kakuro_sat.audit(folder, checker=checker, timeout=timeout, progress=console.progress())
    if as_json:
        console.emit_json(asdict(found))
    else:
        console.say(*(f"ok: {step}" for step in found.passed))
        proved = f"valid: the verdict is {console.verdict_word(found.verdict)}"
        console.say(proved if found.valid else f"{console.verdict_word('rejected')}: {found.fault}")
    console.finish(Exit.DONE if found.valid else Exit.FAULT)
