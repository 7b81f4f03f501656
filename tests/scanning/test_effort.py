"""A picture that reads badly is given up after a counted amount of work."""

import pytest

from kakuro_sat import Black, Puzzle
from tests.scanning.painting import STYLES, np, painted, table

pytest.importorskip("pypdfium2")

from kakuro_sat.scanning.grid import lattice
from kakuro_sat.scanning.numbers import recogniser
from kakuro_sat.scanning.numbers.placing import NUMBERS
from kakuro_sat.scanning.numbers.unclear_sums import SURE


@pytest.mark.parametrize("text", ["", "38"], ids=["graph paper", "a table"])
def test_a_large_lattice_with_no_blocks_is_dropped(text):
    assert lattice.lattices(np.asarray(table(8, text)))
    assert not lattice.lattices(np.asarray(table(30, text)))


@pytest.mark.parametrize("style", ["lines only", "no diagonal"])
def test_a_large_lattice_with_blocks_is_kept(style):
    grid = [[0 if (r + 2 * c) % 7 else Black() for c in range(26)] for r in range(26)]
    picture = painted(Puzzle(grid), STYLES[style], cell=30)
    assert lattice.lattices(np.asarray(picture))[0].size == (30, 30)


@pytest.fixture
def model(monkeypatch):
    """A function that makes every look give these chances, and returns a list of the looks."""
    recogniser._frames.cache_clear()

    def seeing(chances):
        asked = []

        def run(line):
            asked.append(line)
            return np.zeros((8, 12))

        monkeypatch.setattr(recogniser, "_run", run)
        monkeypatch.setattr(recogniser, "_chances", lambda *_: np.array(chances))
        return asked

    yield seeing
    recogniser._frames.cache_clear()


INKS = list(np.random.default_rng(0).random((400, 20, 20)))


def test_illegible_words_are_not_all_read(model):
    asked = model([0.01] * len(NUMBERS))
    assert not np.any(recogniser.recognise(INKS, NUMBERS))
    assert len(asked) <= 40


def test_closer_looks_run_out_and_leave_a_doubt(model):
    asked = model([0.95] + [0] * (len(NUMBERS) - 1))
    found = recogniser.recognise(INKS, NUMBERS)
    assert len(asked) < len(INKS) + 100
    assert 0.5 < found[-1].max() < SURE


def test_a_word_is_read_once(model):
    asked = model([1] + [0] * (len(NUMBERS) - 1))
    for _ in range(3):
        recogniser.recognise(INKS[:5], NUMBERS)
    assert len(asked) == 5
