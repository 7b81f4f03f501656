"""diagnose, repair, tighten and lint: the setter's commands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import EXIT_OF, Exit
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import counted, listed, spelled
from kakuro_sat.diagnosis.lint import RULES
from kakuro_sat.drawing.terminal import draw, draw_open
from kakuro_sat.presolve import arithmetic
from kakuro_sat.solving.context import PATIENCE, Options

if TYPE_CHECKING:
    from kakuro_sat import Diagnosis, Repair

_MOST_FIXES = 10


def _conflict_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    # The reason already gives the totals of a lone region, unless one clue is out of reach.
    if found.imbalances[1:] or arithmetic.out_of_reach(board_of(puzzle)):
        for region in found.imbalances:
            totals = f"across {region.across}, down {region.down}"
            yield f"The region of {region.cell} does not balance: {totals}."
    if not found.conflict:
        yield "No clue is to blame: the layout itself must change."
        return
    marked = {(c.cell, "cell" if c.kind == "given" else c.kind) for c in found.conflict}
    yield from ["", draw(puzzle, console.look(), marked=marked), ""]
    if len(found.conflict) == 1:
        yield f"This cannot hold: {found.conflict[0]}."
    else:
        yield f"The {spelled(len(found.conflict))} in brackets cannot all hold:"
        for at in range(0, len(found.conflict), 4):
            yield "  " + "".join(f"{clue!s:<20}" for clue in found.conflict[at : at + 4]).rstrip()
    if not found.minimal:
        yield "A limit cut the search short, so some of them may be innocent."
    yield ""
    yield (
        "Fixes, best first:" if found.fixes else "No change of one or two clues was found to help."
    )
    for number, fix in enumerate(found.fixes[:_MOST_FIXES], 1):
        outcome = {Verdict.UNIQUE: "unique", Verdict.MULTIPLE: "solvable, but not unique"}
        slip = f" ({fix.slip})" if fix.slip else ""
        yield f"{number:>3}. {fix}{slip}: {outcome.get(fix.verdict, 'solvable')}"
    if more := found.fixes[_MOST_FIXES:]:
        yield f"     and {len(more)} more, which --json lists"
    if not found.complete:
        yield "A limit cut the search short, so there may be other fixes."


def _ambiguity_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    yield from ["", draw_open(puzzle, console.look(), found.open, found.solution), ""]
    for number, area in enumerate(found.areas, 1):
        cells = f"{counted(len(area.cells), 'cell')}, {listed(area.cells, most=8)}"
        yield console.wrapped(f"Area {number}: {area.swap or cells}.", "", "  ")
    for blank in found.blanks:
        unique = f"; {listed(blank.unique, 'or')} would make the puzzle unique" * bool(blank.unique)
        text = (
            f"{blank.cell} {blank.kind} is blank. It could be {listed(blank.sums, 'or')}{unique}."
        )
        yield console.wrapped(text, "", "  ")
    if not found.complete:
        yield "Time ran out. Each digit shown is in some solution, but more may be open."


@click.command()
@shared.puzzle_file
@shared.seed
@shared.as_json
@shared.solving(PATIENCE)
def diagnose(puzzle: Puzzle, seed: int, as_json: bool, options: Options) -> None:
    """Show why a puzzle is not unique, and what would mend it.

    With no solution: clues that conflict, and ranked fixes. With several: the open cells.

    \b
    Example:
      kakuro-sat diagnose examples/typo.txt
    """
    found = kakuro_sat.diagnose(puzzle, seed=seed, **options)
    word = console.verdict_word(found.verdict)
    if as_json:
        console.emit_json(reports.diagnosis(found))
    elif found.verdict == Verdict.NONE:
        console.say(f"{word}: {found.reason}", *_conflict_lines(puzzle, found))
        if found.fixes:
            console.note(
                f"To apply the first: {console.command_line('repair', shared.file_name())}"
            )
    elif found.verdict == Verdict.MULTIPLE:
        extent = f"{counted(len(found.open), 'open cell')} in {counted(len(found.areas), 'area')}"
        console.say(f"{word}: {extent}", *_ambiguity_lines(puzzle, found))
        command = console.command_line("repair", shared.file_name(), "--by sums")
        console.note(f"To make it unique: {command} (or --by givens)")
    else:
        console.say(f"{word}: {found.reason or 'there is nothing to mend'}")
    console.finish(EXIT_OF[found.verdict])


def _deliver(found: Repair, to: str, output: str | None, as_json: bool, summary: str) -> None:
    text = kakuro_sat.dumps(found.puzzle, to)
    if as_json:
        console.emit_json(reports.repair(found, text), output)
        return
    console.emit(text, output)
    console.note(*found.notes, *map(str, found.changes), f"unique: {summary}")
    if not found.complete:
        console.note("Time ran out, so this is the best found so far. --timeout gives it longer.")


@click.command()
@shared.output()
@shared.puzzle_file
@click.option(
    "--by",
    type=click.Choice(["sums", "givens"]),
    default="sums",
    help="Change clues, or add givens. [default: sums]",
)
@shared.to()
@shared.seed
@shared.as_json
@shared.solving(PATIENCE)
def repair(
    puzzle: Puzzle,
    by: Literal["sums", "givens"],
    to: str,
    seed: int,
    output: str | None,
    as_json: bool,
    options: Options,
) -> None:
    """Print a proved-unique puzzle that is close to this one.

    The changes are listed on standard error. A puzzle with no solution first gets its best fix.

    \b
    Example:
      kakuro-sat repair examples/draft.txt --by sums -o mended.txt
    """
    found = kakuro_sat.repair(puzzle, by, seed=seed, **options)
    proved = "proved to be the fewest" if found.least else "not proved to be the fewest"
    summary = f"{counted(len(found.changes), 'change')}, {proved}"
    _deliver(found, to, output, as_json, summary if found.changes else "there was nothing to mend")


@click.command()
@shared.output()
@shared.puzzle_file
@shared.to()
@shared.seed
@shared.as_json
@shared.solving(PATIENCE)
def tighten(
    puzzle: Puzzle, to: str, seed: int, output: str | None, as_json: bool, options: Options
) -> None:
    """Blank the clues that uniqueness does not need.

    \b
    Example:
      kakuro-sat tighten examples/easy.txt --seed 1
    """
    found = kakuro_sat.tighten(puzzle, seed=seed, **options)
    _deliver(found, to, output, as_json, f"{counted(len(found.changes), 'clue')} blanked")


@click.command()
@shared.puzzle_file
@click.option(
    "--ignore",
    type=click.Choice(list(RULES)),
    multiple=True,
    metavar="RULE",
    help=f"Switch a rule off: {', '.join(RULES)}. May be repeated.",
)
@shared.as_json
def lint(puzzle: Puzzle, ignore: tuple[str, ...], as_json: bool) -> None:
    """Check a puzzle against publishers' house rules.

    \b
    Example:
      kakuro-sat lint examples/easy.txt --ignore symmetry
    """
    found = kakuro_sat.lint(puzzle, ignore=ignore)
    if as_json:
        console.emit_json(reports.lint(found))
    elif found:
        if console.on_terminal():
            marked = {(cell, "cell") for finding in found for cell in finding.cells}
            console.say(draw(puzzle, console.look(), marked=marked))
        console.say(*(f"{finding.rule}: {finding.text}" for finding in found))
    else:
        console.say("No house rule is broken.")
    console.finish(Exit.FAULT if found else Exit.DONE)
