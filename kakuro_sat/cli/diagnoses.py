"""The lines that `diagnose` prints: conflicts and fixes, open cells, and the next clue."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import TYPE_CHECKING

from kakuro_sat.cli import console
from kakuro_sat.core.board import Cell
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import counted, listed, ranges, spelled
from kakuro_sat.drawing.terminal import draw, draw_open
from kakuro_sat.presolve import arithmetic

if TYPE_CHECKING:
    from kakuro_sat import BlankClue, Clue, Diagnosis, Fix, Trouble


_MOST_FIXES = 10


MOST_BLANKS = 8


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


def conflict_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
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


def key_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    marked = [(c.cell, "cell" if c.kind == "given" else c.kind) for c in found.conflict]
    marked += [(fix.cell, "cell") for fix in found.layout_fixes]
    yield from ["", draw(puzzle, console.look(), marked=marked), "", "To agree with the key:"]
    yield from (f"  {fix}" for fix in found.layout_fixes)
    yield from (f"  {change}" for fix in found.fixes for change in fix.changes)
    verdict = (found.fixes or found.layout_fixes)[0].verdict
    yield f"It is then {_OUTCOMES.get(verdict, 'solvable')}."


def ambiguity_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
    yield from ["", draw_open(puzzle, console.look(), found.open, found.solution), ""]
    for number, area in enumerate(found.areas, 1):
        cells = f"{counted(len(area.cells), 'cell')}, {listed(area.cells, most=8)}"
        yield console.wrapped(f"Area {number}: {area.swap or cells}.", "", "  ")
    for blank in found.blanks:
        unique = f"; {ranges(blank.unique)} would make the puzzle unique" * bool(blank.unique)
        text = f"{blank.cell} {blank.kind} is blank. It could be {ranges(blank.sums)}{unique}."
        yield console.wrapped(text, "", "  ")
    yield from _layout_lines(found)


def next_clue_lines(puzzle: Puzzle, found: Diagnosis) -> Iterator[str]:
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
    shown = edge[:MOST_BLANKS]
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
