import random
from itertools import product

import pytest

from kakuro_sat.sat.native import refute
from kakuro_sat.sat.rup import flaw_in
from kakuro_sat.system.clock import Clock


def satisfiable(variables, clauses):
    signs = product(*[(v, -v) for v in range(1, variables + 1)])
    return any(all(set(clause) & set(model) for clause in clauses) for model in signs)


def random_clause(rng, size):
    return [rng.choice([-1, 1]) * rng.randint(1, 7) for _ in range(size)]


def test_true_proofs_pass_and_nothing_refutes_a_satisfiable_formula():
    rng = random.Random(0)
    seen = set()
    for _ in range(300):
        clauses = [random_clause(rng, rng.choice([2, 3, 3, 3, 4])) for _ in range(35)]
        seen.add(has_model := satisfiable(7, clauses))
        if not has_model:
            assert flaw_in([*refute("cadical195", clauses), "0"], 7, clauses, Clock()) is None
            continue
        # Keep each random lemma that the checker takes. No such lemma may cost the last model.
        proof = []
        for lemma in (random_clause(rng, rng.randint(1, 3)) for _ in range(25)):
            line = " ".join(map(str, [*lemma, 0]))
            if "ends before" in flaw_in([*proof, line], 7, clauses, Clock()):
                assert not satisfiable(7, [*clauses, *[[-literal] for literal in lemma]])
                proof.append(line)
        assert flaw_in([*proof, "0"], 7, clauses, Clock())
    assert seen == {True, False}


def test_the_deletion_trick():
    assert "line 2" in flaw_in(["d -1 2 0", "-2 0", "0"], 2, [[1], [-1, 2]], Clock())


@pytest.mark.parametrize("line", ["1", "1 0 2 0", "9 0", "-9 0", "x 0", "a\x02\x00"])
def test_a_malformed_line_is_a_flaw(line):
    assert "line 1" in flaw_in([line, "0"], 2, [[1, 2], [1, -2], [-1, 2], [-1, -2]], Clock())
