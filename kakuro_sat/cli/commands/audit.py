"""The `audit` command."""

from __future__ import annotations

from dataclasses import asdict

import click

import kakuro_sat
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import Exit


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
