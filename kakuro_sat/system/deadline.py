"""A deadline, and a place to say how far the work has come."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from kakuro_sat.core.errors import InputError, LimitError

Progress = Callable[[str], None]


class Deadline:
    """Work cannot be interrupted from outside, so it calls `check` to learn that time is up."""

    def __init__(self, timeout: float | None = None, progress: Progress | None = None) -> None:
        if timeout is not None and not timeout >= 0:  # `timeout < 0` would let NaN pass
            raise InputError(f"the timeout must be a number of seconds, not {timeout!r}")
        self.timeout = timeout
        self.at = math.inf if timeout is None else monotonic() + timeout
        self.progress = progress
        self.task = ""

    def left(self) -> float:
        return self.at - monotonic()

    def check(self, detail: str = "") -> None:
        """Call this often in long work: it shows progress, and raises when the time is up."""
        if monotonic() >= self.at:
            raise LimitError(f"the time limit of {self.timeout:g} s was reached")
        if self.progress:
            self.progress(", ".join(part for part in (self.task, detail) if part))

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Bring the deadline forward to at most so many seconds from now, for one block."""
        before = self.timeout, self.at
        if seconds < self.left():
            self.timeout, self.at = seconds, monotonic() + seconds
        try:
            yield
        finally:
            self.timeout, self.at = before

    def begin(self, task: str) -> None:
        self.task = task
        self.check()
