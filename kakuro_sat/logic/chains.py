"""Contradiction: assume a digit, and follow it from run to run until one cannot be filled.

Take a square of four cells. The top row, a and b, sums to 5, and the bottom row, c and d, to 9. The
left column, a and c, sums to 4, and the right column to 11. Assume that a is 1. Then the top row
makes b 4, the left column makes c 3, and the right column makes d 7, so that the bottom row cannot
make 9. Therefore a is not 1.

Each of those runs is a link, and together they are a chain. In a link, the run's cells keep only
the digits that some way to fill the run uses, which is arc consistency. The chain is found by
propagating breadth first, and then cut down to the links that the failure depends on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kakuro_sat.core.digits import BIT, DIGITS, SIZE
from kakuro_sat.core.supports import supports
from kakuro_sat.logic.marks import ChainLine, Deduction, Marks
from kakuro_sat.logic.phrases import briefly, cells_text, either
from kakuro_sat.system.deadline import Deadline

# A chain a little longer than the shortest is kept too, since it may lead to a digit much sooner.
_SPARE_LINKS = 1

# The candidates of a run's open cells.
Masks = tuple[int, ...]


class _Link(NamedTuple):
    """The candidates of a run's open cells, before and after the run is made consistent."""

    run: int
    before: Masks
    after: Masks

    @property
    def is_broken(self) -> bool:
        """A run that cannot be filled leaves no candidate in any cell, so one cell tells."""
        return self.after[0] == 0


class _Follower:
    """Follows assumptions. What they imply is kept apart, and the marks never change."""

    def __init__(self, marks: Marks) -> None:
        self.marks = marks

    def _link(self, run: int, assumed: dict[int, int]) -> _Link:
        """Narrow one run, and note the outcome in `assumed`, which has candidates by cell."""
        cells, candidates = self.marks.open[run], self.marks.candidates
        before = tuple([assumed.get(cell, candidates[cell]) for cell in cells])
        after = supports(self.marks.left[run], before)
        if after != before:
            assumed.update(zip(cells, after, strict=True))
        return _Link(run, before, after)

    def find_chain(self, cell: int, digit: int, most_waves: int) -> list[int] | None:
        """The runs that lead to a broken one, if that is within so many waves of the cell."""
        marks = self.marks
        assumed = {cell: BIT[digit]}
        trail = []
        wave = dict.fromkeys(marks.runs_of(cell))  # a set that keeps its order
        for _ in range(most_waves):
            next_wave: dict[int, None] = {}
            for run in wave:
                link = self._link(run, assumed)
                if link.after == link.before:
                    continue
                changed = self._changed(link)
                trail.append((run, changed))
                if link.is_broken:
                    return self._causes(trail)
                crossing = marks.layout.crossing(run)
                for other in changed:
                    next_wave[crossing[other]] = None
            if not next_wave:
                break
            wave = next_wave
        return None

    def _changed(self, link: _Link) -> list[int]:
        triples = zip(self.marks.open[link.run], link.before, link.after, strict=True)
        return [cell for cell, before, after in triples if before != after]

    def _causes(self, trail: list[tuple[int, list[int]]]) -> list[int]:
        """Going back from the broken run, keep each run that changed a cell that a kept one
        reads."""
        chain: list[int] = []
        read: set[int] = set()
        for run, changed in reversed(trail):
            if not chain or not read.isdisjoint(changed):
                chain.append(run)
                read.update(self.marks.open[run])
        chain.reverse()
        return chain

    def follow(self, cell: int, digit: int, chain: Sequence[int]) -> list[_Link] | None:
        """The chain's links up to the broken one, or None if none breaks."""
        assumed = {cell: BIT[digit]}
        links = []
        for run in chain:
            link = self._link(run, assumed)
            links.append(link)
            if link.is_broken:
                return links
        return None

    def shortened(self, cell: int, digit: int, chain: list[int]) -> list[int]:
        """Drop each link without which the chain still breaks."""
        for at in reversed(range(len(chain) - 1)):
            shorter = chain[:at] + chain[at + 1 :]
            if self.follow(cell, digit, shorter):
                chain = shorter
        return chain


def contradictions(marks: Marks, deadline: Deadline) -> Iterator[Deduction]:
    """The shortest chains, shortest first."""
    follower = _Follower(marks)
    found = []
    cells = sorted(marks.open_cells(), key=lambda cell: SIZE[marks.candidates[cell]])
    most_links = len(cells)
    for cell in cells:
        deadline.check()
        for digit in DIGITS[marks.candidates[cell]]:
            # A chain has a link in every wave, so a short one lies within few waves.
            if chain := follower.find_chain(cell, digit, most_waves=most_links):
                chain = follower.shortened(cell, digit, chain)
                found.append((cell, digit, chain))
                most_links = min(most_links, len(chain) + _SPARE_LINKS)
    for cell, digit, chain in sorted(found, key=lambda one: len(one[-1])):
        if len(chain) > most_links:
            break
        if deduction := _refutation(follower, cell, digit, chain):
            yield deduction


def _refutation(follower: _Follower, cell: int, digit: int, chain: list[int]) -> Deduction | None:
    """That the cell is not the digit, if the chain shows it on the marks as they stand."""
    marks = follower.marks
    is_candidate = marks.candidates[cell] & BIT[digit]
    if not is_candidate or not follower.follow(cell, digit, chain):
        return None
    chain = follower.shortened(cell, digit, chain)
    links = follower.follow(cell, digit, chain) or []
    cells_by_link = [marks.open[link.run] for link in links]
    read = {other for cells in cells_by_link for other in cells if other != cell}

    def lines() -> list[ChainLine]:
        told = [
            ChainLine(f"Assume that {marks.name(cell)} is {digit}.", [cell], {cell: BIT[digit]})
        ]
        for at, link in enumerate(links):
            if link.is_broken:
                told.append(_broken_line(marks, link))
            else:
                read_later = {other for cells in cells_by_link[at + 1 :] for other in cells}
                told.append(_link_line(marks, link, read_later))
        return told

    return Deduction(
        keep={cell: marks.every & ~BIT[digit]},
        needs={other: marks.every & ~marks.candidates[other] for other in read},
        runs=[link.run for link in links],
        reason=lambda: "The assumption fails",
        again=lambda: _refutation(follower, cell, digit, chain),
        chain=lines,
    )


def _premises(marks: Marks, link: _Link, suffices: Callable[[Masks], bool]) -> dict[int, int]:
    """The candidates that a link relies on, by cell. `suffices` judges what follows from fewer."""
    total, free = marks.left[link.run], marks.free[link.run]
    masks = link.before
    # The cells with the most candidates take the most words, so they are the first to be let go.
    for at in sorted(range(len(masks)), key=lambda at: -SIZE[link.before[at]]):
        looser = (*masks[:at], free, *masks[at + 1 :])
        if suffices(supports(total, looser)):
            masks = looser
    cells = zip(marks.open[link.run], masks, strict=True)
    return {cell: mask for cell, mask in cells if mask != free}


def _premises_text(marks: Marks, run: int, premises: dict[int, int], joint: str) -> str:
    """Word a link's premises: 'r2c1 across is 15 in two cells, and r2c3 is 6 or 7'."""
    clue = marks.describer(run)()
    if not premises:
        return clue
    free = marks.rest(run).free
    known = [(marks.name(cell), briefly(mask, free)) for cell, mask in premises.items()]
    return f"{clue}, {joint} {cells_text(known)}"


def _link_line(marks: Marks, link: _Link, read_later: set[int]) -> ChainLine:
    """What follows in one run. Only what a later link reads is said."""
    cells = marks.open[link.run]
    told = [
        at
        for at, cell in enumerate(cells)
        if link.before[at] != link.after[at] and cell in read_later
    ]
    premises = _premises(marks, link, lambda after: all(after[at] == link.after[at] for at in told))
    follows = {cells[at]: link.after[at] for at in told}
    outcome = cells_text([(marks.name(cell), either(mask)) for cell, mask in follows.items()])
    text = f"{_premises_text(marks, link.run, premises, 'and')}. Then {outcome}."
    return ChainLine(text, marks.layout.runs[link.run], follows, [*premises, *follows])


def _broken_line(marks: Marks, link: _Link) -> ChainLine:
    """That the run cannot be filled, and why not."""
    total, free = marks.left[link.run], marks.free[link.run]
    premises = _premises(marks, link, lambda after: after[0] == 0)
    masks = [premises.get(cell, free) for cell in marks.open[link.run]]
    if not total or _works_with_repeats(total, masks):
        why = "A digit would repeat"
    else:
        why = _shortfall_text(total, masks)
    text = f"{_premises_text(marks, link.run, premises, 'but')}. {why}."
    return ChainLine(text, marks.layout.runs[link.run], premises, list(premises))


def _shortfall_text(total: int, masks: Sequence[int]) -> str:
    """Why cells cannot make the total even with repeats."""
    least = sum(DIGITS[mask][0] for mask in masks)
    most = sum(DIGITS[mask][-1] for mask in masks)
    if least == most:
        return f"That makes {least}"
    if least > total:
        return f"That makes at least {least}"
    if most < total:
        return f"That makes at most {most}"
    return f"Nothing makes {total}"


def _works_with_repeats(total: int, masks: Sequence[int]) -> bool:
    """Whether the run could be filled if its digits were allowed to repeat."""
    sums = {0}
    for mask in masks:
        sums = {made + digit for made in sums for digit in DIGITS[mask]}
    return total in sums
