"""The `diagnose` command."""

from __future__ import annotations

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import EXIT_OF, Exit
from kakuro_sat.cli.diagnoses import (
    MOST_BLANKS,
    ambiguity_lines,
    conflict_lines,
    key_lines,
    next_clue_lines,
)
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import counted
from kakuro_sat.solving.context import PATIENCE, Options


def _command(name: str, *rest: str) -> str:
    return console.command_line(name, shared.file_name(), *rest)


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
        console.say(f"{word}: the puzzle differs from the key", *key_lines(puzzle, found))
        advice = f"To apply that: {_command('repair', '--answer', console.file_word(answer or ''))}"
    elif found.verdict == Verdict.NONE:
        console.say(console.wrapped(f"{word}: {found.reason}", "", "  "))
        console.say(*conflict_lines(puzzle, found))
        settled = found.fixes and found.fixes[0].verdict == Verdict.UNIQUE
        aim = "apply the best" if settled else "make it unique in few changes"
        advice = f"To {aim}: {_command('repair')}" * bool(found.fixes)
    elif found.verdict == Verdict.MULTIPLE and len(found.blanks) > MOST_BLANKS:
        blank = counted(board_of(puzzle).sums.count(0), "clue")
        console.say(f"{word}: {blank} are still blank", *next_clue_lines(puzzle, found))
        advice = f"To have the rest filled in: {_command('complete')}"
    elif found.verdict == Verdict.MULTIPLE:
        extent = f"{counted(len(found.open), 'open cell')} in {counted(len(found.areas), 'area')}"
        console.say(f"{word}: {extent}", *ambiguity_lines(puzzle, found))
        advice = f"To make it unique: {_command('repair', '--by sums')} (or --by givens)"
    else:
        console.say(f"{word}: {found.reason or 'there is nothing to mend'}")
    if not as_json:
        if found.verdict == Verdict.MULTIPLE and not found.complete:
            console.say("Time ran out. Each digit shown is in some solution, but more may be open.")
        console.say(*map(console.wrapped, found.notes))
        console.note(*filter(None, [advice]))
    console.finish(max(EXIT_OF[found.verdict], Exit.FAULT if differs else Exit.DONE))
