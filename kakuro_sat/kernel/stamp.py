"""Tell whether the compiled modules were built from the source that lies beside them.

setup.py writes a checksum of the source after it has compiled every module. The times of the files
would not do, since installers and copies set those as they please. This file imports nothing of
ours, so that setup.py can load it alone.
"""

from __future__ import annotations

import os
import zlib
from collections.abc import Collection

FILE = "compiled-from.txt"
SHARED = "_cython_arrays"  # the module of Cython's own code that the others use


def modules_to_compile(files: Collection[str]) -> list[str]:
    """Of the files of this folder, the modules that have a .pxd file of types."""
    typed = [name.removesuffix(".pxd") for name in files if name.endswith(".pxd")]
    return sorted(module for module in typed if f"{module}.py" in files)


def checksum(folder: str) -> str:
    files = os.listdir(folder)
    sources = [f"{module}.py" for module in modules_to_compile(files)]
    sources += sorted(name for name in files if name.endswith(".pxd"))
    total = 0
    for name in sources:
        with open(os.path.join(folder, name), "rb") as file:
            total = zlib.crc32(file.read(), total)
    return f"{total:08x}"


def is_current(folder: str) -> bool:
    try:
        with open(os.path.join(folder, FILE), encoding="ascii") as file:
            return file.read() == checksum(folder)
    except FileNotFoundError:
        return False
