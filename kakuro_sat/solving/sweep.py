"""Count an area's solutions without listing them, by dynamic programming over its cells.

The sweep fills the cells one by one, in a good order. All that matters of the digits so far is, for
each run that is begun and not ended, which digit sets can still finish it. That is the run's
*state*. Fills that leave every run in the same state are counted together. For 10 in four cells,
the starts 1 2 and 2 1 both leave {3,4}, so as far as that run goes they are one state, met twice.

The states of all the begun runs are packed into one integer, with a field for each run. Placing a
digit then adds a number to it, which is worked out beforehand.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import comb, prod
from random import Random

from kakuro_sat.core.areas import Area, Digits, Sum
from kakuro_sat.core.digits import BIT, DIGITS, MAX_DIGITS, SIZE, digit_sets, mask_of, union, up_to
from kakuro_sat.system.deadline import Deadline

_FIELD_BITS = 8  # enough to number the states of one run, of which there are at most 126 at a time
_FIELD = 2**_FIELD_BITS - 1
_ALL_DIGITS = up_to(MAX_DIGITS)
# For each digit, the family of the sets that lack it. Families are as in core/supports.py.
_LACKING = [sum(1 << mask for mask in range(len(DIGITS)) if not mask & bit) for bit in BIT]
# An area of more than so many cells is worth this many more tries at a good order. Each try weighs
# the cells at random by up to this share, so that they differ.
_SMALL, _MORE_ORDERS, _NOISE = 30, 12, 0.3
_LEAST_GROWTH = 1.5  # the guess at the states of a begun run is never less than this
_BLOCK = 5  # the side of the blocks of a lower bound

# For one cell of a run: from each state before it, the state after each digit that it can take.
Table = list[dict[int, int]]


def _tables(total: int, masks: Sequence[int]) -> list[Table]:
    """One for each cell of a run, in the order in which they are filled.

    A state is the family of the sets that the cells still empty could hold. The states that can
    come before each cell are numbered from 0.
    """
    holdable = [1]  # by the last 0 cells, the last 1, and so on: the family that they can hold
    for mask in reversed(masks):
        holdable.append(union((holdable[-1] & _LACKING[d]) << BIT[d] for d in DIGITS[mask]))
    right_sum = sum(1 << mask for mask in digit_sets(total, len(masks), _ALL_DIGITS))
    numbers = {right_sum & holdable.pop(): 0}
    tables = []
    for mask in masks:
        by_the_rest = holdable.pop()
        next_numbers: dict[int, int] = {}
        table: Table = []
        for family in numbers:
            table.append({})
            for digit in DIGITS[mask]:
                after = (family >> BIT[digit]) & _LACKING[digit] & by_the_rest
                if after:
                    table[-1][digit] = next_numbers.setdefault(after, len(next_numbers))
        tables.append(table)
        numbers = next_numbers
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
        noise = {cell: 1 + _NOISE * rng.random() for cell in area.candidates}
        order: list[int] = []
        taken: set[int] = set()
        beside = {start: None}  # the cells that share a run with one that is taken, in order
        states = work = 1.0

        def growth(cell: int) -> float:
            return prod(
                guess[r.run][done[r.run] + 1] / guess[r.run][done[r.run]] for r in runs_of[cell]
            )

        while len(order) < len(noise):
            cell = min(beside or noise.keys() - taken, key=lambda cell: growth(cell) * noise[cell])
            states *= growth(cell)
            work += states
            order.append(cell)
            taken.add(cell)
            beside.pop(cell, None)
            for run in runs_of[cell]:
                done[run.run] += 1
                beside |= dict.fromkeys(other for other in run.cells if other not in taken)
        return work, order

    cells = list(area.candidates)
    starts = [cells[0], cells[-1]]
    if len(cells) > _SMALL:
        starts += rng.choices(cells, k=_MORE_ORDERS)
    return min(map(greedy, starts))[1]


def _states_guess(area: Area, run: Sum, done: int) -> float:
    """How many states a run may have, once so many of its cells are filled."""
    masks = [area.candidates[cell] for cell in run.cells]
    sets = len(digit_sets(run.total, len(masks), union(masks)))
    mean_candidates = sum(SIZE[mask] for mask in masks) / len(masks)
    shorter_part = min(done, len(masks) - done)
    bounds = (
        comb(SIZE[union(masks)], shorter_part),  # the sets that the shorter part could hold
        sets * comb(len(masks), done),  # the ways to split each of the run's sets
        mean_candidates**shorter_part,  # the ways to fill the shorter part
    )
    return float(max(_LEAST_GROWTH, min(bounds)))


def count_solutions(area: Area, spend: Callable[[int], bool]) -> int | None:
    """Count, unless `spend`, which is told of each batch of states, says to give up."""
    runs_of: dict[int, list[Sum]] = defaultdict(list)
    for run in area.sums:
        for cell in run.cells:
            runs_of[cell].append(run)
    order = _order(area, runs_of)
    rank = {cell: at for at, cell in enumerate(order)}
    tables = {}  # for each run, those of its cells that are still empty, the next one last
    for run in area.sums:
        masks = [area.candidates[cell] for cell in sorted(run.cells, key=rank.__getitem__)]
        tables[run.run] = _tables(run.total, masks)[::-1]
    shifts: dict[int, int] = {}  # where each begun run has its field
    counts = {0: 1}
    for cell in order:
        for run in runs_of[cell]:
            if run.run not in shifts:
                taken = set(shifts.values())
                shifts[run.run] = next(at for at in count(0, _FIELD_BITS) if at not in taken)
        sides = [(tables[run.run].pop(), shifts[run.run]) for run in runs_of[cell]]
        fields = sum(_FIELD << shift for _, shift in sides)
        counts = _advanced(counts, _steps(area.candidates[cell], sides), fields)
        if not spend(len(counts)):
            return None
        for run in runs_of[cell]:
            if not tables[run.run]:
                del shifts[run.run]  # its one last state is 0, so its field is free again
    return sum(counts.values())


def _steps(mask: int, sides: list[tuple[Table, int]]) -> dict[int, list[int]]:
    """For each way that the fields of a cell's runs can stand, what each digit that fits adds."""
    steps = {0: dict.fromkeys(DIGITS[mask], 0)}
    for table, shift in sides:
        with_this_run = {}
        for fields, by_digit in steps.items():
            for state, after in enumerate(table):
                with_this_run[fields | (state << shift)] = {
                    digit: step + ((after[digit] - state) << shift)
                    for digit, step in by_digit.items()
                    if digit in after
                }
        steps = with_this_run
    return {fields: list(by_digit.values()) for fields, by_digit in steps.items()}


def _advanced(counts: dict[int, int], steps: dict[int, list[int]], fields: int) -> dict[int, int]:
    after: dict[int, int] = {}
    known = after.get
    for state, fills in counts.items():
        for step in steps[state & fields]:
            following = state + step
            after[following] = known(following, 0) + fills
    return after


def lower_bound(area: Area, solution: Digits, cols: int, enough: float, deadline: Deadline) -> int:
    """Cut the area into blocks that can each be filled anew alone, and multiply their counts."""

    def spend(_: int) -> bool:
        deadline.check()
        return True

    bound = 1
    for block in _blocks(area, solution, cols, deadline):
        if bound > enough:
            break
        bound *= count_solutions(block, spend) or 1
    return bound


def _blocks(area: Area, solution: Digits, cols: int, deadline: Deadline) -> Iterator[Area]:
    """Cut an area into blocks, each with its share of a run's sum. One gets the spare digits."""
    candidates = dict(area.candidates)
    sums: dict[tuple[int, int], list[Sum]] = defaultdict(list)
    for run in area.sums:
        deadline.check()
        parts: dict[tuple[int, int], list[int]] = defaultdict(list)
        for cell in run.cells:
            parts[cell // cols // _BLOCK, cell % cols // _BLOCK].append(cell)
        spare = _ALL_DIGITS & ~mask_of(solution[cell] for cell in run.cells)
        for block, cells in sorted(parts.items(), key=lambda part: -len(part[1])):
            own = [solution[cell] for cell in cells]
            sums[block].append(Sum(run.run, sum(own) if run.total else 0, cells))
            for cell in cells:
                candidates[cell] &= mask_of(own) | spare
            spare = 0
    for runs in sums.values():
        yield Area({cell: candidates[cell] for run in runs for cell in run.cells}, runs, {})
