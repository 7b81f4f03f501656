"""Every command with --timeout stops soon after it, even on grids that no setter would make.

Nothing here is timed. The deadline is replaced by a count of the lines of Python that have run.
"""

import sys

import pytest
from click.testing import CliRunner

import kakuro_sat
from kakuro_sat import certify, load
from kakuro_sat.cli import main
from kakuro_sat.core import board
from kakuro_sat.diagnosis import faults
from kakuro_sat.kernel import COMPILED
from kakuro_sat.system import deadline as deadline


def grid(side, is_white, clue):
    """`clue(length)` is the sum of a run, or "" for a blank."""

    def white(r, c):
        return 0 < r < side and 0 < c < side and is_white(r, c)

    def sum_after(r, c, down, right):
        length = 0
        while white(r + down * (length + 1), c + right * (length + 1)):
            length += 1
        return clue(length) if length else ""

    def word(r, c):
        if white(r, c):
            return "."
        clues = f"{sum_after(r, c, 1, 0)}\\{sum_after(r, c, 0, 1)}"
        return "X" if clues == "\\" else clues

    rows = [" ".join(word(r, c) for c in range(side)) for r in range(side)]
    return "\n".join([f"{side} {side}", *rows, ""])


def lattice(r, c):
    return (r + 3 * c) % 7 != 0


def chequered(r, c):
    return (r + c) % 2 == 0


def squares(r, c):
    return r % 3 != 0 and c % 3 != 0


GRIDS = {
    "all sums 9999": (lattice, lambda length: 9999),
    "all blank clues": (lattice, lambda length: ""),
    "all white": (lambda r, c: True, lambda length: ""),
    "chequerboard": (chequered, lambda length: 5),
    "blank chequerboard": (chequered, lambda length: ""),
    "chequerboard of 9999": (chequered, lambda length: 9999),
    "tiny regions": (squares, lambda length: 3),
    "loose": (lattice, lambda length: 5 * length),
}

COMMANDS = [
    "solve FILE",
    "verify FILE",
    "count FILE",
    "diagnose FILE",
    "repair FILE",
    "repair FILE --by givens",
    "tighten FILE",
    "complete FILE",
    "hint FILE",
    "explain FILE",
    "grade FILE",
    "export FILE",
    "certify FILE -o FILE.proof",
    "render FILE --solution",
    "book FILE -o FILE.pdf",
    "generate --layout FILE --seed 1",
    "census FILE",
    "audit FILE.proof",
]
SIDE = 28
TIMEOUT = 10
LINES_A_SECOND = 20_000
# At 500 by 500, this many lines for each cell take about three seconds.
MOST_LINES_A_CELL = 120
LINES_A_LOOK = 100  # what the compiled kernel, whose lines are not seen, is charged for a look


class Meter:
    """The longest stretch of lines in which no deadline could have stopped the work.

    A deadline that has run out stops nothing by being looked at again, so all that follows the
    deadline is one stretch.
    """

    def __init__(self):
        self.lines = self.looks = self.stretch_began = self.longest = 0

    def now(self):
        return (self.lines + LINES_A_LOOK * self.looks) / LINES_A_SECOND

    def end_stretch(self):
        self.longest = max(self.longest, self.lines - self.stretch_began)
        self.stretch_began = self.lines

    def trace(self, frame, event, _):
        if event == "call":
            module = frame.f_globals.get("__name__", "")
            # Drawing a result is never cut short.
            if not module.startswith("kakuro_sat.") or module.startswith("kakuro_sat.drawing"):
                return None
        self.lines += 1
        return self.trace

    def run(self, words, monkeypatch):
        check = deadline.Deadline.check

        def counted_check(own, detail=""):
            self.looks += 1
            if own.timeout is not None and self.now() < own.at:
                self.end_stretch()
            check(own, detail)

        with monkeypatch.context() as patch:
            patch.setattr(deadline, "monotonic", self.now)
            patch.setattr(deadline.Deadline, "check", counted_check)
            earlier = sys.gettrace()
            sys.settrace(self.trace)
            try:
                CliRunner().invoke(main, words, catch_exceptions=False)
            finally:
                sys.settrace(earlier)
        self.end_stretch()
        return self.longest


@pytest.mark.skipif(not COMPILED, reason="the interpreted kernel's lines would swamp the count")
@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.thorough(quick=4)
def test_little_work_lies_between_checks_of_the_deadline(command, saved, monkeypatch):
    # These grids are to take the ways that the largest take.
    monkeypatch.setattr(board, "LARGE", SIDE)
    monkeypatch.setattr(faults, "_CROPPED_ABOVE", SIDE // 10)
    monkeypatch.setattr(kakuro_sat, "render", lambda *_, **__: b"")  # only its solving is limited
    main.get_command(None, command.split()[0])  # its imports are not its work
    too_long = {}
    for name, kind in GRIDS.items():
        path = saved(grid(SIDE, *kind), f"{name}.txt")
        if command.startswith("audit"):
            certify(load(path), f"{path}.proof")
        words = [word.replace("FILE", str(path)) for word in command.split()]
        lines = Meter().run([*words, "--timeout", str(TIMEOUT)], monkeypatch)
        if lines > MOST_LINES_A_CELL * SIDE**2:
            too_long[name] = lines // SIDE**2
    assert too_long == {}


def test_no_command_with_a_timeout_is_left_out():
    timed = {
        name
        for name in main.list_commands(None)
        if any(option.name == "timeout" for option in main.get_command(None, name).params)
    }
    # `scan` takes pictures, and none holds such a grid.
    assert timed == {command.split()[0] for command in COMMANDS} | {"scan"}
