"""Print a verdict, with its solutions, its proof and its effort, or the changes behind it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.cli.output import console
from kakuro_sat.core.board import Solution
from kakuro_sat.core.puzzle import Puzzle, written_in
from kakuro_sat.core.results import Result, Stage, Verdict, differences
from kakuro_sat.core.words import counted, listed, printable
from kakuro_sat.drawing.terminal import draw
from kakuro_sat.formats.grid import bare_commas
from kakuro_sat.formats.writing import text_of
from kakuro_sat.solving.context import Options

if TYPE_CHECKING:
    from kakuro_sat import Repair
    from kakuro_sat.scanning.findings import ScannedPuzzle


def solution_text(puzzle: Puzzle, solution: Solution, to: str | None, output: str | None) -> str:
    """Write a solution: in the named format, or drawn on a terminal, or else as bare `commas`."""
    if to:
        return text_of(puzzle, to, solution)
    if console.on_terminal() and not output:
        return draw(puzzle, console.look(), solution) + "\n"
    return bare_commas(written_in(puzzle, solution))


def verdict_detail(result: Result) -> str:
    if result.solution and result.second:
        cells = differences(result.solution, result.second)
        return f"two solutions differ in {listed(cells, most=6)}"
    return result.reason or "this is the only solution"


def caveats(result: Result, blank_clues: str, seen: ScannedPuzzle | None) -> list[str]:
    """What a reader of the verdict must know too: blank clues, doubts and wrong printed answers."""
    found = [blank_clues] if blank_clues else []
    if seen:
        # Where the doubts have made the verdict unknown, its reason has told of them already.
        if seen.doubts and result.verdict != Verdict.UNKNOWN:
            found.append(doubted(len(seen.doubts)))
        found += [answer.text for answer in seen.answers if answer.status == "wrong"]
    return found


def doubted(count: int) -> str:
    return f"on a doubted reading, with {counted(count, 'doubt')}"


def verdict_line(word: str, result: Result, remarks: Sequence[str]) -> str:
    line = f"{word}: {verdict_detail(result)}"
    return f"{line} ({'; '.join(remarks)})" if remarks else line


def warn_if_proof_is_missing(result: Result, source: str = "") -> None:
    """Warn if time ran out during the SAT proof. Only then has a unique puzzle a reason."""
    if result.verdict == Verdict.UNIQUE and result.reason:
        console.warn(["the SAT proof was cut short, so `unique` rests on presolve alone"], source)


def _proof_line(result: Result, options: Options) -> str:
    stages = {stage.name: stage for stage in result.stats}
    size = stages["encoding"]
    solver = options.get("solver", "")
    if options.get("solver_command"):
        prover = "the outside solver"
    elif solver.startswith("cadical"):
        prover = "CaDiCaL"
    else:
        prover = printable(solver)
    ending = "second solve UNSAT" if result.solution else "UNSAT"
    return f"proved by {prover}: {size.variables:,} variables, {size.clauses:,} clauses, {ending}"


def draw_result(puzzle: Puzzle, result: Result, options: Options, remarks: Sequence[str]) -> None:
    look = console.look()
    if puzzle.title:
        console.say(puzzle.title)
    if result.solution and result.second:
        marked = {(cell, "cell") for cell in differences(result.solution, result.second)}
        console.say("One solution:", draw(puzzle, look, result.solution, marked))
        console.say("Another:", draw(puzzle, look, result.second, marked))
    elif result.solution:
        console.say(draw(puzzle, look, result.solution))
    console.say(verdict_line(console.verdict_word(result.verdict), result, remarks))
    if result.proof == "sat":
        console.say(_proof_line(result, options))


def show_stats(stats: Iterable[Stage]) -> None:
    row = "{:<20}{:>11}{:>12}{:>11}{:>10}".format
    console.note(row("stage", "variables", "clauses", "conflicts", "seconds"))
    for stage in stats:
        seconds = f"{stage.seconds:.4f}"
        conflicts = "unknown" if stage.conflicts is None else stage.conflicts
        console.note(row(stage.name, stage.variables, stage.clauses, conflicts, seconds))


def point_to_diagnose(source: str) -> None:
    console.note(f"To see why, and how to mend it: {console.command_line('diagnose', source)}")


def print_repair(found: Repair, to: str, output: str | None, as_json: bool, summary: str) -> None:
    text = kakuro_sat.dumps(found.puzzle, to)
    if as_json:
        console.emit_json(reports.repair(found, text), output)
        return
    console.emit(text, output)
    console.note(*found.notes, *map(str, found.changes), f"unique: {summary}")
    if not found.complete:
        console.note("Time ran out, so this is the best found so far. --timeout gives it longer.")
