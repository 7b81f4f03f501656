"""A text that is just what its size line promises is read as the steps for any text would."""

import random

from kakuro_sat import InputError, dumps, loads
from kakuro_sat.formats.rows import finding
from tests.support import random_puzzle

SLIPS = [
    "X",
    ".",
    "0",
    "1",
    "7",
    "12",
    "3\\",
    "\\4",
    "\\",
    "XX",
    "...",
    "1.0",
    "\nX",
    "\n\nX",
    "\tX",
]


def outcome(text):
    try:
        puzzle = loads(text)
    except InputError as error:
        return str(error)
    return puzzle, puzzle.warnings


def test_the_first_look_agrees_with_the_steps(monkeypatch):
    rng, texts = random.Random(0), []
    for seed in range(150):
        text = dumps(random_puzzle(seed)[0])
        words = "\n".join(line for line in text.splitlines() if line[0] != "#").split(" ")
        for _ in range(8):
            texts.append(" ".join(words))
            words[rng.randrange(len(words))] = rng.choice(SLIPS)
    quickly = list(map(outcome, texts))
    monkeypatch.setattr(finding, "_as_its_size_says", lambda *_: None)
    assert list(map(outcome, texts)) == quickly
