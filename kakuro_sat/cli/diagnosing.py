"""diagnose and lint."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import TYPE_CHECKING

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import EXIT_OF, Exit
from kakuro_sat.core.board import Cell
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import counted, listed, ranges, spelled
from kakuro_sat.diagnosis.lint import RULES
from kakuro_sat.drawing.terminal import draw, draw_open
from kakuro_sat.presolve import arithmetic
from kakuro_sat.solving.context import PATIENCE, Options

if TYPE_CHECKING:
    from kakuro_sat import BlankClue, Clue, Diagnosis, Finding, Fix, Trouble

_MOST_FIXES = 10
_MOST_BLANKS = 8
_OUTCOMES = {Verdict.UNIQUE: "unique", Verdict.MULTIPLE: "solvable, but not unique"}


def _marks(troubles: Sequence[Trouble]) -> Mapping[tuple[Cell, str], str]:
    """Where there are several troubles, each has a letter."""
    letters = ascii_uppercase * len(troubles) if troubles[1:] else [""]
    return {
        (clue.cell, "cell" if clue.kind == "given" else clue.kind): letter
        for letter, trouble in zip(letters, troubles, strict=False)
        for clue in trouble.conflict
    }


def _in_columns(clues: Sequence[Clue]) -> Iterator[str]:
    abreast = max(1, min(4, (console.look().width - 3) // 20))
    for at in range(0, len(clues), abreast):
        yield "  " + "".join(f"{clue!s:<20}" for clue in clues[at : at + abreast]).rstrip()


def _numbered(fixes: Sequence[Fix], most: int, outcomes: Mapping[Verdict, str]) -> Iterator[str]:
    for number, fix in enumerate(fixes[:most], 1):
        slip = f" ({fix.slip})" if fix.slip else ""
        outcome = f": {outcomes[fix.verdict]}" if fix.verdict in outcomes else ""
        yield console.wrapped(f"{fix}{slip}{outcome}", f"{number:>3}. ", "     ")
    if more := fixes[most:]:
        yield f"     and {len(more)} more, which --json lists"


def _layout_lines(found: Diagnosis) -> Iterator[str]:
    for fix in found.layout_fixes[:3]:
        yield f"The layout may be mistyped. With {fix}: {_OUTCOMES.get(fix.verdict, 'solvable')}"


def _conflict_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    # The reason already gives the totals of a lone region, unless one clue is out of reach.
    if found.imbalances[1:] or arithmetic.out_of_reach(board_of(puzzle)):
        for region in found.imbalances:
            totals = f"across {region.across}, down {region.down}"
            yield f"The region of {region.cell} does not balance: {totals}."
    if not found.troubles:
        yield "No clue is to blame: the layout itself must change."
        yield from _layout_lines(found)
        return
    yield from ["", draw(puzzle, console.look(), marked=_marks(found.troubles)), ""]
    if found.layout_fixes:
        yield from [*_layout_lines(found), ""]
    if found.troubles[1:]:
        yield from _several_troubles(found)
    else:
        if len(found.conflict) == 1:
            yield f"This cannot hold: {found.conflict[0]}."
        else:
            yield f"The {spelled(len(found.conflict))} in brackets cannot all hold:"
            yield from _in_columns(found.conflict)
        if not found.minimal:
            yield "A limit cut the search short, so some of them may be innocent."
        fixes = found.troubles[0].fixes
        yield from ["", "Fixes, best first:" if fixes else "No change of a few clues helps."]
        yield from _numbered(fixes, _MOST_FIXES, _OUTCOMES | {Verdict.UNKNOWN: "solvable"})
    if not found.complete:
        yield "A limit cut the search short, so there may be other fixes."


def _several_troubles(found: Diagnosis) -> Iterator[str]:
    yield f"There are {spelled(len(found.troubles))} separate troubles. Each needs its own fix."
    can_be_unique = any(f.verdict == Verdict.UNIQUE for t in found.troubles for f in t.fixes)
    outcomes = {Verdict.MULTIPLE: "not part of a unique puzzle"} if can_be_unique else {}
    for letter, trouble in zip(ascii_uppercase, found.troubles, strict=False):
        yield ""
        yield f"{letter}: {'these cannot all' if trouble.conflict[1:] else 'this cannot'} hold:"
        yield from _in_columns(trouble.conflict)
        yield from _numbered(trouble.fixes, 5, outcomes)
    if found.fixes:
        best = found.fixes[0]
        outcome = _OUTCOMES.get(best.verdict, "solvable")
        yield from ["", console.wrapped(f"Best together: {best}: {outcome}", "", "  ")]


def _key_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    marked = [(c.cell, "cell" if c.kind == "given" else c.kind) for c in found.conflict]
    marked += [(fix.cell, "cell") for fix in found.layout_fixes]
    yield from ["", draw(puzzle, console.look(), marked=marked), "", "To agree with the key:"]
    yield from (f"  {fix}" for fix in found.layout_fixes)
    yield from (f"  {change}" for fix in found.fixes for change in fix.changes)
    verdict = (found.fixes or found.layout_fixes)[0].verdict
    yield f"It is then {_OUTCOMES.get(verdict, 'solvable')}."


def _ambiguity_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    yield from ["", draw_open(puzzle, console.look(), found.open, found.solution), ""]
    for number, area in enumerate(found.areas, 1):
        cells = f"{counted(len(area.cells), 'cell')}, {listed(area.cells, most=8)}"
        yield console.wrapped(f"Area {number}: {area.swap or cells}.", "", "  ")
    for blank in found.blanks:
        unique = f"; {ranges(blank.unique)} would make the puzzle unique" * bool(blank.unique)
        text = f"{blank.cell} {blank.kind} is blank. It could be {ranges(blank.sums)}{unique}."
        yield console.wrapped(text, "", "  ")
    yield from _layout_lines(found)


def _next_clue_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    """For a grid that is mostly blank: what is settled, and the clues that would extend it."""
    assert found.solution
    layout = board_of(puzzle).layout
    settled = tuple(
        tuple(0 if Cell(r, c) in found.open else digit for c, digit in enumerate(row, 1))
        for r, row in enumerate(found.solution, 1)
    )

    def is_at_the_edge(blank: BlankClue) -> bool:
        at = layout.index(blank.cell)
        run = layout.across[at + 1] if blank.kind == "across" else layout.down[at + layout.cols]
        return any(len(found.open.get(layout.place(cell), ())) <= 3 for cell in layout.runs[run])

    edge = list(filter(is_at_the_edge, found.blanks)) or list(found.blanks)
    edge.sort(
        key=lambda blank: (len(blank.sums) == 1, -max(blank.forces.values()), len(blank.sums))
    )
    shown = edge[:_MOST_BLANKS]
    marked = [(blank.cell, blank.kind) for blank in shown]
    yield from ["", draw(puzzle, console.look(), settled, marked), ""]
    done = len(layout.cells) - len(found.open)
    yield f"{done} of {len(layout.cells)} digits are settled. The next clue could be:"
    for blank in shown:
        by_force = groupby(sorted(blank.sums, key=lambda s: -blank.forces[s]), blank.forces.get)
        parts = [
            ranges(list(sums)) + (f" ({counted(new, 'new digit')})" if new else "")
            for new, sums in by_force
        ]
        yield console.wrapped(f"{blank.cell} {blank.kind}: {'; '.join(parts)}", "  ", "      ")
    if more := len(found.blanks) - len(shown):
        yield f"--json lists the other {counted(more, 'blank clue')} too."


@click.command()
@shared.puzzle_file
@shared.key
@shared.seed
@shared.as_json
@shared.solving(PATIENCE)
def diagnose(
    puzzle: Puzzle, answer: str | None, seed: int, as_json: bool, options: Options
) -> None:
    """Show why a puzzle is not unique, and what would mend it.

    With no solution: clues that conflict, and ranked fixes. With several: the open cells, or on a
    grid that is mostly blank, the sums for the next clue.

    \b
    Example:
      kakuro-sat diagnose examples/typo.txt
    """
    key = shared.read_answer(answer, puzzle) if answer else None
    found = kakuro_sat.diagnose(puzzle, seed=seed, answer=key, **options)
    word = console.verdict_word(found.verdict)
    differs = bool(key) and bool(found.troubles or (found.layout_fixes and not found.open))
    advice = ""
    if as_json:
        console.emit_json(reports.diagnosis(found))
    elif differs:
        console.say(f"{word}: the puzzle differs from the key", *_key_lines(puzzle, found))
        advice = f"To apply that: {_command('repair', '--answer', console.file_word(answer or ''))}"
    elif found.verdict == Verdict.NONE:
        console.say(console.wrapped(f"{word}: {found.reason}", "", "  "))
        console.say(*_conflict_lines(puzzle, found))
        settled = found.fixes and found.fixes[0].verdict == Verdict.UNIQUE
        aim = "apply the best" if settled else "make it unique in few changes"
        advice = f"To {aim}: {_command('repair')}" * bool(found.fixes)
    elif found.verdict == Verdict.MULTIPLE and len(found.blanks) > _MOST_BLANKS:
        blank = counted(board_of(puzzle).sums.count(0), "clue")
        console.say(f"{word}: {blank} are still blank", *_next_clue_lines(puzzle, found))
        advice = f"To have the rest filled in: {_command('complete')}"
    elif found.verdict == Verdict.MULTIPLE:
        extent = f"{counted(len(found.open), 'open cell')} in {counted(len(found.areas), 'area')}"
        console.say(f"{word}: {extent}", *_ambiguity_lines(puzzle, found))
        advice = f"To make it unique: {_command('repair', '--by sums')} (or --by givens)"
    else:
        console.say(f"{word}: {found.reason or 'there is nothing to mend'}")
    if not as_json:
        if found.verdict == Verdict.MULTIPLE and not found.complete:
            console.say("Time ran out. Each digit shown is in some solution, but more may be open.")
        console.say(*map(console.wrapped, found.notes))
        console.note(*filter(None, [advice]))
    console.finish(max(EXIT_OF[found.verdict], Exit.FAULT if differs else Exit.DONE))


def _command(name: str, *rest: str) -> str:
    return console.command_line(name, shared.file_name(), *rest)


def _grouped(findings: Sequence[Finding]) -> Iterator[str]:
    for rule, group in groupby(findings, lambda finding: finding.rule):
        texts = [finding.text for finding in group]
        if len(texts) == 1:
            yield console.wrapped(f"{rule}: {texts[0]}", "", "  ")
            continue
        yield f"{rule} ({len(texts)}):"
        shown = texts if len(texts) <= 4 else texts[:3]
        yield from (console.wrapped(text, "  ", "    ") for text in shown)
        if len(shown) < len(texts):
            yield f"  and {len(texts) - len(shown)} more, which --json lists"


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
            gravest = [finding for finding in found if finding.rule == found[0].rule]
            marked = {(cell, "cell") for finding in gravest for cell in finding.cells}
            console.say(draw(puzzle, console.look(), marked=marked))
        console.say(*_grouped(found))
    else:
        console.say("No house rule is broken.")
    console.finish(Exit.FAULT if found else Exit.DONE)
