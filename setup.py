"""Compiles the modules that have a .pxd file. With no C compiler, they run as Python."""

import os
import runpy
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

COMPILING = runpy.run_path("kakuro_sat/compiling.py")  # the package cannot be imported yet
CHECKED = bool(os.environ.get("KAKURO_SAT_BOUNDS_CHECKS"))
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the annotations are for mypy, and the .pxd files for Cython
    "infer_types": True,
    "cdivision": True,
    # Nothing pickles or inspects these classes, and the code for that is slow to compile.
    "auto_pickle": False,
    "binding": False,
    "wraparound": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
}
# A checked build is only for tests, where compiling quickly counts for more than running quickly.
OPTIMISATION = "-O1" if CHECKED else "-O2"
CORES = os.cpu_count() or 1
BUILD = f"build/{'checked' if CHECKED else 'cython'}"
# Cython's code for arrays is compiled once, as this module, and not again in each of ours.
SHARED = "kakuro_sat.kernel._cython_arrays"
# Fused multiply-adds would round differently from Python, and a seed would give another puzzle.
FLAGS = [] if os.name == "nt" else [OPTIMISATION, "-g0", "-ffp-contract=off"]


class BuildAndStamp(build_ext):
    """Once every module is compiled, notes which source they were compiled from."""

    def run(self):
        self.built = []
        self.parallel = CORES
        super().run()
        if len(self.built) == len(self.extensions):
            folder = Path(self.get_ext_fullpath(SHARED)).parent.parent
            (folder / COMPILING["STAMP"]).write_text(COMPILING["checksum"](), "ascii")

    def build_extension(self, extension):
        super().build_extension(extension)
        self.built.append(extension)


def kernel_extensions():
    paths = [Path(os.path.relpath(module)).as_posix() for module in COMPILING["modules"]()]
    ours = [Extension(p.replace("/", "."), [f"{p}.py"], extra_compile_args=FLAGS) for p in paths]
    shared = Extension(SHARED, [SHARED.replace(".", "/") + ".c"], extra_compile_args=FLAGS)
    extensions = cythonize(
        [shared, *ours],
        build_dir=BUILD,
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED,
        nthreads=CORES,
        quiet=True,
    )
    for extension in extensions:
        extension.optional = True
    return extensions


# Where Cython's worker processes start afresh, each of them loads this file again.
if __name__ == "__main__":
    setup(ext_modules=kernel_extensions(), cmdclass={"build_ext": BuildAndStamp})
