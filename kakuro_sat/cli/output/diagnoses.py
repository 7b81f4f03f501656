"""The lines that `diagnose` prints: conflicts and fixes, open cells, and the next clue."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, groupby
from string import ascii_uppercase
from typing import TYPE_CHECKING

from kakuro_sat.cli.output import console
from kakuro_sat.core.board import Cell, Layout, without
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import counted, listed, ranges, spelled
from kakuro_sat.drawing.terminal import draw, draw_open
from kakuro_sat.presolve import arithmetic

if TYPE_CHECKING:
    from kakuro_sat import BlankClue, Clue, Diagnosis, Fix, Trouble


# How much is printed. --json lists everything.
_MOST_FIXES = 10
_MOST_FIXES_EACH = 5  # where there are several troubles
_MOST_LAYOUT_FIXES = 3
_MOST_CELLS = 8
MOST_BLANKS = 8

_COLUMN_WIDTH = 20
_MOST_COLUMNS = 4
_FEW_CANDIDATES = 3  # a cell with no more is settled, or nearly so

_OUTCOMES = {Verdict.UNIQUE: "unique", Verdict.MULTIPLE: "solvable, but not unique"}


def _outcome(verdict: Verdict) -> str:
    """What the puzzle is after a fix. Every fix leaves a solution, even if time then ran out."""
    return _OUTCOMES.get(verdict, "solvable")


def _place_of(clue: Clue) -> tuple[Cell, str]:
    """Where `draw` marks a clue: on one side of a black cell, or on the white cell of a given."""
    return clue.cell, "cell" if clue.kind == "given" else clue.kind


def _marks(troubles: Sequence[Trouble]) -> Mapping[tuple[Cell, str], str]:
    """The clues to mark on the grid. Where there are several troubles, each has a letter."""
    marks: dict[tuple[Cell, str], str] = {}
    for letter, trouble in zip(cycle(ascii_uppercase), troubles):
        total = trouble.total
        places = list(map(_place_of, (*total.clues, *total.against) if total else trouble.conflict))
        if total:
            places += [(cell, "cell") for cell in total.boundary]
        marks |= dict.fromkeys(places, letter if len(troubles) > 1 else "")
    return marks


def _in_columns(clues: Sequence[Clue]) -> Iterator[str]:
    indent = "  "
    room = console.look().width - len(indent) - 1
    columns = max(1, min(_MOST_COLUMNS, room // _COLUMN_WIDTH))
    for start in range(0, len(clues), columns):
        row = [str(clue).ljust(_COLUMN_WIDTH) for clue in clues[start : start + columns]]
        yield indent + "".join(row).rstrip()


def _numbered(fixes: Sequence[Fix], most: int, outcomes: Mapping[Verdict, str]) -> Iterator[str]:
    for number, fix in enumerate(fixes[:most], 1):
        slip = f" ({fix.slip})" if fix.slip else ""
        outcome = f": {outcomes[fix.verdict]}" if fix.verdict in outcomes else ""
        yield console.wrapped(f"{fix}{slip}{outcome}", f"{number:>3}. ", "     ")
    if len(fixes) > most:
        yield f"     and {len(fixes) - most} more, which --json lists"


def _layout_lines(found: Diagnosis) -> Iterator[str]:
    for fix in found.layout_fixes[:_MOST_LAYOUT_FIXES]:
        yield f"The layout may be mistyped. With {fix}: {_outcome(fix.verdict)}"


def conflict_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    """Word a diagnosis of no solution: the clues that cannot all hold, and the fixes."""
    # The reason already gives the totals of a lone region, unless one clue is out of reach.
    if len(found.imbalances) > 1 or arithmetic.out_of_reach(board_of(puzzle)):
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
    if len(found.troubles) > 1:
        yield from _several_troubles(found)
    else:
        yield from _one_trouble(found)
    if not found.complete:
        yield "A limit cut the search short, so there may be other fixes."


def _one_trouble(found: Diagnosis) -> Iterator[str]:
    total = found.troubles[0].total
    if total:
        yield console.wrapped(f"In brackets, {total.text}")
    elif len(found.conflict) == 1:
        yield f"This cannot hold: {found.conflict[0]}."
    else:
        yield f"The {spelled(len(found.conflict))} in brackets cannot all hold:"
        yield from _in_columns(found.conflict)
    if not found.minimal and not total:
        yield "A limit cut the search short, so some of them may be innocent."
    fixes = found.troubles[0].fixes
    yield ""
    if found.fixes:
        yield "Fixes, best first:"
        yield from _numbered(fixes, _MOST_FIXES, _OUTCOMES | {Verdict.UNKNOWN: "solvable"})
    elif fixes:
        yield "No change of a few clues gave a solution. These would end this conflict:"
        yield from _numbered(fixes, _MOST_FIXES_EACH, {})
    else:
        yield "No change of a few clues helps."


def _several_troubles(found: Diagnosis) -> Iterator[str]:
    yield f"There are {spelled(len(found.troubles))} separate troubles. Each needs its own fix."
    # To say that a fix leads to no unique puzzle helps only if another fix does.
    verdicts = {fix.verdict for trouble in found.troubles for fix in trouble.fixes}
    outcomes = {}
    if Verdict.UNIQUE in verdicts:
        outcomes[Verdict.MULTIPLE] = "not part of a unique puzzle"
    for letter, trouble in zip(ascii_uppercase, found.troubles, strict=False):
        yield ""
        if trouble.total:
            yield console.wrapped(f"{letter}: {trouble.total.text}", "", "  ")
        else:
            these = "these cannot all" if len(trouble.conflict) > 1 else "this cannot"
            yield f"{letter}: {these} hold:"
            yield from _in_columns(trouble.conflict)
        yield from _numbered(trouble.fixes, _MOST_FIXES_EACH, outcomes)
    if found.fixes:
        best = found.fixes[0]
        yield ""
        yield console.wrapped(f"Best together: {best}: {_outcome(best.verdict)}", "", "  ")


def key_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    """Word the changes that would make a puzzle agree with the setter's key."""
    marked = [_place_of(clue) for clue in found.conflict]
    marked += [(fix.cell, "cell") for fix in found.layout_fixes]
    yield from ["", draw(puzzle, console.look(), marked=marked), "", "To agree with the key:"]
    yield from (f"  {fix}" for fix in found.layout_fixes)
    yield from (f"  {change}" for fix in found.fixes for change in fix.changes)
    best = found.fixes[0] if found.fixes else found.layout_fixes[0]
    yield f"It is then {_outcome(best.verdict)}."


def ambiguity_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    """Word a diagnosis of several solutions: where they differ, and what blank clues could be."""
    yield from ["", draw_open(puzzle, console.look(), found.open, found.solution), ""]
    for number, area in enumerate(found.areas, 1):
        cells = f"{counted(len(area.cells), 'cell')}, {listed(area.cells, most=_MOST_CELLS)}"
        yield console.wrapped(f"Area {number}: {area.swap or cells}.", "", "  ")
    for blank in found.blanks:
        text = f"{blank.cell} {blank.kind} is blank. It could be {ranges(blank.sums)}"
        if blank.unique:
            text += f"; {ranges(blank.unique)} would make the puzzle unique"
        elif blank.completable:
            text += f"; with {ranges(blank.completable)}, the other blanks can make it unique"
        else:
            text += "; no unique puzzle was found from any of them"
        yield console.wrapped(f"{text}.", "", "  ")
    yield from _layout_lines(found)


def next_clue_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    """Word what is settled on a mostly blank grid, and the clues that would extend it."""
    layout, settled = board_of(puzzle).layout, without(found.solution, found.open)
    nearby = [blank for blank in found.blanks if _touches_the_settled(blank, layout, found)]
    shown = sorted(nearby or found.blanks, key=_most_helpful_first)[:MOST_BLANKS]
    marked = [(blank.cell, blank.kind) for blank in shown]
    yield from ["", draw(puzzle, console.look(), settled, marked), ""]
    done = len(layout.cells) - len(found.open)
    yield f"{done} of {len(layout.cells)} digits are settled. The next clue could be:"
    if not any(blank.completable for blank in found.blanks):
        yield "(No unique puzzle was found from any of these. What you typed may have to change.)"
    for blank in shown:
        yield console.wrapped(f"{blank.cell} {blank.kind}: {_choices(blank)}", "  ", "      ")
    if more := len(found.blanks) - len(shown):
        yield f"--json lists the other {counted(more, 'blank clue')} too."


def _touches_the_settled(blank: BlankClue, layout: Layout, found: Diagnosis) -> bool:
    """Whether the clue's run has a cell that is settled, or nearly so."""
    run = layout.run_of(blank.cell, blank.kind)
    candidates = [found.open.get(layout.place(cell), ()) for cell in layout.runs[run]]
    return any(len(digits) <= _FEW_CANDIDATES for digits in candidates)


def _most_helpful_first(blank: BlankClue) -> tuple[bool, int, int]:
    """Sort key: clues with a choice of sums, then those that settle most, then with few sums."""
    has_no_choice = len(blank.sums) == 1
    most_settled = max(blank.forces[total] for total in blank.completable or blank.sums)
    return has_no_choice, -most_settled, len(blank.sums)


def _choices(blank: BlankClue) -> str:
    """First the sums from which a unique puzzle was found, and then the others."""
    others = [total for total in blank.sums if total not in blank.completable]
    if not (blank.completable and others):
        return _by_force(blank, blank.sums)
    proved = _by_force(blank, blank.completable)
    return f"{proved}. No unique puzzle was found with {ranges(others)}"


def _by_force(blank: BlankClue, totals: Sequence[int]) -> str:
    """The sums, grouped by how many digits they settle: "3 or 17 (two new digits); 5-15"."""
    strongest_first = sorted(totals, key=lambda total: -blank.forces[total])
    groups = []
    for new_digits, sums in groupby(strongest_first, blank.forces.get):
        text = ranges(list(sums))
        if new_digits:
            text += f" ({counted(new_digits, 'new digit')})"
        groups.append(text)
    return "; ".join(groups)
