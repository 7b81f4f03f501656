"""Remove candidates until each has a supporting arrangement in both of its runs.

Most of the work is done by the cheapest rule: a settled cell leaves its runs, and one table
look-up says which digits the rest may hold. Whole arrangements are tried only when that stalls,
shortest run first.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from kakuro_sat.core.areas import Area, Sum
from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import BIT, DIGITS, ONLY, TOTAL, digit_sets, union, up_to
from kakuro_sat.presolve.supports import supports
from kakuro_sat.system.clock import Clock

# What is left of a run is packed in one int: its free digits, its sum, its open cells. A blank
# clue starts so high that it stays above every real sum.
_FREE, _SUM, _SUM_BITS = 11, 4, 127
_MOST = TOTAL[-1]
_BLANK = 2 * _MOST + 1
_TAKE = [mask << _FREE | ONLY[mask] << _SUM | 1 for mask in range(len(DIGITS))]
_CHECK_EVERY = 4096


class DeadEnd(Exception):
    """A cell has no candidate left, so there is no solution."""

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


class Narrowing:
    """Each cell's candidates, as masks, and what is left open of each run."""

    def __init__(self, board: Board, within: Sequence[int] | None = None) -> None:
        """Start from the clues and givens, and from no more than `within` if that is passed."""
        self.layout = layout = board.layout
        runs, sums = layout.runs, board.sums
        if max(sums) > _MOST or max(map(len, runs)) > board.digits:
            run = next(r for r in range(len(runs)) if sums[r] > _MOST or runs[r][board.digits :])
            raise DeadEnd(runs[run][0], run)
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
        if within is not None:
            candidates[:] = map(int.__and__, candidates, within)
        if candidates.count(0) > layout.size - len(layout.cells):
            cell = next(cell for cell in layout.cells if not candidates[cell])
            raise DeadEnd(cell, layout.across[cell])
        self._settled = [cell for cell in layout.cells if ONLY[candidates[cell]]]
        self._stale = set(range(len(runs)))

    def total(self, run: int) -> int:
        """What the run's open cells must add up to, or 0 under a blank clue."""
        total = self.rest[run] >> _SUM & _SUM_BITS
        return 0 if total > _MOST else total

    def open_cells(self) -> list[int]:
        return [cell for run in self.open[: self.layout.across_runs] for cell in run]

    def settle(self, digits: Mapping[int, int]) -> None:
        """Give open cells their digits. `finish` draws the consequences."""
        for cell, digit in digits.items():
            if digit not in DIGITS[self.candidates[cell]]:
                raise DeadEnd(cell, self.layout.across[cell])
            self.candidates[cell] = BIT[digit]
            self._settled.append(cell)

    def finish(self, clock: Clock | None = None) -> Narrowing:
        """Narrow as far as single runs allow. Raises DeadEnd if that shows no solution."""
        open_cells, stale = self.open, self._stale
        queue: list[int] = []
        steps = 0
        while True:
            if self._settled:
                self._take_settled()
            if not queue:
                queue = [run for run in stale if len(open_cells[run]) == 2]
            if not queue:
                queue = [run for run in stale if len(open_cells[run]) > 2]
                if not queue:
                    stale.clear()
                    return self
                queue.sort(key=lambda run: -len(open_cells[run]))
                self._stale = stale = set(queue)
            steps += 1
            if clock and not steps % _CHECK_EVERY:
                clock.check()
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
                            raise DeadEnd(other, run)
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
                        raise DeadEnd(cell, run)


def narrow(board: Board, clock: Clock | None = None) -> Narrowing:
    return Narrowing(board).finish(clock)


def open_area(narrowed: Narrowing, cells: Sequence[int]) -> Area:
    runs = narrowed.layout.runs_through(cells)
    sums = [Sum(run, narrowed.total(run), narrowed.open[run]) for run in runs]
    return Area({cell: narrowed.candidates[cell] for cell in cells}, sums, {})
