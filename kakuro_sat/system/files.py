"""Writing files whole or not at all."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kakuro_sat.core.errors import InputError

PathName = str | os.PathLike[str]


def write_whole(path: PathName, content: str | bytes) -> None:
    """Write beside `path`, then rename, so that no reader or crash ever meets half a file."""
    write_together([(path, content)])


def write_together(files: Sequence[tuple[PathName, str | bytes]]) -> None:
    """Write several files. None is replaced until all are on the disk, and then in order."""
    drafts: list[tuple[PathName, Path, Path]] = []
    try:
        for path, content in files:
            data = content.encode("utf-8") if isinstance(content, str) else content
            if os.fspath(path).endswith(("/", os.sep)):
                raise InputError(
                    "this names a folder, and a file is needed", source=os.fspath(path)
                )
            if os.path.exists(path) and not os.path.isfile(path):
                # A device or a pipe is written to. Renaming would replace it.
                Path(path).write_bytes(data)
                continue
            target = Path(os.path.realpath(path))
            draft = target.with_name(f".{os.urandom(6).hex()}.part")
            with open(draft, "xb") as file:
                drafts.append((path, draft, target))
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
        for path, draft, target in drafts:  # noqa: B007 (the error names `path`)
            draft.replace(target)
    except OSError as error:
        raise file_error("write", path, error) from error
    finally:
        for _, draft, _ in drafts:
            draft.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Have the folder to ourselves. The system frees it if we are killed."""
    busy = InputError(
        "another kakuro-sat is writing to this folder",
        source=str(folder),
        advice="Wait for it, or choose another folder.",
    )
    if sys.platform == "win32":
        try:
            handle = os.open(folder / ".lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            raise busy from None
    else:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(handle)
            raise busy from None
        except OSError:
            pass  # some network file systems have no locks
    try:
        yield
    finally:
        os.close(handle)


def make_folder(path: PathName) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error("make a folder of", path, error) from error
    return Path(path)


def file_error(verb: str, path: PathName, error: OSError) -> InputError:
    reason = (error.strerror or str(error)).lower()
    return InputError(f"cannot {verb} this file: {reason}", source=os.fspath(path))
