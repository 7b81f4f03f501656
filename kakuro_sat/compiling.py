"""Choose between the compiled modules and their source.

A module with a .pxd file beside it is plain Python, which an install compiles with Cython where
there is a C compiler. The compiled modules call each other in C, so either all of them run or none.
They run only if they were built from the source that lies beside them, which setup.py records as a
checksum. The times of the files would not do, since installers and copies set those as they please.

This file imports nothing of ours, so that setup.py can load it alone.
"""

import os
import sys
import warnings
import zlib
from importlib import machinery

PACKAGE = os.path.dirname(os.path.abspath(__file__))
STAMP = "compiled-from.txt"
_FOLDERS = ("core", "encoding", "kernel")


def _type_files() -> list[str]:
    return [
        os.path.join(PACKAGE, folder, name)
        for folder in _FOLDERS
        for name in sorted(os.listdir(os.path.join(PACKAGE, folder)))
        if name.endswith(".pxd")
    ]


def modules() -> list[str]:
    """The path of each module that is compiled, without its ending."""
    typed = [path.removesuffix(".pxd") for path in _type_files()]
    return [module for module in typed if os.path.exists(f"{module}.py")]


def checksum() -> str:
    total = 0
    for path in [f"{module}.py" for module in modules()] + _type_files():
        with open(path, "rb") as file:
            total = zlib.crc32(file.read(), total)
    return f"{total:08x}"


def _may_run_compiled() -> bool:
    if os.environ.get("KAKURO_SAT_KERNEL") == "python":
        return False
    are_built = [os.path.exists(module + machinery.EXTENSION_SUFFIXES[0]) for module in modules()]
    if not any(are_built):
        return False
    stamp = os.path.join(PACKAGE, STAMP)
    if all(are_built) and os.path.exists(stamp):
        with open(stamp, encoding="ascii") as file:
            if file.read() == checksum():
                return True
    warnings.warn(
        "the compiled kernel was not built from its present source, so the slower Python kernel "
        "runs instead. Install kakuro-sat again to compile it.",
        RuntimeWarning,
        stacklevel=1,
    )
    return False


def choose() -> bool:
    """Whether the compiled modules run. If not, Python is kept from finding them."""
    if _may_run_compiled():
        return True
    for folder in _FOLDERS:
        path = os.path.join(PACKAGE, folder)
        sys.path_importer_cache[path] = machinery.FileFinder(
            path,
            (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
            (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
        )
    return False
