"""The inner loops: narrowing, trial, local search and annealing, over flat arrays.

Each module is plain Python. The .pxd file beside it gives Cython its types, and setup.py compiles
it where it can. Uncompiled, `reference.py` takes the place of narrowing's innermost loops.
"""

from __future__ import annotations

import os
import sys
from array import array
from collections.abc import Iterable, MutableSequence
from importlib.machinery import EXTENSION_SUFFIXES, SOURCE_SUFFIXES, FileFinder, SourceFileLoader

Ints = MutableSequence[int]

_HERE = __path__[0]
_FILES = set(os.listdir(_HERE))
COMPILED = os.environ.get("KAKURO_SAT_KERNEL") != "python" and all(
    name.removesuffix(".pxd") + EXTENSION_SUFFIXES[0] in _FILES
    for name in _FILES
    if name.endswith(".pxd")
)
if not COMPILED:
    # The compiled modules call each other in C, so it is all of them or none.
    sys.path_importer_cache[_HERE] = FileFinder(_HERE, (SourceFileLoader, SOURCE_SUFFIXES))

PACE = 20 if COMPILED else 1  # about how much more it can try in the same time
_ZERO = array("i", [0])


def ints(values: Iterable[int]) -> Ints:
    """A C array for compiled code, and a list, which is quicker, for the interpreter."""
    return array("i", values) if COMPILED else list(values)


def zeros(count: int) -> Ints:
    return _ZERO * count if COMPILED else [0] * count
