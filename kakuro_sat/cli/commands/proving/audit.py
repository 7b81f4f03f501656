"""The `audit` command."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NoReturn

import click

import kakuro_sat
from kakuro_sat.batch import certificates
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.core.errors import KakuroError, LimitError
from kakuro_sat.proofs.audit import Audit
from kakuro_sat.system.runner import Lost, in_order


@click.command()
@click.argument("folder", metavar="DIR", type=shared.PATH)
@click.option(
    "--checker", metavar="COMMAND", help="Check the proof with this program, such as drat-trim."
)
@shared.timeout()
@shared.jobs
@shared.as_json
def audit(
    folder: str, checker: str | None, timeout: float | None, jobs: int, as_json: bool
) -> None:
    """Check a certificate, or a folder of them, with no SAT solver.

    DIR may be the zip that the workbench saves. Exit 0 means that each certificate proves the
    verdict shown, and 1 that one does not.

    \b
    Example:
      kakuro-sat audit certificate
    """
    check = partial(kakuro_sat.audit, checker=checker, timeout=timeout)
    if certificates.certificates_in(Path(folder)):
        # Only work in this process can write to the progress line.
        progress = console.progress() if jobs == 1 else None
        _audit_each(partial(check, progress=progress), Path(folder), jobs, as_json)
    found = check(folder, progress=console.progress())
    if as_json:
        console.emit_json(asdict(found))
    else:
        console.say(*(f"ok: {step}" for step in found.passed))
        proved = f"valid: the verdict is {console.verdict_word(found.verdict)}"
        console.say(proved if found.valid else f"{console.verdict_word('rejected')}: {found.fault}")
    console.finish(Exit.DONE if found.valid else Exit.FAULT)


def _audit_each(check: Callable[[Path], Audit], folder: Path, jobs: int, as_json: bool) -> NoReturn:
    to_audit, passed_over = certificates.contents(folder)
    tally: Tally[Audit] = Tally(as_json, ["valid"])
    for path, found in in_order(partial(certificates.audit_one, check), to_audit, jobs):
        if isinstance(found, Lost):
            tally.report_error(str(path), LimitError(found.reason))
        elif isinstance(found, KakuroError):
            tally.report_error(str(path), found)
        else:
            data = {"source": str(path), **asdict(found)}
            if found.valid:
                tally.report(data, "valid", Exit.DONE, f"(the verdict is {found.verdict})")
            else:
                tally.report(data, "rejected", Exit.FAULT, f"({found.fault})")
    console.warn([f"{path} is no certificate, and was not checked" for path in passed_over])
    tally.summarize(["valid", "rejected"])
    console.finish(tally.code)
