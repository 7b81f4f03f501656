"""The inner loops: propagation, depth-first search, local search and annealing.

The rest of the package comes in by five doors, which check what they are given and hand out no
arrays:

    candidates.py   what each cell can still hold, and "suppose, search, undo"
    search.py       look for a solution, or for a second one
    anneal.py       change a fill until its sums make a unique puzzle
    pattern.py      draw a pattern of blocks
    hinges.py       find the cells by which an area hangs on

Behind the doors, each module is plain Python over flat arrays of integers. The .pxd file beside it
gives Cython its types, and an install compiles it where there is a C compiler. Compiled code does
not check its indices, which is why the arrays are private: Python cannot see them, and a
constructor reaches those of its argument through the typed attribute in which it has stored that.
Where nothing is compiled the same modules are interpreted, with `interpreted.py` in place of the
innermost loops.
"""

from __future__ import annotations

import os
import sys
import warnings
from array import array
from collections.abc import Iterable, MutableSequence
from importlib import machinery

from kakuro_sat.kernel import stamp

Ints = MutableSequence[int]


def _may_run_compiled(folder: str) -> bool:
    if os.environ.get("KAKURO_SAT_KERNEL") == "python":
        return False
    files = set(os.listdir(folder))
    suffix = machinery.EXTENSION_SUFFIXES[0]
    wanted = {module + suffix for module in stamp.modules_to_compile(files)}
    if wanted.isdisjoint(files):
        return False
    if wanted <= files and stamp.is_current(folder):
        return True
    warnings.warn(
        "the compiled kernel was not built from its present source, so the slower Python kernel "
        "runs instead. Install kakuro-sat again to compile it.",
        RuntimeWarning,
        stacklevel=1,
    )
    return False


_FOLDER = __path__[0]
COMPILED = _may_run_compiled(_FOLDER)
if not COMPILED:
    # Python prefers a compiled module to its source. The compiled modules call each other in C, so
    # it must be all of them or none: this finder sees only sources, or bytecode in their place.
    sys.path_importer_cache[_FOLDER] = machinery.FileFinder(
        _FOLDER,
        (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
        (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
    )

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
