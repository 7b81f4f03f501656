"""solve, verify and count."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import EXIT_OF, Exit
from kakuro_sat.cli.proofreading import answers_tally, caveats
from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.puzzle import Puzzle, written_in
from kakuro_sat.core.results import Result, Stage, Verdict
from kakuro_sat.core.words import counted, listed, printable
from kakuro_sat.drawing.terminal import draw
from kakuro_sat.formats import commas
from kakuro_sat.formats.reading import is_url, source_name
from kakuro_sat.solving.context import Options

if TYPE_CHECKING:
    from kakuro_sat.formats.reading import Reading
    from kakuro_sat.scanning.findings import Sighting

_stats = click.option("--stats", is_flag=True, help="Show the size and effort of each stage.")


def solution_text(puzzle: Puzzle, solution: Solution, to: str | None, output: str | None) -> str:
    """Drawn on a terminal. Otherwise `commas` and nothing else, unless a format is named."""
    if to:
        return kakuro_sat.dumps(replace(puzzle, grid=written_in(puzzle, solution), fill=None), to)
    if console.on_terminal() and not output:
        return draw(puzzle, console.look(), solution) + "\n"
    return commas.bare(written_in(puzzle, solution))


def _differences(first: Solution, second: Solution) -> list[Cell]:
    return [
        Cell(r, c)
        for r, rows in enumerate(zip(first, second, strict=True), 1)
        for c, (one, other) in enumerate(zip(*rows, strict=True), 1)
        if one != other
    ]


def _detail(result: Result) -> str:
    if result.solution and result.second:
        cells = _differences(result.solution, result.second)
        return f"two solutions differ in {listed(cells, most=6)}"
    return result.reason or "this is the only solution"


def _verdict_line(word: str, result: Result, seen: Sighting | None) -> str:
    line = f"{word}: {_detail(result)}"
    return f"{line} ({'; '.join(caveats(seen))})" if caveats(seen) else line


def _warn_of_one_witness(result: Result, source: str = "") -> None:
    """A unique puzzle has a reason only if the time ran out during its SAT proof."""
    if result.verdict == Verdict.UNIQUE and result.reason:
        console.warn(["the SAT proof was cut short, so `unique` rests on presolve alone"], source)


def _proof_line(result: Result, options: Options) -> str:
    stages = {stage.name: stage for stage in result.stats}
    size, solver = stages["encoding"], options.get("solver", "")
    name = "CaDiCaL" if solver.startswith("cadical") else printable(solver)
    return (
        f"proved by {'the outside solver' if options.get('solver_command') else name}: "
        f"{size.variables:,} variables, {size.clauses:,} clauses, second solve UNSAT"
    )


def _draw_result(puzzle: Puzzle, result: Result, options: Options, seen: Sighting | None) -> None:
    look = console.look()
    if puzzle.title:
        console.say(puzzle.title)
    if result.solution and result.second:
        marked = {(cell, "cell") for cell in _differences(result.solution, result.second)}
        console.say("One solution:", draw(puzzle, look, result.solution, marked))
        console.say("Another:", draw(puzzle, look, result.second, marked))
    elif result.solution:
        console.say(draw(puzzle, look, result.solution))
    console.say(_verdict_line(console.verdict_word(result.verdict), result, seen))
    if result.proof == "sat":
        console.say(_proof_line(result, options))


def _show_stats(stats: Iterable[Stage]) -> None:
    row = "{:<18}{:>11}{:>12}{:>11}{:>10}".format
    console.note(row("stage", "variables", "clauses", "conflicts", "seconds"))
    for s in stats:
        console.note(row(s.name, s.variables, s.clauses, s.conflicts, f"{s.seconds:.4f}"))


def _point_to_diagnose(source: str) -> None:
    console.note(f"To see why, and how to mend it: {console.command_line('diagnose', source)}")


@click.command()
@shared.output()
@shared.puzzle_file
@click.option("--first", is_flag=True, help="Stop at one solution, with no proof that it is alone.")
@shared.to(None)
@shared.as_json
@_stats
@shared.solving()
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
    result = kakuro_sat.solve(puzzle, first=first, **options)
    source = source_name(shared.file_name())
    seen = shared.sighting()
    _warn_of_one_witness(result)
    if as_json:
        console.emit_json(reports.result(result, source, stats) | reports.sighting(seen), output)
    elif console.on_terminal() and not output and not to:
        _draw_result(puzzle, result, options, seen)
    else:
        if result.solution:
            console.emit(solution_text(puzzle, result.solution, to, output), output)
        if result.verdict != Verdict.UNIQUE or result.reason or caveats(seen):
            console.note(_verdict_line(result.verdict, result, seen))
    if stats and not as_json:
        _show_stats(result.stats)
    if result.verdict in (Verdict.MULTIPLE, Verdict.NONE) and not as_json:
        _point_to_diagnose(source)
    console.finish(Exit.DONE if first and result.solution else EXIT_OF[result.verdict])


@click.command()
@shared.collection
@click.option("--confirm", is_flag=True, help="Add the SAT proof of each unique, as `solve` does.")
@click.option("--strict", is_flag=True, help="Exit with 1 if there is any warning or doubt.")
@shared.workers
@shared.as_json
@_stats
@shared.solving()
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

    The exit code is the highest of any puzzle. A book's answer key is checked too, and a wrong
    answer is exit 1.

    \b
    Example:
      kakuro-sat verify examples --jobs 2
    """
    from kakuro_sat.cli.tally import Tally

    tally: Tally[Result] = Tally(as_json, ["solution"])
    may_draw = console.on_terminal() and not as_json and len(sources) == 1
    answers: Counter[str] = Counter()
    failed = None
    for source, result in tally.results(
        partial(kakuro_sat.verify, confirm=confirm), sources, reading, options, jobs, scheduler
    ):
        is_whole_file = source in sources or os.path.isfile(source)
        seen = tally.entry.sighting
        if seen:
            answers.update(answer.status for answer in seen.answers)
        _warn_of_one_witness(result, source)
        if may_draw and source == sources[0] and (os.path.isfile(source) or is_url(source)):
            _, puzzle = tally.entry.read(**reading)
            assert isinstance(puzzle, Puzzle)
            _draw_result(puzzle, result, options, seen)
            tally.add(result.verdict, EXIT_OF[result.verdict])
        else:
            details = [_detail(result)] if result.reason or result.second else []
            detail = "; ".join(details + caveats(seen))
            data = reports.result(result, source, stats) | reports.sighting(seen)
            tally.report(data, result.verdict, EXIT_OF[result.verdict], detail and f"({detail})")
        if stats and not as_json:
            _show_stats(result.stats)
        if result.verdict in (Verdict.MULTIPLE, Verdict.NONE) and not failed:
            failed = source if is_whole_file else "-"
    if failed and not as_json:
        _point_to_diagnose(failed)
    ending = answers_tally(answers) if answers or tally.has_pages else ""
    tally.summarize([*Verdict, "error"], ending)
    if answers["wrong"] or (strict and console.has_warned()):
        console.finish(max(tally.code, Exit.FAULT))
    console.finish(tally.code)


@click.command()
@shared.puzzle_file
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop at N. Without it, 10,000 are sought in each separate area, and these multiply.",
)
@click.option("--list", "listing", is_flag=True, help="Print the solutions too.")
@shared.as_json
@shared.solving()
def count(
    puzzle: Puzzle, limit: int | None, listing: bool, as_json: bool, options: Options
) -> None:
    """Count the solutions, and say whether the figure is exact.

    \b
    Example:
      kakuro-sat count examples/draft.txt --limit 1000
    """
    found = kakuro_sat.count(puzzle, limit, listing=listing, **options)
    if as_json:
        console.emit_json(reports.count(found, listing))
    else:
        for solution in found.solutions:
            console.say(solution_text(puzzle, solution, None, None))
        figure = f"{found.count} solution{'' if found.count == 1 else 's'}"
        why = found.reason or "the limit was reached"
        console.say(f"exactly {figure}" if found.exact else f"at least {figure}: {why}")
        if listing and len(found.solutions) < found.count:
            console.note(f"{counted(len(found.solutions), 'solution')} listed; --limit lists more")
    console.finish(Exit.UNKNOWN if found.reason else Exit.DONE)
