"""The `diagnose` command."""

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import ForOnePuzzle
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import EXIT_OF, Exit
from kakuro_sat.cli.output.diagnoses import (
    MOST_BLANKS,
    ambiguity_lines,
    conflict_lines,
    key_lines,
    next_clue_lines,
)
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import counted
from kakuro_sat.solving.context import DEFAULT_TIMEOUT, Options


@click.command(cls=ForOnePuzzle)
@shared.puzzle_file
@shared.key
@shared.seed
@shared.as_json
@shared.solving(DEFAULT_TIMEOUT)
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
    key = shared.read_key(answer, puzzle)
    found = kakuro_sat.diagnose(puzzle, seed=seed, answer=key, **options)
    differs_from_key = bool(key) and _has_changes_for_key(found)
    if as_json:
        console.emit_json(reports.diagnosis(found))
    else:
        if differs_from_key:
            advice = _show_differences(puzzle, found, answer)
        else:
            advice = _show_diagnosis(puzzle, found)
        if found.verdict == Verdict.MULTIPLE and not found.complete:
            console.say("Time ran out. Each digit shown is in some solution, but more may be open.")
        console.say(*map(console.wrapped, found.notes))
        if found.against_key:
            advice = "`repair` keeps the theme, so mend the key or take those highlights away."
        if advice:
            console.note(advice)
    if differs_from_key:
        console.finish(max(EXIT_OF[found.verdict], Exit.FAULT))
    console.finish(EXIT_OF[found.verdict])


def _has_changes_for_key(found: kakuro_sat.Diagnosis) -> bool:
    if found.troubles:
        return True
    # Beside open cells, a layout fix is a guess at the cause of those, and is not from the key.
    return bool(found.layout_fixes) and not found.open


def _show_differences(puzzle: Puzzle, found: kakuro_sat.Diagnosis, key_file: str | None) -> str:
    """Print how the puzzle differs from its key, and return the advice on what to run next."""
    word = console.verdict_word(found.verdict)
    console.say(f"{word}: the puzzle differs from the key", *key_lines(puzzle, found))
    flags = ["--answer", console.file_word(key_file)] if key_file else []
    return f"To apply that: {_command('repair', *flags)}"


def _show_diagnosis(puzzle: Puzzle, found: kakuro_sat.Diagnosis) -> str:
    """Print the verdict with its causes, and return the advice, if any, on what to run next."""
    word = console.verdict_word(found.verdict)
    if found.verdict == Verdict.NONE:
        console.say(console.wrapped(f"{word}: {found.reason}", "", "  "))
        console.say(*conflict_lines(puzzle, found))
        if not found.fixes:
            return ""
        if found.fixes[0].verdict == Verdict.UNIQUE:
            # `repair` makes the fewest changes, and a likelier fix may have more.
            if len(found.troubles) == 1 and found.troubles[0].fixes[0] != found.fixes[0]:
                return ""
            return f"To apply the best: {_command('repair')}"
        return f"To make it unique in few changes: {_command('repair')}"
    if found.verdict == Verdict.MULTIPLE and len(found.blanks) > MOST_BLANKS:
        blank = counted(board_of(puzzle).sums.count(0), "clue")
        console.say(f"{word}: {blank} are still blank", *next_clue_lines(puzzle, found))
        return f"To have the rest filled in: {_command('complete')}"
    if found.verdict == Verdict.MULTIPLE:
        extent = f"{counted(len(found.open), 'open cell')} in {counted(len(found.areas), 'area')}"
        console.say(f"{word}: {extent}", *ambiguity_lines(puzzle, found))
        if any(blank.completable for blank in found.blanks):
            complete, repair = _command("complete"), _command("repair")
            return f"To have the rest filled in: {complete}\nTo just make it unique: {repair}"
        if puzzle.highlights:  # it may be that no change of sums keeps the theme
            return f"To make it unique: {_command('repair', '--by givens')} (or try --by sums)"
        return f"To make it unique: {_command('repair', '--by sums')} (or --by givens)"
    console.say(f"{word}: {found.reason or 'there is nothing to mend'}")
    return ""


def _command(name: str, *rest: str) -> str:
    return console.command_line(name, shared.file_name(), *rest)
