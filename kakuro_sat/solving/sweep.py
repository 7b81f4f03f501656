"""Count an area's solutions without listing them, by dynamic programming over its cells.

The sweep takes the cells in a good order. All that matters of the digits so far is, for each run
that is begun and not ended, which digit sets can still finish it. Fills that agree on that are
counted together.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import comb, prod
from random import Random

from kakuro_sat.core.areas import Area, Digits, Sum
from kakuro_sat.core.digits import BIT, DIGITS, SIZE, digit_sets, mask_of, union
from kakuro_sat.system.clock import Clock

_BITS = 8  # of the number of a run's state, of which there are at most 126 at a time
_MASK = (1 << _BITS) - 1
_LACKING = [sum(1 << m for m in range(512) if not m & bit) for bit in BIT]
_ORDERS = 12
_BLOCK = 5  # the side of the blocks of a lower bound

# For one cell of a run: from each state before it, the state after each digit that it can take.
Table = list[dict[int, int]]


def _tables(total: int, masks: Sequence[int]) -> list[Table]:
    """A state is a family of digit sets, as in core/supports.py. It is numbered from 0."""
    makeable = [1]  # the sets that the last cells can hold
    for mask in reversed(masks):
        makeable.append(union((makeable[-1] & _LACKING[d]) << BIT[d] for d in DIGITS[mask]))
    states = {sum(1 << m for m in digit_sets(total, len(masks), 511)) & makeable.pop(): 0}
    tables = []
    for mask in masks:
        rest = makeable.pop()
        following: dict[int, int] = {}
        tables.append(
            [
                {
                    digit: following.setdefault(after, len(following))
                    for digit in DIGITS[mask]
                    if (after := family >> BIT[digit] & _LACKING[digit] & rest)
                }
                for family in states
            ]
        )
        states = following
    return tables


def _order(area: Area, runs_of: dict[int, list[Sum]]) -> list[int]:
    """The best of a few greedy orders, by a guess at the states that each would meet."""
    rng = Random(0)
    guess = {
        run.run: [1, *[_states_guess(area, run, done) for done in range(1, len(run.cells))], 1]
        for run in area.sums
    }

    def greedy(start: int) -> tuple[float, list[int]]:
        done = dict.fromkeys(guess, 0)
        noise = {cell: 1 + 0.3 * rng.random() for cell in area.candidates}
        order: list[int] = []
        taken: set[int] = set()
        beside = {start: None}
        states = work = 1.0

        def growth(cell: int) -> float:
            return prod(
                guess[r.run][done[r.run] + 1] / guess[r.run][done[r.run]] for r in runs_of[cell]
            )

        while len(order) < len(noise):
            cell = min(beside or noise.keys() - taken, key=lambda cell: growth(cell) * noise[cell])
            work += (states := states * growth(cell))
            order.append(cell)
            taken.add(cell)
            beside.pop(cell, None)
            for run in runs_of[cell]:
                done[run.run] += 1
                beside |= dict.fromkeys(other for other in run.cells if other not in taken)
        return work, order

    cells = list(area.candidates)
    starts = [cells[0], cells[-1], *rng.choices(cells, k=_ORDERS * (len(cells) > 30))]
    return min(map(greedy, starts))[1]


def _states_guess(area: Area, run: Sum, done: int) -> float:
    masks = [area.candidates[cell] for cell in run.cells]
    sets = len(digit_sets(run.total, len(masks), union(masks)))
    spread = sum(SIZE[mask] for mask in masks) / len(masks)
    fewer = min(done, len(masks) - done)
    return float(
        max(1.5, min(comb(SIZE[union(masks)], fewer), sets * comb(len(masks), done), spread**fewer))
    )


def count_solutions(area: Area, spend: Callable[[int], bool]) -> int | None:
    """None if `spend`, which is told of each batch of states, says to give up."""
    runs_of: dict[int, list[Sum]] = defaultdict(list)
    for run in area.sums:
        for cell in run.cells:
            runs_of[cell].append(run)
    order = _order(area, runs_of)
    rank = {cell: at for at, cell in enumerate(order)}
    tables = {
        run.run: _tables(
            run.total, [area.candidates[c] for c in sorted(run.cells, key=rank.__getitem__)]
        )[::-1]
        for run in area.sums
    }
    shifts: dict[int, int] = {}  # where each begun run has its state, in the state of all
    counts = {0: 1}
    for cell in order:
        for run in runs_of[cell]:
            if run.run not in shifts:
                taken = set(shifts.values())
                shifts[run.run] = next(at for at in range(0, 10**6, _BITS) if at not in taken)
        sides = [(tables[run.run].pop(), shifts[run.run]) for run in runs_of[cell]]
        counts = _advanced(
            counts, _steps(area.candidates[cell], sides), sum(_MASK << at for _, at in sides)
        )
        if not spend(len(counts)):
            return None
        for run in runs_of[cell]:
            if not tables[run.run]:
                del shifts[run.run]
    return sum(counts.values())


def _steps(mask: int, sides: list[tuple[Table, int]]) -> dict[int, list[int]]:
    """From the states of a cell's runs, what each of its digits adds to the state of all."""
    found = {0: dict.fromkeys(DIGITS[mask], 0)}
    for table, at in sides:
        found = {
            key | state << at: {
                d: add + (moves[d] - state << at) for d, add in adds.items() if d in moves
            }
            for key, adds in found.items()
            for state, moves in enumerate(table)
        }
    return {key: list(adds.values()) for key, adds in found.items()}


def _advanced(counts: dict[int, int], steps: dict[int, list[int]], mask: int) -> dict[int, int]:
    after: dict[int, int] = {}
    known = after.get
    for state, count in counts.items():
        for step in steps[state & mask]:
            step += state
            after[step] = known(step, 0) + count
    return after


def lower_bound(area: Area, solution: Digits, cols: int, enough: float, clock: Clock) -> int:
    """Cut the area into blocks that can each be filled anew alone, and multiply their counts."""

    def spend(_: int) -> bool:
        clock.check()
        return True

    bound = 1
    for block in _blocks(area, solution, cols, clock):
        if bound > enough:
            break
        bound *= count_solutions(block, spend) or 1
    return bound


def _blocks(area: Area, solution: Digits, cols: int, clock: Clock) -> Iterator[Area]:
    """Each block keeps its share of a run's sum. Only one may use the digits that the run lacks."""
    candidates = dict(area.candidates)
    sums: dict[tuple[int, int], list[Sum]] = defaultdict(list)
    for run in area.sums:
        clock.check()
        parts: dict[tuple[int, int], list[int]] = defaultdict(list)
        for cell in run.cells:
            parts[cell // cols // _BLOCK, cell % cols // _BLOCK].append(cell)
        spare = 511 & ~mask_of(solution[cell] for cell in run.cells)
        for block, cells in sorted(parts.items(), key=lambda part: -len(part[1])):
            own = [solution[cell] for cell in cells]
            sums[block].append(Sum(run.run, run.total and sum(own), cells))
            for cell in cells:
                candidates[cell] &= mask_of(own) | spare
            spare = 0
    for runs in sums.values():
        yield Area({cell: candidates[cell] for run in runs for cell in run.cells}, runs, {})
