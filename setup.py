"""Compiles kakuro_sat/kernel where there is a C compiler. Without one, it runs as Python."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = bool(os.environ.get("KAKURO_SAT_BOUNDS_CHECKS"))
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the annotations are for mypy, and the .pxd files for Cython
    "infer_types": True,
    "cdivision": True,
    "wraparound": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
}
# Fused multiply-adds would round differently from Python, and a seed would give another puzzle.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"]

extensions = cythonize(
    [
        Extension(
            f"kakuro_sat.kernel.{path.stem}",
            [path.with_suffix(".py").as_posix()],
            extra_compile_args=FLAGS,
        )
        for path in sorted(Path("kakuro_sat/kernel").glob("*.pxd"))
    ],
    build_dir=f"build/{'checked' if CHECKED else 'cython'}",
    compiler_directives=DIRECTIVES,
    quiet=True,
)
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
