"""Contradiction: suppose a digit, and follow it from run to run until one cannot be filled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kakuro_sat.core.digits import BIT, DIGITS, ONLY, SIZE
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


_SPARE_LINKS = 1  # a chain a little longer than the shortest may lead to a digit much sooner


def contradictions(marks: Marks, clock: Clock) -> Iterator[Deduction]:
    """The shortest chains, shortest first."""
    supposer = _Supposer(marks)
    found = []
    cells = sorted(marks.open_cells(), key=lambda cell: SIZE[marks.candidates[cell]])
    longest = len(cells)
    for cell in cells:
        clock.check()
        for digit in DIGITS[marks.candidates[cell]]:
            # A chain has a link in every wave, so a short one lies within few waves.
            if chain := supposer.spread(cell, digit, longest):
                found.append((cell, digit, supposer.shortened(cell, digit, chain)))
                longest = min(longest, len(found[-1][2]) + _SPARE_LINKS)
    for cell, digit, chain in sorted(found, key=lambda one: len(one[2])):
        if len(chain) <= longest and (deduction := _refutation(supposer, cell, digit, chain)):
            yield deduction


def _refutation(supposer: _Supposer, cell: int, digit: int, chain: list[int]) -> Deduction | None:
    marks = supposer.marks
    if not marks.candidates[cell] & BIT[digit] or not supposer.follow(cell, digit, chain):
        return None
    chain = supposer.shortened(cell, digit, chain)
    links = supposer.follow(cell, digit, chain) or []
    cells = [marks.open[link.run] for link in links]
    read = {other for run in cells for other in run if other != cell}

    def reason() -> str:
        lines = [f"Suppose that {marks.name(cell)} is {digit}."]
        for number, link in enumerate(links):
            later = {other for run in cells[number + 1 :] for other in run}
            lines.append(f"  - {_link_text(supposer, link, cells[number], later)}.")
        return "\n".join([*lines, "The supposition fails"])

    return Deduction(
        {cell: marks.every ^ BIT[digit]},
        {other: marks.every & ~marks.candidates[other] for other in read},
        [link.run for link in links],
        reason,
        lambda: _refutation(supposer, cell, digit, chain),
    )


def _link_text(supposer: _Supposer, link: _Link, cells: Sequence[int], later: set[int]) -> str:
    """Only what a later link reads is said."""
    marks, total = supposer.marks, supposer.totals[link.run]
    name = marks.layout.name(link.run)
    if not link.after[0]:
        options = " + ".join(
            str(ONLY[mask]) if ONLY[mask] else f"[{''.join(map(str, DIGITS[mask]))}]"
            for mask in link.before
        )
        goal = f"make {total} from" if total else "be filled from"
        return (
            f"{name} cannot {goal} {options} without a repeat"
            if _repeats(total, link)
            else f"{name} cannot {goal} {options}"
        )
    follows = [
        (marks.name(cell), either(after))
        for cell, before, after in zip(cells, link.before, link.after, strict=True)
        if before != after and cell in later
    ]
    return f"{f'To make {total} in' if total else 'In'} {name}, {cells_text(follows)}"


def _repeats(total: int, link: _Link) -> bool:
    """Whether the run would work if its digits could repeat."""
    sums = {0}
    for mask in link.before:
        sums = {made + digit for made in sums for digit in DIGITS[mask]}
    return not total or total in sums
