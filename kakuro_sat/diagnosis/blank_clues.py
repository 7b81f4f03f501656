"""The sums that each blank clue could take, and how much each of them would settle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.edits import changed, clue_of
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.outcomes import Found, GaveUp, Refuted
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.findings import BlankClue
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.kernel.search import Search
from kakuro_sat.presolve.blanks import possible_sums
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

# Depth-first search gets this many revisions for one sum, and more for each open cell. If it gives
# up, the whole pipeline takes over.
_REVISIONS, _REVISIONS_A_CELL = 500, 20


def blank_clues(
    board: Board, solution: Fill, seen: Sequence[int], context: Context, only: int | None = None
) -> Iterator[BlankClue]:
    """`seen` has, for each cell, every digit that it has in some solution. `only` is a run."""
    layout = board.layout
    blanks = [
        run
        for run, total in enumerate(board.sums)
        if not total and layout.clue_cell(run) is not None and only in (None, run)
    ]
    if not blanks:
        return
    candidates = Candidates(board)
    for cell in layout.cells:
        candidates.restrict(cell, seen[cell])
    open_cells = candidates.open_cells()
    search = Search(candidates, context.clock)
    search.prefer({cell: solution[cell] for cell in open_cells})
    effort = _REVISIONS + _REVISIONS_A_CELL * len(open_cells)

    def verdict_with(run: int, total: int) -> Verdict:
        """The candidates must be under the supposition of that sum."""
        first = search.find(open_cells, effort) if context.shortcuts else GaveUp()
        if isinstance(first, Refuted):
            return Verdict.NONE
        if isinstance(first, Found):
            second = search.find_second(first.digits, effort)
            if isinstance(second, Found):
                return Verdict.MULTIPLE
            if isinstance(second, Refuted):
                return Verdict.UNIQUE
        return decide(changed(board, {run: total}), context).verdict

    for run in blanks:
        context.clock.begin(f"trying sums for {layout.name(run)}")
        forces, unique = {}, []
        for total in possible_sums(candidates, run):
            with candidates.supposing(sums={run: total}) as supposition:
                verdict = verdict_with(run, total) if supposition.holds else Verdict.NONE
                context.clock.check()
                if verdict == Verdict.UNIQUE:
                    unique.append(total)
                    forces[total] = len(open_cells)
                elif verdict == Verdict.MULTIPLE:
                    forces[total] = len(supposition.settled_cells())
        clue = clue_of(board, run)
        yield BlankClue(
            clue.cell, clue.kind, tuple(forces), tuple(unique), FrozenMap(forces.items())
        )
