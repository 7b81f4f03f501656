"""The `lint` command."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import collection, shared
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.diagnosis.lint import RULES
from kakuro_sat.drawing.terminal import draw
from kakuro_sat.reading.puzzles import Reading

if TYPE_CHECKING:
    from kakuro_sat import Finding

_MOST_LINES = 4  # under one rule


def _grouped(findings: Sequence[Finding]) -> Iterator[str]:
    for rule, group in groupby(findings, lambda finding: finding.rule):
        texts = [finding.text for finding in group]
        if len(texts) == 1:
            yield console.wrapped(f"{rule}: {texts[0]}", "", "  ")
            continue
        yield f"{rule} ({len(texts)}):"
        shown = texts
        if len(texts) > _MOST_LINES:
            shown = texts[: _MOST_LINES - 1]  # the last line counts the rest
        yield from (console.wrapped(text, "  ", "    ") for text in shown)
        if len(shown) < len(texts):
            yield f"  and {len(texts) - len(shown)} more, which --json lists"


@click.command()
@shared.puzzle_files
@click.option(
    "--ignore",
    type=click.Choice(list(RULES)),
    multiple=True,
    metavar="RULE",
    help=f"Switch a rule off: {', '.join(RULES)}. May be repeated.",
)
@click.option(
    "--strict", is_flag=True, help="Add the rule hinges: no area may hang on by one cell."
)
@shared.as_json
def lint(
    file: str,
    more: tuple[str, ...],
    reading: Reading,
    ignore: tuple[str, ...],
    strict: bool,
    as_json: bool,
) -> None:
    """Check puzzles against publishers' house rules.

    A collection gets one result for each puzzle. The exit code is 1 if any has a finding.

    \b
    Example:
      kakuro-sat lint examples/easy.txt --ignore symmetry
    """

    def findings(puzzle: Puzzle, **_: object) -> Sequence[Finding]:
        return kakuro_sat.lint(puzzle, ignore=ignore, strict=strict)

    given = collection.one_or_many([file, *more], reading)
    if isinstance(given, Puzzle):
        found = findings(given)
        _show_one(given, found, as_json)
        console.finish(Exit.FAULT if found else Exit.DONE)

    tally: Tally[Sequence[Finding]] = Tally(as_json, ["findings"])
    for source, found in tally.results(findings, given, reading, {}):
        data = {"source": source, **reports.lint(found)}
        tally.report(data, "failed" if found else "passed", Exit.FAULT if found else Exit.DONE)
        if not as_json:
            console.say(*(textwrap.indent(line, "  ") for line in _grouped(found)))
    tally.summarize(["passed", "failed"])
    console.finish(tally.code)


def _show_one(puzzle: Puzzle, found: Sequence[Finding], as_json: bool) -> None:
    if as_json:
        console.emit_json(reports.lint(found))
    elif found:
        if console.on_terminal():
            gravest = [finding for finding in found if finding.rule == found[0].rule]
            marked = {(cell, "cell") for finding in gravest for cell in finding.cells}
            console.say(draw(puzzle, console.look(), marked=marked))
        console.say(*_grouped(found))
    else:
        console.say("No house rule is broken.")
