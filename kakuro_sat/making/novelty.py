"""What has been made or printed already, so that a new puzzle is really new."""

from collections.abc import Iterable

from kakuro_sat.core.board import Board
from kakuro_sat.core.transforms import fingerprint, pattern_of, places, versions

_Clues = frozenset[tuple[object, ...]]


def _clues(board: Board) -> _Clues:
    layout, at = board.layout, places(board.layout)
    return frozenset(
        (at[cells[0]], layout.direction(run), len(cells), board.sums[run])
        for run, cells in enumerate(layout.runs)
    )


class Seen:
    """A puzzle is a repeat if it is a version of one that was added, or if a version of it shares
    more than half its clues with one that is to be avoided."""

    def __init__(self, avoided: Iterable[Board] = ()) -> None:
        self.patterns: set[object] = set()
        self.fingerprints: set[object] = set()
        self._avoided: list[_Clues] = []
        for board in avoided:
            self.patterns.add(pattern_of(board.layout))
            self._avoided.append(_clues(board))

    def add(self, board: Board) -> None:
        self.patterns.add(pattern_of(board.layout))
        self.fingerprints.add(fingerprint(board))

    def is_repeat(self, board: Board) -> bool:
        if self.fingerprints and fingerprint(board) in self.fingerprints:
            return True
        if not self._avoided:
            return False
        for own in map(_clues, versions(board)):
            if any(len(own & other) > len(own) / 2 for other in self._avoided):
                return True
        return False
