"""The other solvers: Gecode, and OR-Tools CP-SAT on one worker with each of its good models."""

import shutil
import subprocess
from itertools import combinations
from pathlib import Path

from kakuro_sat.core.puzzle import board_of

VERDICTS = ("none", "unique", "multiple")


def build_gecode(folder):
    """The peer's path, or None without g++ and Debian's libgecode-dev."""
    program = Path(folder, "gecode_peer")
    libraries = [f"-lgecode{part}" for part in ("search", "int", "kernel", "support")]
    source = Path(__file__).with_name("gecode_peer.cpp")
    command = ["g++", "-O2", "-o", program, source, *libraries, "-lpthread"]
    built = shutil.which("g++") and not subprocess.run(command, capture_output=True).returncode
    return str(program) if built else None


def gecode(program, puzzles, cap):
    """The verdict and CPU seconds of each puzzle, as the peer measures them."""
    lines = []
    for layout, sums, givens, _ in map(board_of, puzzles):
        number = {cell: at for at, cell in enumerate(layout.cells)}
        runs = [*zip(sums, layout.runs, strict=True), *((d, [cell]) for cell, d in givens.items())]
        lines.append(f"{len(number)} {len(runs)}")
        lines += [
            " ".join(map(str, [total, len(run), *map(number.get, run)])) for total, run in runs
        ]
    output = subprocess.check_output([program, str(int(cap))], input="\n".join(lines), text=True)
    return [(line.split()[0], float(line.split()[1])) for line in output.splitlines()]


def _integers(model, board):
    digit = {cell: model.new_int_var(1, board.digits, "") for cell in board.layout.cells}
    for total, run in zip(board.sums, board.layout.runs, strict=True):
        model.add_all_different(digit[cell] for cell in run)
        if total:
            model.add(sum(digit[cell] for cell in run) == total)
    return digit


def _digit_sets(model, board):
    digits = range(1, board.digits + 1)
    has = {cell: {d: model.new_bool_var("") for d in digits} for cell in board.layout.cells}
    for choices in has.values():
        model.add_exactly_one(choices.values())
    for total, run in zip(board.sums, board.layout.runs, strict=True):
        sets = {
            s: model.new_bool_var("") for s in combinations(digits, len(run)) if sum(s) == total
        }
        if total:
            model.add_exactly_one(sets.values())
        for d in digits:
            homes = [has[cell][d] for cell in run]
            if total:
                model.add_exactly_one(homes + [chosen for s, chosen in sets.items() if d not in s])
            else:
                model.add_at_most_one(homes)
    return {cell: sum(d * chosen for d, chosen in choices.items()) for cell, choices in has.items()}


CP_SAT_MODELS = {"cp-sat integers": _integers, "cp-sat sets": _digit_sets}


def cp_sat(name, puzzle, cap):
    """The verdict, and up to two solutions."""
    from ortools.sat.python import cp_model

    board = board_of(puzzle)
    model = cp_model.CpModel()
    digit = CP_SAT_MODELS[name](model, board)
    for cell, given in board.givens.items():
        model.add(digit[cell] == given)
    found = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            fill = [
                self.value(digit[cell]) if cell in digit else 0 for cell in range(board.layout.size)
            ]
            found.append(board.layout.as_rows(fill))
            if len(found) == 2:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = cap
    solver.parameters.enumerate_all_solutions = True
    status = solver.solve(model, Collector())
    finished = len(found) == 2 or status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return VERDICTS[len(found)] if finished else "unknown", found
