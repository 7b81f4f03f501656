"""Count all the puzzles on a small layout.

Every fill is listed, and its sums are its clue set. A clue set that only one fill has is a unique
puzzle. There are millions, so a clue set is packed into one int, with six bits for each run. A
cell's weight has a 1 in the fields of its two runs, and a digit adds digit times weight: a 5 in
runs 0 and 2 adds 5 * (1 + 64**2).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kakuro_sat.core.board import Board, Layout
from kakuro_sat.core.digits import BIT, DIGITS, up_to
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle, board_of, grid_of
from kakuro_sat.core.transforms import images, places
from kakuro_sat.system.deadline import Deadline, Progress

MOST_FILLS = 5_000_000
MOST_CELLS = 40
_MOST_STEPS = 20_000_000
_STEPS_BETWEEN_CHECKS = 8192  # of the deadline
_BITS_A_SUM = 6  # enough for 45
_SUM_MASK = (1 << _BITS_A_SUM) - 1


@dataclass(frozen=True)
class Census:
    """`puzzles` has the unique ones, if they were asked for."""

    fills: int
    clue_sets: int
    unique: int
    unique_up_to_symmetry: int
    puzzles: tuple[Puzzle, ...] = ()


def census(
    layout: Puzzle,
    *,
    listing: bool = False,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Census:
    """Go through every fill of a pattern from `load_layout`. One-cell runs carry no clue."""
    pattern, digits = board_of(layout).layout, layout.digits
    if len(pattern.cells) > MOST_CELLS or _fewest_fills(pattern, digits) > MOST_FILLS:
        raise _too_large()
    deadline = Deadline(timeout, progress)
    shifts = [_BITS_A_SUM * run for run in range(len(pattern.runs))]
    weights = [0] * len(shifts)
    for run, length in enumerate(pattern.lengths):
        if length > 1 and pattern.clue_cell(run) is not None:
            weights[run] = 1 << shifts[run]
    fills: Counter[int] = Counter()
    total = 0
    for batch in _clue_sets(pattern, digits, weights, deadline):
        fills.update(batch)
        total += len(batch)
        if total > MOST_FILLS:
            raise _too_large()
    unique = [key for key, number in fills.items() if number == 1]
    orders = list(_symmetries(pattern))
    classes, puzzles = set(), {}
    for key in unique:
        deadline.check("comparing the unique ones")
        sums = tuple([(key >> shift) & _SUM_MASK for shift in shifts])
        classes.add(min(tuple([sums[run] for run in order]) for order in orders))
        if listing:
            puzzles[sums] = Puzzle(grid_of(Board(pattern, sums, {}, digits)), digits)
    in_order = tuple(puzzles[sums] for sums in sorted(puzzles))
    return Census(total, len(fills), len(unique), len(classes), in_order)


def _too_large() -> InputError:
    return InputError(
        f"this layout is too large for a census: the limit is {MOST_CELLS} white cells, "
        f"{MOST_FILLS:,} fills and {_MOST_STEPS:,} steps of search",
        advice="Take fewer cells, or fewer --digits.",
    )


def _earlier_peers(layout: Layout) -> dict[int, list[int]]:
    return {cell: [peer for peer in layout.peers(cell) if peer < cell] for cell in layout.cells}


def _fewest_fills(layout: Layout, digits: int) -> int:
    """A lower bound: each cell can take any digit that its earlier peers do not have."""
    fewest = 1
    for peers in _earlier_peers(layout).values():
        fewest *= max(0, digits - len(peers))
    return fewest


def _clue_sets(
    layout: Layout, digits: int, weights: Sequence[int], deadline: Deadline
) -> Iterator[list[int]]:
    """The clue set of every fill, in batches that differ only in the last cell."""
    if max(map(len, layout.runs)) > digits:
        return
    cells = [
        (cell, peers, weights[layout.across[cell]] + weights[layout.down[cell]])
        for cell, peers in _earlier_peers(layout).items()
    ]
    bits = [0] * layout.size
    # An entry has the next cell's position, the digit before it, and the clue set so far.
    stack = [(0, 0, 0)]
    for step in range(_MOST_STEPS):
        if not stack:
            return
        if step % _STEPS_BETWEEN_CHECKS == 0:
            deadline.check(f"{step:,} steps")
        at, digit_before, key = stack.pop()
        bits[cells[at - 1][0]] = BIT[digit_before]
        _, peers, weight = cells[at]
        free = up_to(digits)
        for peer in peers:
            free &= ~bits[peer]
        if at + 1 == len(cells):
            yield [key + weight * digit for digit in DIGITS[free]]
        else:
            stack += [(at + 1, digit, key + weight * digit) for digit in DIGITS[free]]
    raise _too_large()


def _symmetries(layout: Layout) -> Iterator[list[int]]:
    """For each turn or mirror that keeps the layout, the run that lands on each run."""
    # With the runs' numbers for sums, an image's sums say where each run has gone.
    numbered = Board(layout, range(len(layout.runs)), {}, 0)
    for image in images(numbered):
        if list(places(image.layout).values()) == list(places(layout).values()):
            yield list(image.sums)
