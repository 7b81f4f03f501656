"""Time from a parsed puzzle to a verdict, beside Gecode and CP-SAT.

    python benchmarks/verdicts.py [CORPUS] [--only peers|frontier|variants]

Each solver gets a new process for each set, so its caches start cold. Every answer is checked. A
set that takes a solver only a few seconds is run several times, and its best run counts.
"""

import argparse
import gc
import importlib.util
import multiprocessing
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import peers
from sets import cpu_seconds, machine, peak_megabytes, records

import kakuro_sat
from kakuro_sat.encoding import ENCODINGS
from kakuro_sat.sat.native import SLICEABLE
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import confirmed, result_of

SETS = ("published", "hard", "giants", "drafts", "typos", "unfinished")
CAP = 5
TRIES, SECONDS_WORTH_RETRYING = 5, 4
US, PROVED = "kakuro-sat verify", "kakuro-sat solve"
RIGHT = {"solvable": ("unique", "multiple"), "any": ("unique", "multiple", "none")}


def _ours(solver, puzzle, cap, variant):
    with Context(timeout=cap, **variant) as context:
        # Variants are compared on the solver's work, so none of them gets local search.
        context.shortcuts &= not variant
        result = result_of(puzzle, context)
        if solver == PROVED:
            result = confirmed(puzzle, result, context)
    return result.verdict, [rows for rows in (result.solution, result.second) if rows]


def _measure(solver, batch, cap, extra):
    """Runs in its own process. Gives each puzzle's seconds (None at the cap) and the peak MB."""
    puzzles = [kakuro_sat.loads(record["grid"]) for record in batch]
    importlib.import_module(
        "ortools.sat.python.cp_model" if "cp-sat" in solver else "pysat.solvers"
    )
    gc.freeze()  # the parsed set is the benchmark's own, and no solver should pay to scan it
    if solver == "gecode":
        timed = [(*pair, []) for pair in peers.gecode(extra, puzzles, cap)]
    else:
        timed = []
        for puzzle in puzzles:
            start = cpu_seconds()
            verdict, found = (
                peers.cp_sat(solver, puzzle, cap)
                if "cp-sat" in solver
                else _ours(solver, puzzle, cap, extra)
            )
            timed.append((verdict, cpu_seconds() - start, found))
    for record, puzzle, (verdict, _, found) in zip(batch, puzzles, timed, strict=True):
        right = RIGHT.get(record["verdict"], (record["verdict"],))
        solved = all(kakuro_sat.check(puzzle, rows).solved for rows in found)
        if verdict not in (*right, "unknown") or not solved or len(set(found)) < len(found):
            raise SystemExit(f"{solver} is wrong on {record['name']}: {verdict}")
    times = [None if verdict == "unknown" else seconds for verdict, seconds, _ in timed]
    return times, peak_megabytes()


def measure(solver, batch, cap, extra):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_measure, solver, batch, cap, extra).result()


def best_of_several(solver, batch, cap, extra):
    """The seconds charged for each puzzle, which are twice the cap for a time-out, and the peak."""
    runs = []
    while len(runs) < TRIES:
        times, peak = measure(solver, batch, cap, extra)
        runs.append(([2 * cap if seconds is None else seconds for seconds in times], peak))
        if sum(runs[-1][0]) > SECONDS_WORTH_RETRYING:
            break
    return min(runs, key=lambda run: sum(run[0]))


def needing_sat(batch):
    """How many of the puzzles make `verify` call the SAT solver."""
    results = (kakuro_sat.verify(kakuro_sat.loads(record["grid"])) for record in batch)
    return sum(any(stage.clauses for stage in result.stats) for result in results)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def head(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def beside_peers(name, batch, solvers, cap):
    totals = {}
    for solver, extra in solvers.items():
        charged, peak = best_of_several(solver, batch, cap, extra)
        totals[solver] = sum(charged)
        figures = [
            f"{sum(charged):.3f}",
            *(f"{1000 * f(charged):.2f}" for f in (statistics.median, max)),
        ]
        memory = "" if solver == "gecode" else f"{peak:.0f}"
        others = [total for other, total in totals.items() if other not in (US, PROVED)]
        ratio = f"{totals[solver] / min(others):.3f}" if solver in (US, PROVED) and others else ""
        row(name, solver, *figures, charged.count(2 * cap), memory, ratio)


def variants(corpus):
    batches = {
        "published": records("published", corpus)[::10],
        "hard": records("hard", corpus),
        "drafts": records("drafts", corpus)[::4],
    }
    head(
        "encoding",
        "solver",
        "presolve",
        *(f"{name} ({len(batch)})" for name, batch in batches.items()),
    )
    for encoding, solver, presolve in product(ENCODINGS, SLICEABLE, (True, False)):
        variant = {"encoding": encoding, "solver": solver, "presolve": presolve}
        cells = []
        for batch in batches.values():
            times, _ = measure(US, batch, CAP, variant)
            late = f" ({times.count(None)})" * (None in times)
            cells.append(
                f"{sum(CAP if seconds is None else seconds for seconds in times):.2f}{late}"
            )
        row(encoding, solver, "yes" if presolve else "no", *cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", nargs="?", help="a folder of .jsonl sets; without it, seeded ones"
    )
    parser.add_argument("--only", choices=["peers", "frontier", "variants"])
    arguments = parser.parse_args()
    print(machine())
    cp_sat = dict.fromkeys(peers.CP_SAT_MODELS) if importlib.util.find_spec("ortools") else {}
    if not cp_sat:
        print("CP-SAT is left out: pip install '.[bench]'")
    columns = (
        "set",
        "solver",
        "total s",
        "median ms",
        "worst ms",
        "time-outs",
        "peak MB",
        "ours / best",
    )
    if arguments.only in (None, "peers"):
        with tempfile.TemporaryDirectory() as folder:
            gecode = {"gecode": program} if (program := peers.build_gecode(folder)) else {}
            if not gecode:
                print("Gecode is left out: it needs g++ and libgecode-dev")
            head(*columns)
            for name in SETS:
                ours = {US: {}, PROVED: {}}
                beside_peers(name, records(name, arguments.corpus), gecode | cp_sat | ours, CAP)
            calls = sum(needing_sat(records(name, arguments.corpus)) for name in SETS)
            print(f"\n`verify` called the SAT solver for {calls} of these puzzles.")
    if arguments.only in (None, "frontier"):
        frontier = records("frontier", arguments.corpus)
        head(*columns)
        beside_peers("frontier 40, 50", frontier[:4], cp_sat | {US: {}}, 120)
        for record in frontier[4:]:
            beside_peers(record["name"], [record], {US: {}}, 120)
    if arguments.only in (None, "variants"):
        variants(arguments.corpus)


if __name__ == "__main__":
    main()
