"""Deduce, always with the easiest technique that makes progress. Grades are made from this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import ONLY
from kakuro_sat.logic.marks import Deduction, Marks
from kakuro_sat.logic.techniques import TECHNIQUES, Technique, in_run
from kakuro_sat.system.clock import Clock


class Inference(NamedTuple):
    """A deduction that was acted on. `choices` counts those that were on offer at its rank."""

    technique: Technique
    deduction: Deduction
    placed: dict[int, int]
    choices: int


class _Offers:
    """One technique's deductions, by run or cell, looked at again only where marks changed."""

    def __init__(self, technique: Technique, marks: Marks) -> None:
        self.technique = technique
        self.marks = marks
        self.stale = dict.fromkeys(reversed(range(len(marks.open))))
        self.placing: dict[int, Deduction] = {}
        self.narrowing: dict[int, Deduction] = {}

    def refresh(self, clock: Clock) -> None:
        marks, technique = self.marks, self.technique
        if technique.on_grid:
            self._note(0, next(technique.on_grid(marks, clock), None))
        elif technique.at_cell:
            for cell in {cell: 0 for run in self.stale for cell in marks.layout.runs[run]}:
                self._note(cell, None if marks.fill[cell] else technique.at_cell(marks, cell))
        elif technique.in_run:
            for run in self.stale:
                self._note(run, in_run(technique.in_run, marks, run) if marks.open[run] else None)
        self.stale.clear()

    def _note(self, key: int, deduction: Deduction | None) -> None:
        self.placing.pop(key, None)
        self.narrowing.pop(key, None)
        if deduction:
            candidates = self.marks.candidates
            places = any(ONLY[candidates[cell] & mask] for cell, mask in deduction.keep.items())
            (self.placing if places else self.narrowing)[key] = deduction


class Deducer:
    """The board must have a solution."""

    def __init__(self, board: Board, clock: Clock, hardest: int = TECHNIQUES[-1].rank) -> None:
        self.marks = Marks(board)
        self._clock = clock
        self._left = len(self.marks.open_cells())
        self._offers = [_Offers(t, self.marks) for t in TECHNIQUES if t.rank <= hardest]
        self._ranks = [list(same) for _, same in groupby(self._offers, lambda o: o.technique.rank)]

    @property
    def finished(self) -> bool:
        return not self._left

    def inferences(self) -> Iterator[Inference]:
        while self._left and (inference := self._next()):
            yield inference

    def _next(self) -> Inference | None:
        self._clock.check(f"{self._left} cells open")
        for rank in self._ranks:
            for offers in rank:
                offers.refresh(self._clock)
            piles = [(o, o.placing) for o in rank] + [(o, o.narrowing) for o in rank]
            for offers, pile in piles:
                if pile:
                    choices = sum(len(pile) for _, pile in piles)
                    # The newest offer is next to the last inference, which is where a person looks.
                    _, deduction = pile.popitem()
                    return Inference(offers.technique, deduction, self._apply(deduction), choices)
        return None

    def _apply(self, deduction: Deduction) -> dict[int, int]:
        marks = self.marks
        for cell, mask in deduction.keep.items():
            marks.candidates[cell] &= mask
        placed = {c: ONLY[marks.candidates[c]] for c in deduction.keep if ONLY[marks.candidates[c]]}
        touched = list(deduction.keep)
        for cell, digit in placed.items():
            touched += marks.write(cell, digit)
        self._left -= len(placed)
        self._touch(touched)
        return placed

    def _touch(self, cells: Iterable[int]) -> None:
        runs = {run: None for cell in cells for run in self.marks.runs_of(cell)}
        for offers in self._offers:
            offers.stale |= runs
