"""A record of the files that a command has read, so that it never writes over one of them.

A file can be reached in many ways: by its name, through a link, in a folder, from a settings file,
or as standard input. So nothing here looks at names. Whatever opens a user's file calls
`note_input`, and whatever writes one calls `refuse_input`. Both ask the system which file it is.

`book set -o set/easy.txt`, for example, runs inside `sparing_inputs(["set/easy.txt"])`. It is
refused as soon as the walk through `set` comes to easy.txt. An output whose name is not known in
advance is refused when it is about to be written.
"""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from kakuro_sat.core.errors import InputError

_File = str | os.PathLike[str] | int  # a path, or the descriptor of an open file
_Identity = tuple[int, int]  # the device and the inode


class _Record(NamedTuple):
    inputs: set[_Identity]
    outputs: dict[_Identity, str]  # those that exist already, with the names that the user gave


_RECORD: ContextVar[_Record | None] = ContextVar("record of inputs", default=None)


@contextmanager
def sparing_inputs(outputs: Iterable[str]) -> Iterator[None]:
    """Keep the record while a command runs. Outside this, nothing is noted and nothing refused."""
    existing = {identity: path for path in outputs if (identity := _identity(path))}
    token = _RECORD.set(_Record(set(), existing))
    try:
        yield
    finally:
        _RECORD.reset(token)


def note_input(file: _File) -> None:
    """Call this before reading a user's file. It raises InputError if that is an output too."""
    record = _RECORD.get()
    if record is None or (identity := _identity(file)) is None:
        return
    record.inputs.add(identity)
    if identity in record.outputs:
        raise _refusal(record.outputs[identity])


def is_input(path: str | os.PathLike[str]) -> bool:
    record = _RECORD.get()
    return record is not None and _identity(path) in record.inputs


def refuse_input(path: str | os.PathLike[str]) -> None:
    """Call this before replacing a file."""
    if is_input(path):
        raise _refusal(os.fspath(path))


def _refusal(output: str) -> InputError:
    advice = "Choose another name for -o, or add --force to replace it."
    return InputError("-o would replace this input file", source=output, advice=advice)


def _identity(file: _File) -> _Identity | None:
    """None if there is nothing to lose: no such file, or a terminal, a pipe or a device."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return status.st_dev, status.st_ino
