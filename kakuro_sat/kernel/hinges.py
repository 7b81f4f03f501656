"""Find the regions of a pattern, and its hinges: white cells without which a region falls apart.

    . . #
    . H .      H is a hinge. In graph theory it is called a cut vertex.
    # . .

This is Hopcroft and Tarjan's algorithm. A depth-first walk goes through a region, and notes how
deep each cell lies. When it backs out of a branch, it asks for the least depth of any cell that the
branch touches. If that is no less than the depth of the cell from which the branch began, then the
branch hangs on by that cell alone. The walk's first cell is a hinge only if it has two branches.
"""

from __future__ import annotations

from kakuro_sat.core.board import Layout
from kakuro_sat.kernel import Ints, ints, zeros

# The .pxd file gives these names C types.
_SIDES = 4
_UNVISITED = 0  # as a depth: a walk's first cell has depth 1


def hinges(layout: Layout) -> list[int]:
    """The hinges of a layout, in reading order."""
    rows = [layout.white[at : at + layout.cols] for at in range(0, layout.size, layout.cols)]
    width = layout.cols + 1  # with a block between each row and the next
    found = Connections(ints(list(b"\0".join(rows))), width).hinges
    return [cell // width * layout.cols + cell % width for cell in found]


class Connections:
    """`hinges` are in reading order."""

    def __init__(self, white: Ints, width: int) -> None:
        """`white` has the rows one after another, and a block must keep each from the next."""
        self._white = white
        size = len(white)
        self._steps = ints([1, width, -1, -width])
        self._depth = zeros(size)
        self._least_touched = zeros(size)  # the least depth that a cell or its branches touch
        self._sides_tried = zeros(size)
        self._pieces = zeros(size)  # into how many its region would fall without the cell
        self._path = zeros(size + 1)  # the walk's cell at each depth
        self._regions: list[tuple[int, int]] = []  # how many cells each has, and its first
        self.hinges: list[int] = []
        self._search()

    def cut_off(self) -> list[int]:
        """The first cell of each region but the largest."""
        return [first for _, first in sorted(self._regions, reverse=True)[1:]]

    def _search(self) -> None:
        for cell in range(len(self._white)):
            if self._white[cell] and self._depth[cell] == _UNVISITED:
                self._regions.append((self._walk_from(cell), cell))
            if self._pieces[cell] > 1:
                self.hinges.append(cell)

    def _walk_from(self, start: int) -> int:
        """Returns how many cells the region has."""
        size, depth, visited = len(self._white), 1, 1
        self._path[depth] = start
        self._depth[start] = self._least_touched[start] = depth
        while depth > 0:
            cell = self._path[depth]
            side = self._sides_tried[cell]
            if side == _SIDES:
                depth -= 1
                if depth > 0:
                    self._back_out(cell, self._path[depth])
                continue
            self._sides_tried[cell] = side + 1
            other = cell + self._steps[side]
            if other < 0 or other >= size or not self._white[other]:
                continue
            if self._depth[other] == _UNVISITED:
                depth += 1
                visited += 1
                self._path[depth] = other
                self._depth[other] = self._least_touched[other] = depth
                self._pieces[other] = 1  # the piece from which the walk came
            elif self._depth[other] < self._least_touched[cell]:
                self._least_touched[cell] = self._depth[other]
        return visited

    def _back_out(self, branch: int, parent: int) -> None:
        if self._least_touched[branch] >= self._depth[parent]:
            self._pieces[parent] += 1
        elif self._least_touched[branch] < self._least_touched[parent]:
            self._least_touched[parent] = self._least_touched[branch]
