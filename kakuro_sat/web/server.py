"""Start the workbench."""

from __future__ import annotations

import errno
import os
import socket
from collections.abc import Callable

from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.core.puzzle import Puzzle

HOST = "127.0.0.1"
PORT = 8945  # fixed, because a browser keeps saved work by port


def serve(
    puzzle: Puzzle | None = None, *, port: int = PORT, ready: Callable[[str], None] | None = None
) -> None:
    """Serve the workbench on 127.0.0.1 until interrupted. `ready` is called with its address."""
    try:
        import uvicorn

        from kakuro_sat.web.app import Workbench
    except ImportError:
        raise MissingExtraError.of("The workbench", "web") from None
    with _listening(port) as listener, Workbench(puzzle, listener.getsockname()[1]) as workbench:
        config = uvicorn.Config(
            workbench,
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            timeout_graceful_shutdown=0,
        )
        if ready:
            ready(f"http://{HOST}:{workbench.port}/")
        uvicorn.Server(config).run([listener])


def _listening(port: int) -> socket.socket:
    # With the protocol named, asyncio turns off Nagle's delay, which adds 40 ms to each answer.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, port))
        listener.listen(128)
    except OSError as error:
        listener.close()
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        advice = "If a workbench is running, open that one. Otherwise choose another --port."
        raise InputError(f"cannot listen on port {port}: {cause}", advice=advice) from None
    return listener
