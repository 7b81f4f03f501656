"""Readings that are legal, but that a slip in the file explains better."""

from __future__ import annotations

from collections.abc import Iterator

from kakuro_sat.core.puzzle import Puzzle, board_of

_FEW_GIVENS = 3


def _as_clue(total: int, direction: str) -> str:
    return f"\\{total}" if direction == "across" else f"{total}\\"


def doubts(puzzle: Puzzle) -> Iterator[str]:
    layout, sums, givens, _ = board_of(puzzle)
    if not any(sums):
        if givens and (empty := [cell for cell in layout.cells if cell not in givens]):
            yield (
                "there are no clues, so the digits are read as givens. For sums to be read off "
                f"them, every white cell needs one, and {layout.place(empty[0])} is empty."
            )
        return
    if len(givens) == len(layout.cells):
        yield "every white cell is a given, as if the answer had been typed in"
    # A clue that lost its backslash is missing from the total of its side.
    surplus = 2 * sum(sums[: layout.across_runs]) - sum(sums) if givens else 0
    for cell, digit in givens.items() if len(givens) <= _FEW_GIVENS else ():
        run, other = (layout.down[cell], layout.across[cell])[:: 1 if surplus > 0 else -1]
        only_blank = sums[run] and sums.count(0) == (not sums[other])
        if digit == abs(surplus) and only_blank and layout.runs[run][-1] != cell:
            yield (
                f"{layout.place(cell)} is read as a given, and the totals differ by just that "
                f"much. If it is a clue, write {_as_clue(digit, layout.direction(run))}."
            )
    if all(sums):
        return
    unclued = [
        cell for cell in layout.cells if not sums[layout.across[cell]] + sums[layout.down[cell]]
    ]
    edge = [cell for cell in unclued if 1 in layout.place(cell) and cell not in givens]
    if edge:
        place = layout.place(edge[0])
        yield f"{place} is read as a white cell with no clue. If it is a block, write X there."
    if sums.count(0) <= 2 + len(sums) // 10:
        for cell, digit in givens.items():
            for run in layout.across[cell], layout.down[cell]:
                if not sums[run] and layout.runs[run][0] == cell and layout.runs[run][1:]:
                    clue = _as_clue(digit, layout.direction(run))
                    yield (
                        f"{layout.place(cell)} is read as a given that starts a run with no clue. "
                        f"If it is the clue, write {clue}."
                    )
