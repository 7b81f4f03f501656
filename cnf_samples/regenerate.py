"""Write every sample and the table in README.md again. A test compares them with what is here."""

from pathlib import Path

import kakuro_sat

HERE = Path(__file__).parent
EXAMPLES = HERE.parent / "examples"

# The puzzle, the encoding, and the flags of `export`.
SAMPLES = [
    ("tiny", "combinations", ""),
    ("tiny", "subsets", ""),
    ("tiny", "partial-sums", ""),
    ("tiny", "combinations", "uniqueness"),
    ("kapenta", "combinations", ""),
    ("kapenta", "subsets", "uniqueness"),
    ("kapenta", "partial-sums", "uniqueness"),
    ("draft", "combinations", ""),
    ("draft", "combinations", "uniqueness"),
    ("typo", "combinations", ""),
    ("easy", "partial-sums", ""),
    ("expert", "combinations", "uniqueness"),
    ("expert", "combinations", "presolve uniqueness"),
    ("large", "combinations", "uniqueness"),
]
INTRODUCTION = """\
# Sample formulas

Each is `kakuro-sat export` of a puzzle in [examples/](../examples), with the encoding and flags
in its name. `make samples` writes them again. Models are counted on the `c p show` variables.
These are all easy. [A hard family](hard/README.md) has formulas that keep a solver busy.

| file | puzzle is | variables | clauses | expected | models |
| --- | --- | --- | --- | --- | --- |
"""


def files():
    table = INTRODUCTION
    for example, encoding, flags in SAMPLES:
        puzzle = kakuro_sat.load(EXAMPLES / f"{example}.txt")
        text = kakuro_sat.export(puzzle, encoding=encoding, **dict.fromkeys(flags.split(), True))
        name = ".".join([example, encoding, *flags.split(), "cnf"])
        size = next(line for line in text.splitlines() if line.startswith("p cnf")).split()[2:]
        models = kakuro_sat.count(puzzle).count - ("uniqueness" in flags)
        row = [name, kakuro_sat.verify(puzzle).verdict, *size, "SAT" if models else "UNSAT", models]
        table += f"| {' | '.join(map(str, row))} |\n"
        yield name, text
    yield "README.md", table


if __name__ == "__main__":
    for name, text in files():
        (HERE / name).write_text(text)
