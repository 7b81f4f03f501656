"""Writing files whole or not at all."""

from __future__ import annotations

import os
from pathlib import Path

from kakuro_sat.core.errors import InputError

PathName = str | os.PathLike[str]


def write_whole(path: PathName, content: str | bytes) -> None:
    """Write beside `path`, then rename, so that no reader or crash ever meets half a file."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe is written to. Renaming would replace it.
            Path(path).write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{os.urandom(6).hex()}.part")
        try:
            with open(draft, "xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise file_error("write", path, error) from error


def make_folder(path: PathName) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error("make a folder of", path, error) from error
    return Path(path)


def file_error(verb: str, path: PathName, error: OSError) -> InputError:
    reason = (error.strerror or str(error)).lower()
    return InputError(f"cannot {verb} this file: {reason}", source=os.fspath(path))
