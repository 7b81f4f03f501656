"""The standard streams, and a socket on this machine alone."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, BinaryIO

from kakuro_sat.core.errors import InputError

if TYPE_CHECKING:
    import socket

# From Windows' console API.
_STD_OUTPUT_HANDLE = -11
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("standard input is closed", advice="Name a file instead of -.")
    return sys.stdin.buffer


def is_broken_pipe(error: OSError) -> bool:
    # Windows reports a write to a closed pipe as an invalid argument.
    windows_kind = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or windows_kind


class _ClosedOutput(io.StringIO):
    def write(self, text: str) -> int:
        raise OSError("standard output is closed")

    @property
    def buffer(self) -> Any:
        return self


@contextmanager
def prepared_output() -> Iterator[None]:
    """Standard output and error, fit for a command to write to."""
    # Python leaves a closed stream as None. Remarks may go unheard, but a result may not.
    sys.stderr = sys.stderr or io.StringIO()
    sys.stdout = sys.stdout or _ClosedOutput()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # What goes into a file or a pipe is the same bytes on every system.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    try:
        yield
    finally:
        # Python flushes once more on its way out, and a failure then would change the exit code.
        for stream in sys.stdout, sys.stderr:
            try:
                stream.flush()
            except OSError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def enable_colour() -> bool:
    """Whether the terminal obeys colour codes. An older Windows console does only if asked."""
    if sys.platform == "win32":
        import ctypes

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = kernel.GetStdHandle(_STD_OUTPUT_HANDLE)
        known = kernel.GetConsoleMode(console, ctypes.byref(mode))
        with_colour = mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(known and kernel.SetConsoleMode(console, with_colour))
    return os.environ.get("TERM") != "dumb"


def terminal_width(stream: Any, default: int) -> int:
    try:
        return os.get_terminal_size(stream.fileno()).columns or default
    except OSError:  # on Windows, NUL passes for a terminal
        return default


def listening(host: str, port: int) -> socket.socket:
    import socket

    # With the protocol named, asyncio turns off Nagle's delay, which adds 40 ms to each answer.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen(128)
    except OSError as error:
        listener.close()
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        advice = "If a workbench is running, open that one. Otherwise choose another --port."
        raise InputError(f"cannot listen on port {port}: {cause}", advice=advice) from None
    return listener
