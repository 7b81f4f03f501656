"""Contradiction: suppose a digit, and follow it from run to run until one cannot be filled."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kakuro_sat.core.digits import BIT, DIGITS, SIZE
from kakuro_sat.core.supports import supports
from kakuro_sat.logic.marks import Deduction, Marks, cells_text, either
from kakuro_sat.system.clock import Clock


class _Link(NamedTuple):
    run: int
    before: tuple[int, ...]
    after: tuple[int, ...]  # all 0 in the last link


class _Supposer:
    def __init__(self, marks: Marks) -> None:
        self.marks = marks
        self.totals = [marks.left(run) for run in range(len(marks.open))]

    def _link(self, run: int, supposed: dict[int, int]) -> _Link:
        cells, candidates = self.marks.open[run], self.marks.candidates
        before = tuple([supposed.get(cell, candidates[cell]) for cell in cells])
        after = supports(self.totals[run], before)
        if after != before:
            supposed.update(zip(cells, after, strict=True))
        return _Link(run, before, after)

    def spread(self, cell: int, digit: int, waves: int) -> list[int] | None:
        """The runs that lead to a broken one, if that is within so many waves of the cell."""
        marks = self.marks
        supposed = {cell: BIT[digit]}
        trail = []
        wave = dict.fromkeys(marks.runs_of(cell))
        while wave and (waves := waves - 1) >= 0:
            due, wave = wave, {}
            for run in due:
                link = self._link(run, supposed)
                if link.after == link.before:
                    continue
                changed = self.changed(link)
                trail.append((run, changed))
                if not link.after[0]:
                    return self._causes(trail)
                crossing = marks.layout.crossing(run)
                wave |= dict.fromkeys(crossing[other] for other in changed)
        return None

    def changed(self, link: _Link) -> list[int]:
        triples = zip(self.marks.open[link.run], link.before, link.after, strict=True)
        return [cell for cell, before, after in triples if before != after]

    def _causes(self, trail: list[tuple[int, list[int]]]) -> list[int]:
        chain: list[int] = []
        read: set[int] = set()
        for run, changed in reversed(trail):
            if not chain or not read.isdisjoint(changed):
                chain.append(run)
                read.update(self.marks.open[run])
        return chain[::-1]

    def follow(self, cell: int, digit: int, chain: Sequence[int]) -> list[_Link] | None:
        supposed = {cell: BIT[digit]}
        links = []
        for run in chain:
            links.append(self._link(run, supposed))
            if not links[-1].after[0]:
                return links
        return None

    def shortened(self, cell: int, digit: int, chain: list[int]) -> list[int]:
        for at in reversed(range(len(chain) - 1)):
            if self.follow(cell, digit, shorter := chain[:at] + chain[at + 1 :]):
                chain = shorter
        return chain


def contradiction(marks: Marks, clock: Clock) -> Deduction | None:
    supposer = _Supposer(marks)
    best: tuple[int, int, list[int]] | None = None
    cells = sorted(marks.open_cells(), key=lambda cell: SIZE[marks.candidates[cell]])
    for cell in cells:
        clock.check()
        for digit in DIGITS[marks.candidates[cell]]:
            # A chain has a link in every wave, so a shorter one lies within fewer waves.
            waves = len(best[2]) - 1 if best else len(cells)
            if chain := supposer.spread(cell, digit, waves):
                chain = supposer.shortened(cell, digit, chain)
                if not best or len(chain) < len(best[2]):
                    best = cell, digit, chain
    if not best:
        return None
    cell, digit, chain = best
    read = {other for run in chain for other in marks.open[run]}
    needs = {other: marks.every & ~marks.candidates[other] for other in read}
    text = _chain_text(supposer, cell, digit, chain)
    return Deduction({cell: marks.every ^ BIT[digit]}, needs, chain, lambda: text)


def _chain_text(supposer: _Supposer, cell: int, digit: int, chain: list[int]) -> str:
    marks = supposer.marks
    links = supposer.follow(cell, digit, chain) or []
    lines = [f"Suppose that {marks.name(cell)} is {digit}."]
    for number, link in enumerate(links):
        cells = marks.open[link.run]
        known = cells_text(
            [(marks.name(c), either(m)) for c, m in zip(cells, link.before, strict=True)]
        )
        used_later = {other for later in links[number + 1 :] for other in marks.open[later.run]}
        after = dict(zip(cells, link.after, strict=True))
        follows = [
            (marks.name(c), either(after[c])) for c in supposer.changed(link) if c in used_later
        ]
        total = supposer.totals[link.run]
        failure = f"No different digits from these {f'make {total}' if total else 'fill it'}."
        outcome = f"Then {cells_text(follows)}." if link.after[0] else failure
        lines.append(f"  - {marks.describer(link.run)()}. {known}. {outcome}")
    return "\n".join([*lines, "The supposition fails"])
