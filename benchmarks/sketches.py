"""How often, how quickly and how whitely `complete --add-blocks` finishes seeded sketches.

python benchmarks/sketches.py [--count 60]
"""

import argparse
import random
from statistics import median

from sets import cpu_seconds, machine

import kakuro_sat
from kakuro_sat import Black, Level, Puzzle

# Each says whether a point is inside. x and y run from -1 to 1, and y grows downward.
SHAPES = {
    "open grid": lambda x, y: True,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.15,
    "disc": lambda x, y: x**2 + y**2 <= 1.05,
    "ring": lambda x, y: 0.09 <= x**2 + y**2 <= 1.1,
    "heart": lambda x, y: (
        (1.3 * x**2 + (1.15 * y - 0.15) ** 2 - 1) ** 3 <= -1.3 * x**2 * (1.15 * y - 0.15) ** 3
    ),
    "cross": lambda x, y: min(abs(x), abs(y)) <= 0.45,
    "tree": lambda x, y: abs(x) <= (0.3 if y > 0.65 else 0.15 + 0.55 * (y + 1)),
}
SIDES = range(9, 22)
THEMED = 0.6  # the share of sketches with a year in them


def sketch(shape, rng):
    rows = rng.choice(SIDES)
    cols = rows if rng.random() < 0.6 else rng.choice(SIDES)
    grid = [[Black()] * (cols + 1) for _ in range(rows + 1)]
    for r in range(rows):
        for c in range(cols):
            if SHAPES[shape]((2 * c + 1) / cols - 1, (2 * r + 1) / rows - 1):
                grid[r + 1][c + 1] = 0
    # A theme goes well inside the shape.
    room = [
        (r, c)
        for r in range(2, rows)
        for c in range(1, cols - 2)
        if all(grid[row][c : c + 4] == [0] * 4 for row in (r - 1, r, r + 1))
    ]
    if room and (shape == "open grid" or rng.random() < THEMED):
        r, c = rng.choice(room)
        grid[r][c : c + 4] = rng.sample(range(1, 10), 4)
    return Puzzle(grid)


def whites(puzzle):
    return len([square for row in puzzle.grid for square in row if not isinstance(square, Black)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=70)
    count = parser.parse_args().count
    times, shares = [], []
    for seed in range(count):
        shape, level = list(SHAPES)[seed % len(SHAPES)], list(Level)[seed % len(Level)]
        draft = sketch(shape, random.Random(seed))
        name = f"{level} {shape} of {draft.rows - 1}x{draft.cols - 1} (seed {seed})"
        start = cpu_seconds()
        try:
            made = kakuro_sat.complete(draft, add_blocks=True, grade=level, seed=seed)
        except kakuro_sat.KakuroError as error:
            print(f"{name} failed after {cpu_seconds() - start:.1f} s: {error}")
            continue
        times.append(cpu_seconds() - start)
        shares.append(whites(made) / whites(draft))
        assert (kakuro_sat.grade(made).grade, kakuro_sat.lint(made)) == (level, ()), name
    print(f"{machine()}\n{len(times)} of {count} completed at their grade (target: 90%)")
    print(f"median {median(times):.2f} s (target: 2 s), worst {max(times):.1f} s")
    print(f"still white: median {median(shares):.0%}, least {min(shares):.0%} (target: 62%)")


if __name__ == "__main__":
    main()
