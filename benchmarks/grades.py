"""Fit the weights of `score` and `effort` to publishers' labels. Needs SciPy.

python benchmarks/grades.py CORPUS

`score` is fitted to Krazydad, whose puzzles are of one size, and `effort` to Janko, whose are not.
Each fit orders pairs of puzzles as their labels do. The cross-validated figures come from weights
that were fitted without the puzzles that they rank.
"""

import sys

import numpy as np
from scipy.optimize import minimize
from scipy.stats import spearmanr
from sets import records

import kakuro_sat
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.logic.grade import Shape, Work, measure, score_of
from kakuro_sat.system.deadline import Deadline

FOLDS, ROUNDS = 5, 10


def fitted(table, ranks, scale):
    """Positive weights for the table's columns."""
    spread = table.std(axis=0)
    hard, easy = np.nonzero(ranks[:, None] > ranks)

    def loss(logs):
        values = scale(table / spread @ np.exp(logs[1:])) * logs[0]
        return np.logaddexp(0, values[easy] - values[hard]).mean() + 0.01 * (logs[1:] ** 2).sum()

    weights = np.exp(minimize(loss, [1, 0, 0, 0], method="L-BFGS-B").x[1:]) / spread
    return weights / (table @ weights).std()


def main(corpus):
    graded = records("graded", corpus)
    found = [measure(board_of(kakuro_sat.loads(r["grid"])), Deadline()) for r in graded]
    sources, ranks = (np.array([r[key] for r in graded]) for key in ("source", "rank"))
    shapes, works = np.array([m.shape for m in found]), np.array([m.work for m in found])
    levels = np.array([m.level for m in found])
    middles = {level: np.median(shapes[levels == level], axis=0) for level in kakuro_sat.Level}

    def fit(rows):
        krazydad, janko = (rows & (sources == name) for name in ("krazydad", "janko"))
        shape = fitted(shapes[krazydad], ranks[krazydad], lambda x: x)
        work = fitted(works[janko], ranks[janko], np.log1p)
        scores = [score_of(m.level, (m.shape - middles[m.level]) @ shape) for m in found]
        return shape, work / work[0], np.array([scores, works @ work / work[0]])

    shape, work, whole = fit(np.ones(len(found), bool))
    print("SHAPE_WEIGHTS =", Shape(*(float(f"{w:.3g}") for w in shape)))
    print("WORK_WEIGHTS =", Work(*(float(f"{w:.2g}") for w in work)))
    held_out = np.zeros((ROUNDS, *whole.shape))
    for seed in range(ROUNDS):
        folds = np.random.default_rng(seed).permutation(len(found)) % FOLDS
        for fold in range(FOLDS):
            held_out[seed][:, folds == fold] = fit(folds != fold)[-1][:, folds == fold]
    print("\n| publisher | puzzles | `score` | `effort` |\n| --- | --- | --- | --- |")
    for name in dict.fromkeys(sources):
        own = sources == name
        figures = [
            np.mean([spearmanr(one[which][own], ranks[own])[0] for one in held_out])
            for which in (0, 1)
        ]
        print(f"| {name} | {own.sum()} | {figures[0]:.3f} | {figures[1]:.3f} |")


if __name__ == "__main__":
    main(sys.argv[1])
