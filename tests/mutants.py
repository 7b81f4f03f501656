"""Break a copy of the code where a wrong `unique` or a wrongly accepted certificate could come
from. Each break must fail a test. Dropping clauses that follow from the rest changes no verdict,
so only the stored formulas can notice that."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STORED = "test_stored_formulas_still_decode_and_their_encodings_have_not_changed"
ENCODING = f"tests/encoding tests/proofs/test_export.py tests/test_surface.py::{STORED}"
SOLVING = "tests/kernel tests/solving"
TOTALS = "tests/encoding/test_totals.py"
AUDIT = f"tests/proofs {TOTALS}"

# By file: the tests to run, and pairs of text and its replacement.
MUTANTS = {
    "encoding/formula.py": (
        ENCODING,
        ("self.clauses.append(tuple(variables))", "pass"),
        ("self.clauses += combinations([-variable for variable in variables], 2)", "pass"),
        (
            "            self.clauses += combinations([-variable for",
            "            _ = combinations([-variable for",
        ),
        ("self.choices.items()]", "self.choices.items()][1:]"),
        ("len(cells) > len(places)", "len(cells) >= len(places)"),
        ("[(-switch, *clause)", "[(*clause,)"),
    ),
    "encoding/__init__.py": (
        ENCODING,
        ("in area.givens.items()]", "in {}.items()]"),
        ("for run in total.runs]", "for run in total.runs[1:]]"),
    ),
    "encoding/combinations.py": (
        f"{ENCODING} tests/solving/test_confirm.py",
        ("if cell not in under_sets:", "if False:"),
        (" and partner != digit:", ":"),
        ("if _fits(digits, masks):", "if _fits(digits, masks) and len(fitting) < 2:"),
        ("    _add_at_most_one(clauses, not_sets)", "    pass"),
        ("if in_every_set & bit:", "if in_some_set & bit:"),
        ("else ~bit", "else ~bit & 255"),
        ("clauses.append((-formula.excluded,))", "pass"),
    ),
    "encoding/totals.py": (
        TOTALS,
        ("{sign * digit: variable", "{digit: variable"),
        ("sums[-1] &= {wanted}", "sums[-1] &= {wanted + 1}"),
        ("for value in term})", "for value in list(term)[1:]})"),
        ("{-value: variable", "{value: variable"),
        ("formula.clauses.append((-holds, *fitting.values()))", "pass"),
        ("(-holds, -variable, follows)", "(-holds, follows)"),
    ),
    "presolve/totals.py": (
        TOTALS,
        ("value += sign * sums[run].total", "value += sums[run].total"),
        (" and sums[run].total))", "))"),
        ("for cell in sums[run].cells:", "for cell in sums[run].cells[1:]:"),
        ("    if with_flow:", "    if False:"),
        ("for side in sorted(sides):", "for side in []:"),
    ),
    "encoding/subsets.py": (
        ENCODING,
        ("clauses.append((nodes[0],))", "pass"),
        ("clauses.append((-edge, variable))", "pass"),
        ("clauses += support.values()", "pass"),
    ),
    "encoding/partial_sums.py": (
        ENCODING,
        ("add(-higher, lower)", "pass"),
        ("add(-placed, _not(before", "print(-placed, _not(before"),
        ("add(-placed, before.at_least", "print(-placed, before.at_least"),
    ),
    "kernel/interpreted.py": (
        SOLVING,
        ("count, free))", "count, free)[:4])"),
        ("and other != digit else 0", "and other > digit else 0"),
    ),
    "kernel/one_run.py": (
        SOLVING,
        ("(before[word] & without[word]) <<", "(before[word] & without[word] & 0xFFFF) <<"),
        ("if partner != digit and", "if partner > digit and"),
        (
            "                return _TOTAL[_SETS[at]]",
            "                return _TOTAL[_SETS[at]] + 1",
        ),
        ("keep &= with_one_home", "pass"),
    ),
    "kernel/propagation.py": (
        SOLVING,
        ("while self.trail_length > length:", "while self.trail_length > length + 1:"),
    ),
    "kernel/depth_first.py": (
        SOLVING,
        ("        outcome = GAVE_UP", "        outcome = REFUTED"),
        ("while outcome == REFUTED:", "for _ in range(1):"),
        ("if not is_possible:", "if not is_possible or (digit == 9 and _SIZE[mask] == 2):"),
        ("                    propagator.undo(before)", "                    pass"),
    ),
    "kernel/flow.py": (
        SOLVING,
        ("for way in range(_THROUGH + 1):", "for way in range(_THROUGH):"),
        ("= _LOWEST[mask], _HIGHEST[mask]", "= _LOWEST[mask], min(8, _HIGHEST[mask])"),
    ),
    "kernel/search.py": (
        SOLVING,
        ("if code == depth_first.REFUTED:", "if code != depth_first.FOUND:"),
    ),
    "kernel/candidates.py": (
        SOLVING,
        ("            propagator.undo(trail_length)", "            pass"),
    ),
    "core/supports.py": (SOLVING, ("after |= step", "after = step")),
    "presolve/blanks.py": (SOLVING, ("= kept[0], kept[-1]", "= kept[0], kept[0]")),
    "presolve/bridges.py": (
        SOLVING,
        ("if tree.cycles[cell] == 0:", "if tree.cycles[cell] < 2**89:"),
        (" and not has_blank:", ":"),
    ),
    "sat/native.py": (
        "tests/sat",
        ("solver.solve_limited(", "solver.solve("),
        ("-1: False, 0: None}", "-1: False, 0: False}"),
    ),
    "sat/session.py": (
        f"{SOLVING} tests/sat",
        ('raise OverBudget(f"the limit of {budget} conflicts was reached")', "return None"),
        ("if reply.satisfiable is not None:", "if True:"),
    ),
    "sat/external.py": (
        "tests/sat",
        ('raise LimitError(f"the solver {name} gave up")', "satisfiable = False"),
        ("if status not in (0, _EXIT_STATUS[satisfiable]):", "if False:"),
    ),
    "solving/area_solver.py": (
        SOLVING,
        (
            "add([-literal for literal in self.literals(digits)])",
            "add([-self.literals(digits)[0]])",
        ),
    ),
    "solving/split.py": (
        SOLVING,
        ("                return groups", "                return groups[:1]"),
    ),
    "solving/area_search.py": (
        SOLVING,
        ("search(effort, True) if isinstance(outcome, GaveUp) else outcome", "Refuted()"),
    ),
    "solving/confirm.py": (
        f"{SOLVING} {TOTALS}",
        ("if not isinstance(second, Refuted):", "if False:"),
        ("if not isinstance(outcome, Refuted):", "if False:"),
    ),
    "checker.py": (
        AUDIT,
        ("require(clauses.follows(lemma),", "require(True,"),
        ('require(parts["format"],', "require(True,"),
        ("require(exact,", "require(True,"),
        ("require(holds, \"the manifest's", "require(True, \"the manifest's"),
        ("    if not holds:", "    if False:"),
        ("require(scopes.one_is_impossible(), fault)", "pass"),
        ("require(is_true,", "require(True,"),
        ("require(clue, f", "require(True, f"),
        ("value += sign * clue", "value += clue"),
        ("if s + sign * d in needed]", "if s + sign * d in needed][1:]"),
        ("usable - givens", "usable - givens - {9}"),
        ("if clue in (0, sum(chosen)):", "if clue in (0, sum(chosen)) and not count:"),
        ("len(set(digits)) == len(digits) and ", ""),
        (" and clue in (0, sum(digits))", ""),
        (" and given in (0, fill[cell])", ""),
        (" and all(runs[run][0] for run in region)", ""),
        ("needs_proof = not clauses.refuted", "needs_proof = False"),
        ("            self.true[literal] = False", "            pass"),
        ("if true[-other]:", "if not true[other]:"),
    ),
}


def survives(copy, tests):
    words = [sys.executable, "-m", "pytest", "-xq", "-p", "no:cacheprovider", *tests.split()]
    environment = os.environ | {
        "PYTHONPATH": str(copy),
        "PYTHONDONTWRITEBYTECODE": "1",
        "KAKURO_CORPUS": str(copy / "absent"),
        "KAKURO_SAT_KERNEL": "python",  # or a break in its source would have no effect
    }
    try:
        done = subprocess.run(words, cwd=copy, env=environment, capture_output=True, timeout=300)
    except subprocess.TimeoutExpired:
        return False
    assert done.returncode in (0, 1), done.stdout
    return done.returncode == 0


def main():
    survivors, sound = 0, set()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        for name, (tests, *breaks) in MUTANTS.items():
            path = copy / "kakuro_sat" / name
            source = path.read_text("utf-8")
            if name.startswith(tuple(sys.argv[1:]) or "") and tests not in sound:
                # A test that fails anyway would seem to catch every break.
                assert survives(copy, tests), f"{tests} fail with nothing broken"
                sound.add(tests)
            for old, new in breaks if name.startswith(tuple(sys.argv[1:]) or "") else ():
                assert old in source, (name, old)
                path.write_text(source.replace(old, new, 1))
                survivors += (survived := survives(copy, tests))
                print(
                    "SURVIVED" if survived else "caught  ",
                    name,
                    old.strip().splitlines()[0],
                    flush=True,
                )
            path.write_text(source)
    sys.exit(bool(survivors))


if __name__ == "__main__":
    main()
