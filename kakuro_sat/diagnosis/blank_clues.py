"""The sums that each blank clue could take, and how much each of them would settle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.digits import SIZE
from kakuro_sat.core.edits import changed, clue_of
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.findings import BlankClue
from kakuro_sat.kernel.trial import FOUND, REFUTED, Trial
from kakuro_sat.presolve.blanks import possible_sums
from kakuro_sat.presolve.narrowing import narrow
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide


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
    narrowed = narrow(board)
    for cell in layout.cells:
        narrowed.restrict(cell, seen[cell])
    open_cells = narrowed.open_cells()
    trial = Trial(narrowed, context.clock)
    trial.focus(open_cells)
    trial.prefer({cell: solution[cell] for cell in open_cells})

    def verdict_with(run: int, total: int) -> Verdict:
        trial.allow(20 * len(open_cells) + 500 if context.shortcuts else 0)
        if (first := trial.find()) == REFUTED:
            return Verdict.NONE
        if first == FOUND and (second := trial.find_rival()) in (FOUND, REFUTED):
            return Verdict.MULTIPLE if second == FOUND else Verdict.UNIQUE
        return decide(changed(board, {run: total}), context).verdict

    for run in blanks:
        context.clock.begin(f"trying sums for {layout.name(run)}")
        forces, unique = {}, []
        for total in possible_sums(narrowed, run):
            mark = narrowed.top
            narrowed.least[run] = narrowed.most[run] = total
            narrowed.wake(run)
            verdict = verdict_with(run, total) if narrowed.narrow() else Verdict.NONE
            context.clock.check()
            if verdict == Verdict.UNIQUE:
                unique.append(total)
                forces[total] = len(open_cells)
            elif verdict == Verdict.MULTIPLE:
                touched = {narrowed.trail[at] >> 9 for at in range(mark, narrowed.top)}
                forces[total] = sum(SIZE[narrowed.candidates[cell]] == 1 for cell in touched)
            narrowed.undo(mark)
        narrowed.least[run], narrowed.most[run] = 0, 45
        clue = clue_of(board, run)
        yield BlankClue(
            clue.cell, clue.kind, tuple(forces), tuple(unique), FrozenMap(forces.items())
        )
