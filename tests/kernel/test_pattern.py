import random

from kakuro_sat.core.board import Layout
from kakuro_sat.diagnosis.lint import hinges
from kakuro_sat.kernel.pattern import Pattern


def test_a_pattern_is_sore_just_where_lint_would_object():
    sound = 0
    for seed in range(1500):
        rng = random.Random(seed)
        pattern = Pattern(5, 5, range(49), 5, (0.7, 0.4, 0), rng)
        for cell in range(8, 41):
            if 0 < cell % 7 < 6 and rng.random() < 0.88:
                pattern.flip(cell)
        layout = Layout(7, 7, list(pattern.white))
        faulty = 1 in layout.lengths or bool(layout.regions[1:] or list(hinges(layout)))
        assert bool(pattern.sore_cells()) == faulty, seed
        sound += not faulty
    assert sound > 100
