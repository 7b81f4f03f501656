"""The names of a collection's files in an output folder.

easy.txt may give easy.svg and easy-answer.svg. "easy" is the stem of both names, and ".svg" and
"-answer.svg" are their endings.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import takewhile

from kakuro_sat.batch.collection import files_of
from kakuro_sat.reading.sources import is_url

_LONGEST_STEM = 60
_WINDOWS_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # no file may have such a name


class Stems:
    """Gives each puzzle of these sources a stem of its own.

    Files of one name in two folders keep their folders' names, as "a-easy" and "b-easy" do.
    """

    def __init__(self, sources: Iterable[str]) -> None:
        self._taken: set[str] = set()
        self._copies: Counter[str] = Counter()
        self._folders_with: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for file in files_of(sources):
            self._folders_with[_stem(file).lower()].add(_folder(file))
        self._shared_depths = {name: _shared_depth(of) for name, of in self._folders_with.items()}

    def reserve(self, *names: str) -> None:
        self._taken.update(names)

    def take(self, source: str, endings: Collection[str]) -> str:
        """The first of "a", "a-2", "a-3"... whose names are not taken.

        Names are compared in lower case, as some file systems compare them.
        """
        first = self._prefix(source) + _stem(source)
        while True:
            self._copies[first.lower()] += 1
            copy = self._copies[first.lower()]
            stem = first if copy == 1 else f"{first}-{copy}"
            names = {(stem + ending).lower() for ending in endings}
            if self._taken.isdisjoint(names):
                self._taken |= names
                return stem

    def _prefix(self, source: str) -> str:
        """The part of the source's folder that tells it from its namesakes."""
        file_name, _, _place = os.path.basename(source).partition(":")
        name = _stem(file_name).lower()
        folders = self._folders_with.get(name, set())
        folder = _folder(source)
        if len(folders) < 2 or folder not in folders:
            return ""
        own = _plain("-".join(folder[self._shared_depths[name] :]))
        return own[-_LONGEST_STEM:] + "-" if own else ""


def _folder(file: str) -> tuple[str, ...]:
    return tuple(os.path.abspath(os.path.dirname(file)).split(os.sep))


def _shared_depth(folders: Collection[tuple[str, ...]]) -> int:
    """How many parts these paths have in common, from their start."""
    levels = zip(*folders, strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def _plain(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name).strip(".-")


def _stem(source: str) -> str:
    """A source's stem: 'set/a.txt' gives 'a', and 'all.txt:12' gives 'all-12'."""
    name = "puzzle" if is_url(source) else re.split(r"[/\\]", source)[-1]
    name = _plain(re.sub(r"\.[a-zA-Z]\w{1,6}(?=:|$)", "", name))  # less the extension
    if not name:
        return "puzzle"
    if _WINDOWS_DEVICE.fullmatch(name):
        return name + "-"
    return name[:_LONGEST_STEM]
