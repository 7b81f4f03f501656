"""The inner loops: propagation, depth-first search, local search and annealing.

The rest of the package uses five modules, its public interface, which check what they are given and
hand out no arrays:

    candidates.py   what each cell can still hold, and "assume, search, undo"
    search.py       look for a solution, or for a second one
    anneal.py       change a fill until its sums make a unique puzzle
    pattern.py      draw a pattern of blocks
    hinges.py       find the cells by which an area hangs on

Each other module is plain Python over flat arrays of integers. The .pxd file beside it
gives Cython its types, and an install compiles it where there is a C compiler. Compiled code does
not check its indices, which is why the arrays are private: Python cannot see them, and a
constructor reaches those of its argument through the typed attribute in which it has stored that.
Where nothing is compiled the same modules are interpreted, with `interpreted.py` in place of the
innermost loops.
"""

from array import array
from collections.abc import Iterable, MutableSequence

from kakuro_sat.core import COMPILED as COMPILED

Ints = MutableSequence[int]

_ZERO = array("i", [0])


def ints(values: Iterable[int]) -> Ints:
    """A C array for compiled code, and a list, which is quicker, for the interpreter."""
    return array("i", values) if COMPILED else list(values)


def zeros(count: int) -> Ints:
    return _ZERO * count if COMPILED else [0] * count


def with_more_room(values: Ints) -> Ints:
    """A copy that is four times as long. What follows the old values means nothing."""
    if COMPILED:
        return array("i", bytes(values) * 4)
    return list(values) * 4
