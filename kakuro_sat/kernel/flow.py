"""The totals argument for every part of the grid at once, as a network flow.

Let each cell hold any amount from its least candidate to its greatest, and each running total of a
run any amount that its arrangements span. If no such amounts meet the sums, some part of the grid
needs more, or less, than can cross its border. Search is very slow to see that.

A node is a place in `members`: one cell as one of its runs sees it. Edge n is the running total
up to node n, and edge `_nodes` + n is the cell of across node n.
"""

from __future__ import annotations

from kakuro_sat.core import digits
from kakuro_sat.kernel import Ints, zeros
from kakuro_sat.kernel.narrowing import Narrowing

_LEAST = [min(found, default=0) for found in digits.DIGITS]
_MOST = [max(found, default=0) for found in digits.DIGITS]


class Flow:
    def __init__(self, narrowed: Narrowing) -> None:
        self.narrowed = narrowed
        nodes = narrowed.starts[narrowed.runs]
        self._nodes = nodes
        # The values are kept between calls, so that little has to move.
        self._value, self._low, self._high = zeros(2 * nodes), zeros(2 * nodes), zeros(2 * nodes)
        self._masks, self._partner, self._run = zeros(nodes), zeros(nodes), zeros(nodes)
        self._excess, self._seen = zeros(nodes), zeros(nodes)
        self._before, self._reached = zeros(nodes), zeros(nodes)
        self._visit = self._count = 0
        self._link()

    def _link(self) -> None:
        narrowed = self.narrowed
        for run in range(narrowed.runs):
            for node in range(narrowed.starts[run], narrowed.starts[run + 1]):
                self._run[node] = run
                cell = narrowed.members[node]
                other = narrowed.starts[narrowed.across[cell] + narrowed.down[cell] - run]
                while narrowed.members[other] != cell:
                    other += 1
                self._partner[node] = other

    def is_feasible(self, cells: Ints) -> bool:
        """The other cells of these cells' runs must be settled."""
        narrowed = self.narrowed
        narrowed.work += len(cells) >> 3
        for phase in range(2):
            self._visit += 1
            for at in range(2 * len(cells)):
                run = narrowed.down[cells[at >> 1]] if at & 1 else narrowed.across[cells[at >> 1]]
                if not phase and self._seen[narrowed.starts[run]] != self._visit:
                    self._seen[narrowed.starts[run]] = self._visit
                    self._refresh(run)
                for node in range(narrowed.starts[run], narrowed.starts[run + 1] if phase else 0):
                    while self._excess[node]:
                        if not self._augment(node):
                            narrowed.dead_run = self._run[self._reached[self._count - 1]]
                            return False
        return True

    def _refresh(self, run: int) -> None:
        narrowed = self.narrowed
        first, end = narrowed.starts[run], narrowed.starts[run + 1]
        stale = (
            self._low[end - 1] != narrowed.least[run] or self._high[end - 1] != narrowed.most[run]
        )
        for node in range(first, end):
            mask = narrowed.candidates[narrowed.members[node]]
            if mask != self._masks[node]:
                self._masks[node], stale = mask, True
                edge = self._nodes + min(node, self._partner[node])
                self._low[edge], self._high[edge] = _LEAST[mask], _MOST[mask]
                self._value[edge] = min(_MOST[mask], max(_LEAST[mask], self._value[edge]))
        if stale:
            narrowed.span_running_totals(run, self._low, self._high)
        before = 0
        for node in range(first, end):
            total = min(self._high[node], max(self._low[node], self._value[node]))
            amount = self._value[self._nodes + min(node, self._partner[node])]
            self._excess[node] = before + amount - total
            self._value[node] = before = total

    def _augment(self, start: int) -> bool:
        """Move one unit along a path to a node that can take it, found breadth first."""
        starts = self.narrowed.starts
        self._visit += 1
        self._seen[start], self._reached[0], self._count = self._visit, start, 1
        wanted = -1 if self._excess[start] > 0 else 1
        done = 0
        while done < self._count:
            node = self._reached[done]
            done += 1
            self.narrowed.work += (done & 15) == 0
            # The node's excess must change by this. The sign turns at each cell that is crossed.
            change = wanted if (2 * node < self._nodes) == (2 * start < self._nodes) else -wanted
            for way in range(3):
                other, edge, step = node + 1, node, -change
                if way == 1:
                    other, edge, step = node - 1, node - 1, change
                    if node == starts[self._run[node]]:
                        continue
                elif way == 2:
                    other, step = self._partner[node], change
                    edge = self._nodes + min(node, other)
                if not self._low[edge] <= self._value[edge] + step <= self._high[edge]:
                    continue
                if not way and other == starts[self._run[node] + 1]:
                    self._value[edge] += step  # a blank clue takes it
                    self._push(node, start, wanted)
                    return True
                if self._seen[other] != self._visit:
                    self._seen[other], self._before[other] = self._visit, node
                    self._reached[self._count] = other
                    self._count += 1
                    pushed = change if way == 2 else -change
                    if self._excess[other] * pushed < 0:
                        self._excess[other] += pushed
                        self._push(other, start, wanted)
                        return True
        return False

    def _push(self, node: int, start: int, wanted: int) -> None:
        self._excess[start] += wanted
        while node != start:
            other, node = node, self._before[node]
            change = wanted if (2 * node < self._nodes) == (2 * start < self._nodes) else -wanted
            if self._run[other] != self._run[node]:
                self._value[self._nodes + min(node, other)] += change
            else:
                self._value[min(node, other)] += change if other < node else -change
