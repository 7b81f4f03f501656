import random

import pytest

from kakuro_sat.kernel.pattern import Pattern
from kakuro_sat.system.deadline import Deadline


def test_a_pattern_is_faulty_just_where_lint_would_object():
    sound = 0
    for seed in range(1500):
        rng = random.Random(seed)
        pattern = Pattern(5, 5, range(49), 5, (0.7, 0.4, 0), rng)
        for cell in range(8, 41):
            if 0 < cell % 7 < 6 and rng.random() < 0.88:
                pattern.flip(cell)
        layout = pattern.layout()
        faulty = 1 in layout.lengths or len(layout.regions) > 1
        assert bool(pattern.faulty_cells()) == faulty, seed
        sound += not faulty
    assert sound > 100


@pytest.mark.parametrize("cell", [-1, 0, 7, 13, 42, 49])
def test_the_frame_cannot_be_flipped(cell):
    pattern = Pattern(5, 5, range(49), 5, (0.7, 0.4, 0), random.Random(0))
    with pytest.raises(IndexError):
        pattern.flip(cell)
    with pytest.raises(IndexError):
        pattern.anneal([8, cell], 10, 1.0, Deadline())
