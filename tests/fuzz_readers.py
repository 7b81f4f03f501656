"""Fuzz the readers: pip install atheris; python tests/fuzz_readers.py -max_total_time=300"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["kakuro_sat"]):
    from kakuro_sat import InputError, dumps, loads

SEEDS = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("stored/puzzle-*"))]


def one(data):
    # The first three bytes splice the rest into a real file, which reaches deeper than noise does.
    which, start, length = data[:3].ljust(3)
    seed = SEEDS[which] if which < len(SEEDS) else b""
    try:
        puzzle = loads(seed[:start] + data[3:] + seed[start + length :])
    except InputError as error:
        assert str(error)
    else:
        assert all(
            loads(dumps(puzzle, format)) == puzzle for format in ("grid", "table", "commas", "json")
        )


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-timeout=5", "-max_len=300"], one)
    atheris.Fuzz()
