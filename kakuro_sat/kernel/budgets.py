"""The one place where budgets depend on which kernel runs.

A search is given a budget of steps, not of seconds, so that a seed has the same outcome on any
machine. Budgets are written for the compiled kernel. The interpreted one runs the same algorithm on
a smaller budget, so that it gives up, and leaves the question to the SAT solver, after about as
long. No verdict depends on a budget.
"""

import math

from kakuro_sat.kernel import COMPILED

# How many times as long the interpreted kernel takes, as measured on the benchmark's sets.
_SLOWDOWN_OF_LOOPS = 20  # work that stays inside the kernel
_SLOWDOWN_OF_TASKS = 4  # work of which much is Python either way


def loop_budget(steps: int) -> int:
    """For one search inside the kernel."""
    return steps if COMPILED else math.ceil(steps / _SLOWDOWN_OF_LOOPS)


def task_budget(steps: int) -> int:
    """For a task that calls on the kernel again and again, or that nothing else can take over."""
    return steps if COMPILED else math.ceil(steps / _SLOWDOWN_OF_TASKS)
