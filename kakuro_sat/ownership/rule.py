"""The one rule for writing a file where there is one already.

Unless it is forced, we replace only a file that we made and could make again, and only with another
of its kind. So a formula may replace a formula, but a puzzle, an edited picture and anyone else's
file all stay. The file's own content decides. Its name does not, and nothing is remembered between
runs, so the rule holds for a file that has been moved, and for one that is reached through a link.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.system.files import PathName, file_error, write_together

_ADVICE = "Choose another name, or add --force (in Python, force=True) to replace it."


class Kind(NamedTuple):
    """A kind of output. `is_ours` tells whether a file's content is one, just as we made it."""

    name: str
    is_ours: Callable[[bytes], bool]


# A puzzle may be somebody's only copy, even if we generated it.
PUZZLE = Kind("a puzzle", lambda _: False)


class Output(NamedTuple):
    path: PathName
    kind: Kind
    content: str | bytes

    @property
    def data(self) -> bytes:
        return self.content.encode() if isinstance(self.content, str) else self.content


def write(outputs: Sequence[Output], force: bool) -> None:
    """Write all of these files, or raise InputError and write none."""
    if not force:
        for output in outputs:
            check_replaceable(output.path, output.kind, output.data)
    write_together([(output.path, output.data) for output in outputs])


def is_replaceable(path: PathName, kind: Kind, new: bytes = b"") -> bool:
    """Whether writing there loses nothing. `new` is what would be written, if that is known."""
    if not os.path.isfile(path):  # there is nothing, or a device or a pipe
        return True
    try:
        old = Path(path).read_bytes()
    except OSError as error:
        raise file_error("read", path, error) from error
    return old in (b"", new) or kind.is_ours(old)


def check_replaceable(path: PathName, kind: Kind, new: bytes = b"") -> None:
    """Raise InputError unless `is_replaceable`. Call it before long work, to refuse at once."""
    if is_replaceable(path, kind, new):
        return
    if kind is PUZZLE:
        cause = "this file is in the way, and a puzzle replaces no file"
    else:
        cause = f"this file is in the way, and is not {kind.name} as kakuro-sat wrote it"
    raise InputError(cause, source=os.fspath(path), advice=_ADVICE)


def check_not_a_source(path: PathName, sources: Iterable[object]) -> None:
    """Raise InputError if the puzzles would be read from this file.

    Even a book of ours could not be made again, once it had replaced what it was made from.
    """
    if not os.path.isfile(path):
        return
    for source in sources:
        if isinstance(source, str | os.PathLike) and _reaches(source, path):
            cause = "this file is in the way, and is an input file too"
            raise InputError(cause, source=os.fspath(path), advice=_ADVICE)


def _reaches(source: PathName, file: PathName) -> bool:
    if os.path.isdir(source):
        return Path(file).resolve().is_relative_to(Path(source).resolve())
    return os.path.isfile(source) and os.path.samefile(source, file)
