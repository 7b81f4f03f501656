"""The totals argument for every part of the grid at once, as a network flow.

In any part of a grid, the across sums and the down sums add up the same cells, but for those on its
border. If the across sums of a corner make 30 and its down sums 18, and one cell joins it to the
rest, that cell would have to be 12. Neither propagation nor a SAT solver sees that quickly.

So relax the puzzle. Let each cell hold any amount from its lowest candidate to its highest, and
each running total of a run any amount that its arrangements span. The amounts flow along each run,
and through each cell from one of its runs to the other. If no flow meets the sums, there is no
solution.

A *node* is a place in the propagator's `members`: one cell, as one of its runs sees it. It has
three edges. One brings the running total before it, one takes away the running total after it, and
one leads to its *partner*, the same cell in the crossing run, and carries the cell's amount. Its
*excess* is the total before, plus the amount, less the total after, and must become 0. Edge n is
the total after node n, and the cells' edges follow all of those.
"""

from __future__ import annotations

from kakuro_sat.kernel import Ints, tables, zeros
from kakuro_sat.kernel.propagation import Propagator

# The .pxd file gives these names C types.
_LOWEST, _HIGHEST, _ANY_SUM = tables.LOWEST, tables.HIGHEST, tables.ANY_SUM
_ONWARD, _BACK, _THROUGH = 0, 1, 2  # the ways out of a node
# Effort is counted in revisions of a run. These take about as long as one.
_CELLS_A_REVISION, _NODES_A_REVISION = 8, 16
_REVISIONS_A_SPAN = 2


class Flow:
    def __init__(self, propagator: Propagator) -> None:
        self._propagator = propagator
        self._nodes = nodes = 2 * self._propagator.whites
        edges = nodes + self._propagator.whites
        # The amounts are kept between calls, so that little has to move.
        self._amount, self._low, self._high = zeros(edges), zeros(edges), zeros(edges)
        self._run, self._partner, self._excess = zeros(nodes), zeros(nodes), zeros(nodes)
        self._masks = zeros(nodes)  # the candidates from which the bounds were last worked out
        # For the breadth-first search. A node has been seen if it has the number of this visit.
        self._queue, self._came_from, self._seen = zeros(nodes), zeros(nodes), zeros(nodes)
        self._visit = self._queued = 0
        self._link_nodes()

    def _link_nodes(self) -> None:
        propagator = self._propagator
        for run in range(propagator.runs):
            for node in range(propagator.starts[run], propagator.starts[run + 1]):
                self._run[node] = run
                cell = propagator.members[node]
                partner = propagator.starts[propagator.crossing(cell, run)]
                while propagator.members[partner] != cell:
                    partner += 1
                self._partner[node] = partner

    def _cell_edge(self, node: int) -> int:
        return self._nodes + min(node, self._partner[node])

    def is_feasible(self, cells: Ints) -> bool:
        """Whether a flow meets the sums of these cells' runs, whose other cells must be settled."""
        propagator = self._propagator
        propagator.work += len(cells) // _CELLS_A_REVISION
        self._visit += 1
        for at in range(len(cells)):
            self._refresh(propagator.across[cells[at]])
            self._refresh(propagator.down[cells[at]])
        for at in range(len(cells)):
            across, down = propagator.across[cells[at]], propagator.down[cells[at]]
            if not (self._balance(across) and self._balance(down)):
                propagator.dead_run = self._run[self._queue[self._queued - 1]]
                return False
        return True

    def blocked_runs(self) -> list[int]:
        """After `is_feasible` has failed: the run of each node on one side of the cut to blame."""
        found = []
        for at in range(self._queued):
            found.append(self._run[self._queue[at]])
        return found

    def _refresh(self, run: int) -> None:
        """Once a visit, bring a run's bounds up to date, and work out the excess at its nodes."""
        propagator = self._propagator
        first, last = propagator.starts[run], propagator.starts[run + 1] - 1
        if self._seen[first] == self._visit:
            return
        self._seen[first] = self._visit
        least, most = propagator.least[run], propagator.most[run]
        is_stale = self._low[last] != least or self._high[last] != most
        for node in range(first, last + 1):
            mask = propagator.candidates[propagator.members[node]]
            if mask != self._masks[node]:
                self._masks[node], is_stale = mask, True
                edge = self._cell_edge(node)
                self._low[edge], self._high[edge] = _LOWEST[mask], _HIGHEST[mask]
                self._clamp(edge)
        if is_stale:
            self._bound_running_totals(first, last + 1 - first, least, most)
        before = 0
        for node in range(first, last + 1):
            self._clamp(node)
            self._excess[node] = before + self._amount[self._cell_edge(node)] - self._amount[node]
            before = self._amount[node]

    def _clamp(self, edge: int) -> None:
        self._amount[edge] = min(self._high[edge], max(self._low[edge], self._amount[edge]))

    def _bound_running_totals(self, first: int, count: int, least: int, most: int) -> None:
        """The totals after the first cell and before the last need no bounds but those cells'."""
        run_filter = self._propagator.filter
        self._propagator.work += _REVISIONS_A_SPAN
        for at in range(count):
            run_filter.masks[at] = self._masks[first + at]
            self._low[first + at], self._high[first + at] = 0, _ANY_SUM
        if count > 3 and run_filter.keep_arranged(count, least, most):
            for cells in range(2, count - 1):
                self._low[first + cells - 1] = run_filter.least_total(cells)
                self._high[first + cells - 1] = run_filter.greatest_total(cells)
        self._low[first + count - 1], self._high[first + count - 1] = least, most

    def _balance(self, run: int) -> bool:
        for node in range(self._propagator.starts[run], self._propagator.starts[run + 1]):
            while self._excess[node]:
                if not self._augment(node):
                    return False
        return True

    def _augment(self, start: int) -> bool:
        """Bring a node's excess one nearer to 0, along a path that is found breadth first.

        Each edge on the path changes by one, so the nodes between its ends keep their excess. It
        ends at a node whose own excess that helps, or at the end of a run whose sum may change.
        """
        starts = self._propagator.starts
        self._visit += 1
        self._seen[start], self._queue[0], self._queued = self._visit, start, 1
        done = 0
        while done < self._queued:
            node = self._queue[done]
            done += 1
            if done % _NODES_A_REVISION == 0:
                self._propagator.work += 1
            change = self._change_at(node, start)
            for way in range(_THROUGH + 1):
                if way == _ONWARD:
                    other, edge, step = node + 1, node, -change
                elif way == _BACK:
                    if node == starts[self._run[node]]:
                        continue
                    other, edge, step = node - 1, node - 1, change
                else:
                    other, edge, step = self._partner[node], self._cell_edge(node), change
                if not self._low[edge] <= self._amount[edge] + step <= self._high[edge]:
                    continue
                if way == _ONWARD and other == starts[self._run[node] + 1]:
                    self._amount[edge] += step  # this is the run's whole sum, under a blank clue
                    self._move_along_path(node, start)
                    return True
                if self._seen[other] != self._visit:
                    self._seen[other], self._came_from[other] = self._visit, node
                    self._queue[self._queued] = other
                    self._queued += 1
                    effect = change if way == _THROUGH else -change
                    if self._excess[other] * effect < 0:
                        self._excess[other] += effect
                        self._move_along_path(other, start)
                        return True
        return False

    def _change_at(self, node: int, start: int) -> int:
        """How the edge by which a path leaves a node must change that node's excess.

        A cell's amount counts towards both of its nodes, so the sign turns at each cell crossed.
        """
        at_start = -1 if self._excess[start] > 0 else 1
        is_across = node < self._propagator.whites
        starts_across = start < self._propagator.whites
        return at_start if is_across == starts_across else -at_start

    def _move_along_path(self, end: int, start: int) -> None:
        later = end
        while later != start:
            node = self._came_from[later]
            change = self._change_at(node, start)
            if self._run[later] != self._run[node]:
                self._amount[self._cell_edge(node)] += change
            elif later < node:
                self._amount[later] += change
            else:
                self._amount[node] -= change
            later = node
        self._excess[start] += self._change_at(start, start)
