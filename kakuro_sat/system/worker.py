"""A second Python process that runs our functions, and that can be killed at any moment.

`Worker.call(function, *arguments)` pickles the call and writes it to the process's standard input.
There `serve` runs it, and writes back (True, the result) or (False, the exception). A thread of
ours puts each reply in a queue, so that the caller can watch its deadline while it waits.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar, cast

from kakuro_sat.core.errors import KakuroError
from kakuro_sat.system.children import Child
from kakuro_sat.system.deadline import Deadline
from kakuro_sat.system.threads import IS_ALONE

T = TypeVar("T")

# Unlike multiprocessing, this neither forks our threads nor imports the caller's script again.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_POLL_SECONDS = 0.05  # how often a caller who waits checks the deadline
_TIDY_SECONDS = 0.5  # for a worker to remove its temporary files, before it is killed
_STDOUT, _STDERR = 1, 2


class WorkerLost(KakuroError):
    """The process ended before it answered."""


class Worker:
    def __init__(self) -> None:
        self._process = Child(
            [sys.executable, "-P", "-c", _START, *map(str, sys.path)],
            subprocess.PIPE,
            subprocess.PIPE,
            subprocess.DEVNULL,
        )
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(Exception), self._process.stdout as pipe:
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(None)

    def call(
        self, function: Callable[..., T], *arguments: object, deadline: Deadline | None = None
    ) -> T:
        """Return or raise what the function does. At the deadline, the worker is stopped."""
        assert self._process.stdin
        try:
            with suppress(OSError, ValueError):  # a dead worker is reported below
                _send(self._process.stdin, _packed((function, arguments)))
            reply = self._next_reply(deadline)
        except BaseException:
            self.stop()
            raise
        if reply is None:
            self.stop()
            raise WorkerLost(f"its process was killed (status {self._process.returncode})")
        returned, value = pickle.loads(reply)
        if not returned:
            raise value
        return cast("T", value)

    def _next_reply(self, deadline: Deadline | None) -> bytes | None:
        """Wait for a reply. None means that the process has ended."""
        while True:
            with suppress(queue.Empty):
                return self._replies.get(timeout=_POLL_SECONDS)
            if deadline:
                deadline.check()

    def signal_stop(self) -> None:
        """Ask the process to end, and do not wait. `stop` must still be called."""
        self._process.terminate()

    def stop(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_TIDY_SECONDS)
        self._process.end()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()


class StandIn:
    """Takes the place of a worker where there can be no second process, and cannot be cut short."""

    alive = True

    def call(
        self, function: Callable[..., T], *arguments: object, deadline: Deadline | None = None
    ) -> T:
        if deadline:
            deadline.check()
        return function(*arguments)

    def stop(self) -> None:
        """There is nothing to end."""


def new_worker() -> Worker | StandIn:
    return StandIn() if IS_ALONE else Worker()


def _packed(message: object) -> bytes:
    return pickle.dumps(message, pickle.HIGHEST_PROTOCOL)


def _send(pipe: IO[bytes], packed: bytes) -> None:
    # Packed twice, so that a message that cannot be unpacked leaves the pipe in step.
    pipe.write(_packed(packed))
    pipe.flush()


def portable(error: Exception) -> Exception:
    """The error with its traceback as a note, or a stand-in if it cannot leave this process."""
    if not isinstance(error, KakuroError):
        error.add_note("In a worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
    try:
        pickle.loads(_packed(error))
    except Exception:
        return RuntimeError("".join(traceback.format_exception_only(error)))
    return error


def serve() -> None:
    """The worker's side: answer calls until the pipe closes."""
    replies = os.fdopen(os.dup(_STDOUT), "wb")
    os.dup2(_STDERR, _STDOUT)  # some solvers print, which would garble the replies
    while True:
        call = pickle.load(sys.stdin.buffer)
        try:
            function, arguments = pickle.loads(call)
            reply = _packed((True, function(*arguments)))
        except Exception as error:
            reply = _packed((False, portable(error)))
        _send(replies, reply)
