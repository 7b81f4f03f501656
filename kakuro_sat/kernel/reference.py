"""Narrowing as the interpreter does it best, with tables and caches in place of flat loops.

From scratch, most of the work is done by the cheapest rule: a settled cell leaves its runs, and one
look-up says which digits the rest may hold. Whole arrangements are tried only when that stalls.
"""

from __future__ import annotations

from functools import cache, lru_cache

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import BIT, DIGITS, ONLY, SIZE, TOTAL, digit_sets, union, up_to
from kakuro_sat.core.supports import supports
from kakuro_sat.kernel.narrowing import (
    ARRANGEMENTS,
    LOOSENESS,
    Narrowing,
    keep_arranged,
    keep_by_sets,
)

# What is left of a run is packed in one int: its free digits, its sum, its open cells. A blank
# clue starts so high that it stays above every real sum.
_FREE, _SUM, _SUM_BITS = 11, 4, 127
_MOST = TOTAL[-1]
_BLANK = 2 * _MOST + 1
_TAKE = [mask << _FREE | ONLY[mask] << _SUM | 1 for mask in range(len(DIGITS))]


class _DeadEnd(Exception):
    def __init__(self, cell: int, run: int) -> None:
        self.cell = cell
        self.run = run


class _Allowed(dict[int, int]):
    """For what is left of a run, the digits of the sets that can finish it."""

    def __missing__(self, rest: int) -> int:
        if len(self) >= 2**17:
            self.clear()
        total = rest >> _SUM & _SUM_BITS
        sets = digit_sets(0 if total > _MOST else total, rest & 15, rest >> _FREE)
        self[rest] = allowed = union(sets)
        return allowed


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


class Reference(Narrowing):
    def _index(self) -> None:
        layout = self.layout
        self.starts, self.members = layout.starts, layout.members
        self.across, self.down = layout.across, layout.down
        self._masks = [0] * 9
        self.most = [total or _MOST for total in self.least]

    def begin(self) -> bool:
        if self.strength != ARRANGEMENTS:
            return super().begin()
        try:
            found = _FromScratch(self.board._replace(sums=self.least)).finish()
        except _DeadEnd as end:
            self.dead_cell, self.dead_run = end.cell, end.run
            return False
        self.candidates[:] = found
        self.looseness, self.top = sum(map(LOOSENESS.__getitem__, found)), 0
        return True

    def _revise(self, run: int) -> bool:
        layout = self.layout
        cells, masks = layout.runs[run], layout.readers[run](self.candidates)
        changes = _revised(self.strength, self.every, self.least[run], self.most[run], masks)
        if changes is None:
            self.dead_run = run
            self.dead_cell = (self.open_in(run) or cells)[0]
            return False
        for at, mask in changes:
            self.put(cells[at], mask)
            self.wake(self.across[cells[at]] + self.down[cells[at]] - run)
            if self.strength != ARRANGEMENTS:
                self.wake(run)
        return True

    def settled(self) -> list[int]:
        return list(map(ONLY.__getitem__, self.candidates))


@lru_cache(maxsize=2**17)
def _revised(
    strength: int, every: int, least: int, most: int, masks: tuple[int, ...]
) -> list[tuple[int, int]] | None:
    """The positions in a run whose candidates are narrowed, with the new ones. None if it fails."""
    used = union(mask for mask in masks if ONLY[mask])
    # Cells with equal candidates fare alike, so sorted they share one entry in the next cache.
    before = sorted([mask & ~used for mask in masks if not ONLY[mask]])
    count, blank = len(before), (least, most) == (0, _MOST)
    least, most = max(0, least - TOTAL[used]), most - TOTAL[used]
    if SIZE[used] + count < len(masks) or most < count or (least and not count):
        return None
    if not count:
        return []
    after, total = list(before), least if least == most else 0
    if strength != ARRANGEMENTS:
        alive = keep_by_sets(after, count, total, every & ~used, strength)
    elif total or blank:
        alive = all(after := list(supports(total, tuple(before))))
    else:
        alive = keep_arranged(after, count, least, most)
    becomes = dict(zip(before, after, strict=True))
    pairs = [(at, becomes[mask & ~used]) for at, mask in enumerate(masks) if not ONLY[mask]]
    return [(at, mask) for at, mask in pairs if mask != masks[at]] if alive else None


class _FromScratch:
    """Each cell's candidates, and what is left open of each run."""

    def __init__(self, board: Board) -> None:
        self.layout = layout = board.layout
        runs, sums = layout.runs, board.sums
        if max(sums) > _MOST or max(map(len, runs)) > board.digits:
            run = next(r for r in range(len(runs)) if sums[r] > _MOST or runs[r][board.digits :])
            raise _DeadEnd(runs[run][0], run)
        free = up_to(board.digits) << _FREE
        self.open = list(map(list, runs))
        self.rest = [
            free | (total or _BLANK) << _SUM | len(run)
            for total, run in zip(sums, runs, strict=True)
        ]
        allowed = [*map(_ALLOWED.__getitem__, self.rest), 0]
        self.candidates = candidates = [
            allowed[across] & allowed[down]
            for across, down in zip(layout.across, layout.down, strict=True)
        ]
        for cell, digit in board.givens.items():
            candidates[cell] &= BIT[digit]
        if candidates.count(0) > layout.size - len(layout.cells):
            cell = next(cell for cell in layout.cells if not candidates[cell])
            raise _DeadEnd(cell, layout.across[cell])
        self._settled = [cell for cell in layout.cells if ONLY[candidates[cell]]]
        self._stale = set(range(len(runs)))

    def finish(self) -> list[int]:
        open_cells, stale = self.open, self._stale
        queue: list[int] = []
        while True:
            if self._settled:
                self._take_settled()
            if not queue:
                queue = [run for run in stale if len(open_cells[run]) == 2]
            if not queue:
                queue = [run for run in stale if len(open_cells[run]) > 2]
                if not queue:
                    stale.clear()
                    return self.candidates
                queue.sort(key=lambda run: -len(open_cells[run]))
                self._stale = stale = set(queue)
            self._revise(queue)

    def _take_settled(self) -> None:
        candidates, open_cells, rests, stale = self.candidates, self.open, self.rest, self._stale
        across, down, settled = self.layout.across, self.layout.down, self._settled
        allowed_for, only = _ALLOWED, ONLY
        for cell in settled:
            take = _TAKE[candidates[cell]]
            for run in across[cell], down[cell]:
                others = open_cells[run]
                others.remove(cell)
                if not others:
                    continue
                rests[run] = rest = rests[run] - take
                allowed = allowed_for[rest]
                for other in others:
                    mask = candidates[other]
                    if mask & allowed != mask:
                        candidates[other] = mask = mask & allowed
                        if only[mask]:
                            settled.append(other)
                        elif mask:
                            stale.add(across[other])
                            stale.add(down[other])
                        else:
                            raise _DeadEnd(other, run)
                stale.add(run)
        settled.clear()

    def _revise(self, queue: list[int]) -> None:
        """Try the arrangements of the queued runs, until one of them settles a cell."""
        candidates, stale, settled = self.candidates, self._stale, self._settled
        across, down, across_runs = self.layout.across, self.layout.down, self.layout.across_runs
        while queue and not settled:
            run = queue.pop()
            stale.discard(run)
            cells = self.open[run]
            if len(cells) < 2:
                continue
            total = self.rest[run] >> _SUM & _SUM_BITS
            if len(cells) == 2 and total <= _MOST:
                partners = _partners(total)
                first = candidates[cells[0]] & partners[candidates[cells[1]]]
                after: tuple[int, ...] = (first, partners[first])
            else:
                before = tuple([candidates[cell] for cell in cells])
                after = supports(0 if total > _MOST else total, before)
            crossing = down if run < across_runs else across
            for cell, mask in zip(cells, after):  # noqa: B905 (a keyword slows it)
                if mask != candidates[cell]:
                    candidates[cell] = mask
                    if ONLY[mask]:
                        settled.append(cell)
                    elif mask:
                        stale.add(crossing[cell])
                    else:
                        raise _DeadEnd(cell, run)
