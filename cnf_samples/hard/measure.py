"""Time MiniSat on the family, and print a line of CSV as each run ends. See README.md.

    python measure.py growth > growth.csv
    python measure.py competition > competition.csv

This needs `minisat` on the path, and a Unix system to count its CPU time.
"""

from __future__ import annotations

import argparse
import csv
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import family

# MiniSat's exit codes. It exits with 0 when it stops at its limit.
ANSWERS = {10: "SAT", 20: "UNSAT", 0: "stopped"}
# The competition's bar is a minute. On a busy machine MiniSat stops well short of its limit, so
# this one has room to spare, and we record the time that was really used.
COMPETITION_LIMIT = 70
GROWTH_LIMIT = 10
# Refuting grows hard so quickly that it needs small steps.
GROWTH_SIZES = {
    "UNSAT": (8, 10, 14, 16, 18, 22, 24, 28, 30, 32, 36, 40, 42, 45, 48, 52),
    "SAT": (8, 16, 32, 64, 128, 256, 512, 1024),
}


class Timing(NamedTuple):
    file: str
    encoding: str
    totals: str
    cells: int
    expected: str
    answer: str
    cpu_seconds: float
    limit: int


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(size: int, expected: str, encoding: str, limit: int, totals: bool = False) -> Timing:
    entry, text = family.instance(size, expected, encoding, family.DEFAULT_SEED, totals)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, entry.file)
        path.write_text(text, "utf-8")
        before = children_seconds()
        done = subprocess.run(["minisat", f"-cpu-lim={limit}", path], capture_output=True)
        seconds = children_seconds() - before
    answer = ANSWERS.get(done.returncode, f"exit code {done.returncode}")
    if answer not in (expected, "stopped"):
        sys.exit(f"{entry.file} is {expected}, but MiniSat gave {answer}")
    has_totals = "yes" if totals else "no"
    return Timing(
        entry.file, encoding, has_totals, entry.cells, expected, answer, round(seconds, 4), limit
    )


def growth() -> Iterator[Timing]:
    """A curve for each encoding and answer, which ends at the first run that is stopped.

    The unsatisfiable formulas are then timed again with their region totals.
    """
    for expected, sizes in GROWTH_SIZES.items():
        for encoding in family.ENCODINGS:
            for size in sizes:
                timing = timed(size, expected, encoding, GROWTH_LIMIT)
                yield timing
                if timing.answer == "stopped":
                    break
    for encoding in family.ENCODINGS:
        for size in GROWTH_SIZES["UNSAT"]:
            yield timed(size, "UNSAT", encoding, GROWTH_LIMIT, totals=True)


def competition() -> Iterator[Timing]:
    """The 20 instances that family.py writes by default."""
    for expected in "SAT", "UNSAT":
        for size in family.DEFAULT_SIZES:
            yield timed(size, expected, family.ENCODINGS[0], COMPETITION_LIMIT)


def main() -> None:
    experiments = {"growth": growth, "competition": competition}
    parser = argparse.ArgumentParser(description="Time MiniSat on the family, and print CSV.")
    parser.add_argument("experiment", choices=experiments)
    options = parser.parse_args()
    if not shutil.which("minisat"):
        parser.error("minisat is not on the path; Debian's package for it has the same name")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(Timing._fields)
    for timing in experiments[options.experiment]():
        writer.writerow(timing)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
