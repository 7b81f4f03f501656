"""The `verify` command."""

from __future__ import annotations

import os
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Unpack

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import Sectioned
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import EXIT_OF, Exit
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.cli.output.verdicts import (
    caveats,
    draw_result,
    point_to_diagnose,
    show_stats,
    verdict_detail,
    warn_if_proof_is_missing,
)
from kakuro_sat.core.puzzle import Puzzle, blank_clues_text, typed_answer
from kakuro_sat.core.results import Result, Verdict
from kakuro_sat.core.rules import is_solution
from kakuro_sat.reading.sources import is_url
from kakuro_sat.solving.context import Options

if TYPE_CHECKING:
    from kakuro_sat.reading.puzzles import Reading


class _Verified(NamedTuple):
    """What a worker sends back in place of the puzzle, which is slow to send."""

    result: Result
    blank_clues: str
    has_wrong_answer: bool  # typed into its grid


@click.command(cls=Sectioned)
@shared.collection
@click.option(
    "--confirm", is_flag=True, help="Add the SAT proof of unique or none, as `solve` does."
)
@click.option("--strict", is_flag=True, help="Exit with 1 if there is any warning at all.")
@shared.workers
@shared.as_json
@shared.stats
@shared.solving(show_solver=True)
def verify(
    sources: tuple[str, ...],
    reading: Reading,
    confirm: bool,
    strict: bool,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    stats: bool,
    options: Options,
) -> None:
    """Give each puzzle a verdict: unique, multiple, none or unknown.

    The exit code is the highest of any puzzle. A book's answer key is checked too. A wrong
    answer, one that could not be checked, and a grid that was passed over are exit 1.

    \b
    Example:
      kakuro-sat verify examples --jobs 2
    """
    tally: Tally[_Verified] = Tally(as_json, ["solution"])
    may_draw = console.on_terminal() and not as_json and len(sources) == 1
    answers: Counter[str] = Counter()  # how many printed answers were right, wrong or doubted
    to_diagnose = None  # the first puzzle that needs it
    work = partial(_verified, confirm=confirm)
    for source, found in tally.results(work, sources, reading, options, jobs, scheduler):
        result, blank_clues, has_wrong_answer = found
        if has_wrong_answer:
            tally.code = max(tally.code, Exit.FAULT)
        seen = tally.entry.scanned
        if seen:
            answers.update(answer.status for answer in seen.answers)
            if seen.fails_proofreading:
                tally.code = max(tally.code, Exit.FAULT)
        warn_if_proof_is_missing(result, source)
        remarks = caveats(result, blank_clues, seen)
        is_the_only_puzzle = source == sources[0] and (os.path.isfile(source) or is_url(source))
        if may_draw and is_the_only_puzzle:
            _, puzzle = tally.entry.read(**reading)
            assert isinstance(puzzle, Puzzle)
            draw_result(puzzle, result, options, remarks)
            tally.add(result.verdict, EXIT_OF[result.verdict])
        else:
            data = reports.result(result, source, stats) | reports.scanned(seen)
            tally.report(data, result.verdict, EXIT_OF[result.verdict], _aside(result, remarks))
        if stats and not as_json:
            show_stats(result.stats)
        if result.verdict in (Verdict.MULTIPLE, Verdict.NONE) and not to_diagnose:
            # `diagnose` cannot open one puzzle of a file's many. "-" is printed as FILE.
            is_whole_file = source in sources or os.path.isfile(source)
            to_diagnose = source if is_whole_file else "-"
    if to_diagnose and not as_json:
        point_to_diagnose(to_diagnose)
    ending = _answers_tally(answers) if answers or tally.has_pages else ""
    tally.summarize([*Verdict, "error"], ending)
    if strict and console.has_warned():
        console.finish(max(tally.code, Exit.FAULT))
    console.finish(tally.code)


def _verified(puzzle: Puzzle, confirm: bool, **options: Unpack[Options]) -> _Verified:
    result = kakuro_sat.verify(puzzle, confirm=confirm, **options)
    typed = typed_answer(puzzle)
    is_wrong = typed is not None and not is_solution(puzzle, typed)
    return _Verified(result, blank_clues_text(puzzle), is_wrong)


def _aside(result: Result, remarks: list[str]) -> str:
    """What follows the verdict on a puzzle's line, in brackets. A plain unique has nothing."""
    if result.reason or result.second:
        remarks = [verdict_detail(result), *remarks]
    return f"({'; '.join(remarks)})" if remarks else ""


def _answers_tally(statuses: Counter[str]) -> str:
    """The end of a tally, as in "; 6 answers checked: 5 right, 1 wrong, 0 doubted"."""
    total = statuses.total()
    checked = "; 1 answer checked" if total == 1 else f"; {total} answers checked"
    if not total:
        return checked
    parts = [f"{statuses[status]} {status}" for status in ("right", "wrong", "doubted")]
    return f"{checked}: {', '.join(parts)}"
