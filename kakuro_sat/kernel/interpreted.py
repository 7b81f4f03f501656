"""Propagation as the interpreter does it best, for where the kernel is not compiled.

It reaches the same candidates as propagation.py, which a test holds it to. But flat loops are slow
in Python, so this looks things up instead. Revising a run is a function of its sum and candidates
alone, and the same few come up again and again, so the results are cached.

From scratch, most of the work is done by the cheapest rule: a settled cell leaves its runs, and one
look-up says which digits the rest may hold. Whole arrangements are tried only when that stalls.
"""

from functools import cache, lru_cache

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import BIT, DIGITS, ONLY, SIZE, TOTAL, digit_sets, union, up_to
from kakuro_sat.core.supports import supports
from kakuro_sat.kernel.one_run import ARRANGEMENTS, RunFilter
from kakuro_sat.kernel.propagation import Propagator
from kakuro_sat.kernel.tables import ANY_SUM, LOOSENESS

_CACHED = 2**17  # entries in each cache, which comes to some tens of megabytes


class InterpretedPropagator(Propagator):
    def _index_runs(self) -> None:
        layout = self.board.layout
        self.across, self.down = layout.across, layout.down
        self.most = [total or ANY_SUM for total in self.least]
        self._cells_of, self._readers = layout.runs, layout.readers

    def start(self) -> bool:
        if self.strength != ARRANGEMENTS:
            return super().start()
        try:
            found = _FromScratch(self.board._replace(sums=self.least)).finish()
        except _Emptied as emptied:
            return self._dead_end(emptied.cell, emptied.run)
        self.candidates[:] = found
        self.looseness = sum(map(LOOSENESS.__getitem__, found))
        self.forget_trail()
        return True

    def _revise(self, run: int) -> bool:
        cells, masks = self._cells_of[run], self._readers[run](self.candidates)
        changes = _revised(self.strength, self.every_digit, self.least[run], self.most[run], masks)
        if changes is None:
            return self._dead_end((self.open_in(run) or cells)[0], run)
        for at, mask in changes:
            self.narrow_by(run, cells[at], mask)
        return True

    def settled(self) -> list[int]:
        return list(map(ONLY.__getitem__, self.candidates))


@lru_cache(maxsize=_CACHED)
def _revised(
    strength: int, every_digit: int, least: int, most: int, masks: tuple[int, ...]
) -> list[tuple[int, int]] | None:
    """The positions in a run whose candidates are narrowed, with the new ones. None if it fails."""
    used = union([mask for mask in masks if ONLY[mask]])
    # Cells with equal candidates fare alike, so sorted they share an entry in the next cache.
    before = tuple(sorted([mask & ~used for mask in masks if not ONLY[mask]]))
    has_repeat = SIZE[used] + len(before) < len(masks)
    if has_repeat:
        return None
    if not before:
        return [] if least <= TOTAL[used] <= most else None
    if (least, most) == (0, ANY_SUM) and strength == ARRANGEMENTS:
        after = supports(0, before)
    else:
        least, most = max(0, least - TOTAL[used]), most - TOTAL[used]
        after = _filtered(strength, every_digit & ~used, least, most, before)
    if not all(after):
        return None
    becomes = dict(zip(before, after, strict=True))
    narrowed = [(at, becomes[mask & ~used]) for at, mask in enumerate(masks) if not ONLY[mask]]
    return [(at, mask) for at, mask in narrowed if mask != masks[at]]


def _filtered(
    strength: int, free: int, least: int, most: int, masks: tuple[int, ...]
) -> tuple[int, ...]:
    """What open cells keep, if they must add up to from `least` to `most`. It may be nothing."""
    nothing = (0,) * len(masks)
    if most < len(masks):
        return nothing
    if strength == ARRANGEMENTS and least == most:
        return supports(least, masks)
    run_filter = RunFilter()
    run_filter.masks[: len(masks)] = masks
    if strength == ARRANGEMENTS:
        is_alive = run_filter.keep_arranged(len(masks), least, most)
    else:
        total = least if least == most else 0
        is_alive = run_filter.keep_by_sets(len(masks), total, free, strength)
    return tuple(run_filter.masks[: len(masks)]) if is_alive else nothing


class _Emptied(Exception):
    """A run has left a cell with no candidate."""

    def __init__(self, cell: int, run: int) -> None:
        self.cell = cell
        self.run = run


# What is left of a run is packed into one integer, its *rest*: its free digits, its sum and its
# number of open cells. Settling a cell is then one subtraction, and the rest is a ready key.
_COUNT_BITS, _SUM_BITS = 4, 7
_SUM_LIMIT = 2**_SUM_BITS
_BLANK = 2 * ANY_SUM + 1  # a blank clue's sum starts so high that it stays above every real one


def _rest(free: int, total: int, count: int) -> int:
    return (((free << _SUM_BITS) | total) << _COUNT_BITS) | count


def _total_of(rest: int) -> int:
    """0 under a blank clue."""
    total = (rest >> _COUNT_BITS) % _SUM_LIMIT
    return 0 if total > ANY_SUM else total


# For the mask of a settled cell, what it takes from the rest of each of its runs.
_TAKEN = [_rest(mask, ONLY[mask], 1) for mask in range(len(DIGITS))]


class _Allowed(dict[int, int]):
    """For the rest of a run, the digits of the sets that can finish it."""

    def __missing__(self, rest: int) -> int:
        if len(self) >= _CACHED:
            self.clear()
        free, count = rest >> (_SUM_BITS + _COUNT_BITS), rest % 2**_COUNT_BITS
        self[rest] = union(digit_sets(_total_of(rest), count, free))
        return self[rest]


_ALLOWED = _Allowed()


@cache
def _partners(total: int) -> list[int]:
    """For the candidates of one cell of a two-cell run, those of the other."""
    table = [0]
    for digit in range(1, len(BIT)):
        other = total - digit
        partner = BIT[other] if 0 < other < len(BIT) and other != digit else 0
        table += [mask | partner for mask in table]
    return table


class _FromScratch:
    """Each cell's candidates, and what is left open of each run.

    A run is *stale* if one of its cells has changed since its arrangements were last tried.
    """

    def __init__(self, board: Board) -> None:
        self._layout = layout = board.layout
        clues = list(zip(board.sums, layout.lengths, strict=True))
        for run, (total, length) in enumerate(clues):
            if total > ANY_SUM or length > board.digits:
                raise _Emptied(layout.runs[run][0], run)
        all_free = _rest(up_to(board.digits), 0, 0)
        self._open = list(map(list, layout.runs))
        self._rests = [all_free + ((total or _BLANK) << _COUNT_BITS) + n for total, n in clues]
        # A black cell's runs are numbered -1, so it gets the last of these.
        allowed = [*map(_ALLOWED.__getitem__, self._rests), 0]
        self._candidates = candidates = [
            allowed[across] & allowed[down]
            for across, down in zip(layout.across, layout.down, strict=True)
        ]
        for cell, digit in board.givens.items():
            candidates[cell] &= BIT[digit]
        if candidates.count(0) > layout.size - len(layout.cells):
            cell = next(cell for cell in layout.cells if not candidates[cell])
            raise _Emptied(cell, layout.across[cell])
        # The cells that are settled, but that have not yet left their runs.
        self._settled = [cell for cell in layout.cells if ONLY[candidates[cell]]]
        self._stale = set(range(len(clues)))

    def finish(self) -> list[int]:
        open_cells = self._open
        queue: list[int] = []
        while True:
            if self._settled:
                self._take_settled()
            if not queue:
                queue = [run for run in self._stale if len(open_cells[run]) == 2]
            if not queue:
                queue = [run for run in self._stale if len(open_cells[run]) > 2]
                queue.sort(key=lambda run: -len(open_cells[run]))  # the shortest is popped first
                self._stale = set(queue)
            if not queue:
                return self._candidates
            self._try_arrangements(queue)

    def _take_settled(self) -> None:
        candidates, rests, stale = self._candidates, self._rests, self._stale
        across, down, settled = self._layout.across, self._layout.down, self._settled
        for cell in settled:  # which grows meanwhile
            taken = _TAKEN[candidates[cell]]
            for run in across[cell], down[cell]:
                others = self._open[run]
                others.remove(cell)
                if not others:
                    continue
                rests[run] -= taken
                allowed = _ALLOWED[rests[run]]
                for other in others:
                    mask = candidates[other] & allowed
                    if mask != candidates[other]:
                        candidates[other] = mask
                        if ONLY[mask]:
                            settled.append(other)
                        elif mask:
                            stale.add(across[other])
                            stale.add(down[other])
                        else:
                            raise _Emptied(other, run)
                stale.add(run)
        settled.clear()

    def _try_arrangements(self, queue: list[int]) -> None:
        """Revise the queued runs, until one of them settles a cell."""
        candidates, stale, settled = self._candidates, self._stale, self._settled
        while queue and not settled:
            run = queue.pop()
            stale.discard(run)
            cells = self._open[run]
            if len(cells) < 2:
                continue
            total = _total_of(self._rests[run])
            if len(cells) == 2 and total:
                partners = _partners(total)
                first = candidates[cells[0]] & partners[candidates[cells[1]]]
                after: tuple[int, ...] = (first, partners[first])
            else:
                after = supports(total, tuple([candidates[cell] for cell in cells]))
            crossing = self._layout.crossing(run)
            for at, cell in enumerate(cells):
                mask = after[at]
                if mask != candidates[cell]:
                    candidates[cell] = mask
                    if ONLY[mask]:
                        settled.append(cell)
                    elif mask:
                        stale.add(crossing[cell])
                    else:
                        raise _Emptied(cell, run)
