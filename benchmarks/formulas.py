"""Compare the encodings, with and without totals. It prints the table of encodings/README.md.

    python benchmarks/formulas.py [--corpus FOLDER] [--limit SECONDS]

It needs `cadical` and `minisat` on the path, and a Unix system to limit their CPU time.
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
from itertools import product
from pathlib import Path

from sets import cpu_seconds, machine, records

import kakuro_sat
from kakuro_sat.encoding import ENCODINGS

SETS = ("published", "hard", "mistyped")
SOLVERS = (["cadical", "-q", "-n"], ["minisat", "-verb=0"])
MOST_PUZZLES = 100  # of one set, evenly spread
ANSWERED = (10, 20)  # the exit codes for SAT and UNSAT


def puzzles_of(name, corpus):
    every = records(name, corpus)
    spread = every[:: -(-len(every) // MOST_PUZZLES)]
    return [kakuro_sat.loads(record["grid"]) for record in spread]


def cells_fixed(formula):
    """How many cells unit propagation alone gives their digit."""
    true, clauses = set(), formula.clauses
    while units := {clause[0] for clause in clauses if len(clause) == 1}:
        true |= units
        clauses = [[x for x in c if -x not in true] for c in clauses if true.isdisjoint(c)]
    digits = range(1, formula.puzzle.digits + 1)
    return sum(any(formula.literal(c, d) in true for d in digits) for c in white(formula.puzzle))


def white(puzzle):
    return [cell for run in puzzle.runs if run.direction == "across" for cell in run.cells]


def timed(solver, files, limit):
    """Such as "3.2 (2)": the CPU seconds in all, and how many runs were stopped."""

    def limit_cpu():
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))

    start = cpu_seconds()
    runs = [subprocess.run([*solver, f], capture_output=True, preexec_fn=limit_cpu) for f in files]
    stopped = sum(done.returncode not in ANSWERED for done in runs)
    return f"{cpu_seconds() - start:.1f}" + (f" ({stopped})" if stopped else "")


def row(sets, encoding, totals, limit, folder):
    options = {"encoding": encoding, "totals": totals}
    formulas = [kakuro_sat.encode(puzzle, **options) for puzzle in sets["published"]]
    fixed = sum(map(cells_fixed, formulas)) / sum(len(white(one.puzzle)) for one in formulas)
    yield f"`{encoding}`"
    yield "yes" if totals else "no"
    yield f"{statistics.median(one.variables for one in formulas):,.0f}"
    yield f"{statistics.median(len(one.clauses) for one in formulas):,.0f}"
    yield f"{fixed:.0%}"
    for name, puzzles in sets.items():
        files = [Path(folder, f"{number}.cnf") for number in range(len(puzzles))]
        for file, puzzle in zip(files, puzzles, strict=True):
            file.write_text(kakuro_sat.export(puzzle, uniqueness=name != "mistyped", **options))
        yield " / ".join(timed(solver, files, limit) for solver in SOLVERS)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", help="a folder of .jsonl sets; without it, seeded ones")
    parser.add_argument("--limit", type=int, default=2, help="CPU seconds for one run")
    options = parser.parse_args()
    sets = {name: puzzles_of(name, options.corpus) for name in SETS}
    print(machine())
    headings = ["encoding", "totals", "variables", "clauses", "cells fixed"]
    headings += [f"{len(puzzles)} {name}" for name, puzzles in sets.items()]
    print(f"| {' | '.join(headings)} |\n{'| --- ' * len(headings)}|")
    with tempfile.TemporaryDirectory() as folder:
        for encoding, totals in product(ENCODINGS, (True, False)):
            cells = row(sets, encoding, totals, options.limit, folder)
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
