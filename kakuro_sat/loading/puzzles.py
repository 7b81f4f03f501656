"""`load` and `loads`: one puzzle from a file of any kind."""

from __future__ import annotations

from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.loading.contents import only_passage
from kakuro_sat.reading.puzzles import read
from kakuro_sat.reading.sources import content_of, naming
from kakuro_sat.system.files import PathName


def loads(
    text: str | bytes,
    format: str | None = None,
    *,
    digits: int | None = None,
    across_first: bool = False,
) -> Puzzle:
    """Read a puzzle from text. The format is detected unless it is named.

    `digits` overrides the text's own range, and `across_first` reads each clue as across\\down.
    """
    return read(only_passage(text, format), format, digits=digits, across_first=across_first)


def load(
    source: PathName,
    format: str | None = None,
    *,
    digits: int | None = None,
    across_first: bool = False,
) -> Puzzle:
    """Read a puzzle from a path, from standard input ("-"), a puzz.link URL or a Share link."""
    with naming(source):
        return loads(content_of(source), format, digits=digits, across_first=across_first)
