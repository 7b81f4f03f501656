"""Child processes that end when we do, however we end, with all that they have started."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any

Stream = int | IO[bytes]


def exit_on_terminate() -> None:
    """Make a request to end unwind the stack, so that temporary files are removed."""
    for name in "SIGTERM", "SIGHUP", "SIGBREAK":
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, lambda number, _: sys.exit(128 + number))


class Child(subprocess.Popen[bytes]):
    """It is out of reach of the terminal's Ctrl-C, which is ours to act on. Call `end` on it."""

    def __init__(self, words: Sequence[str], stdin: Stream, stdout: Stream, stderr: Stream) -> None:
        super().__init__(words, stdin=stdin, stdout=stdout, stderr=stderr, **_APART)
        self._tether = _Tether(self.pid)

    def end(self) -> None:
        self._tether.pull()
        self.kill()
        self.wait()


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    _KERNEL = ctypes.WinDLL("kernel32")
    _KERNEL.CreateJobObjectW.restype = _KERNEL.OpenProcess.restype = wintypes.HANDLE
    _EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE, _SET_QUOTA_AND_TERMINATE = 9, 0x2000, 0x0101

    class _Tether:
        """A job object. Windows kills its processes once our handle to it is closed."""

        def __init__(self, pid: int) -> None:
            self._jobs = [job := wintypes.HANDLE(_KERNEL.CreateJobObjectW(None, None))]
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose fifth word holds the flags.
            limits = (wintypes.DWORD * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = _KILL_ON_JOB_CLOSE
            _KERNEL.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
            process = wintypes.HANDLE(_KERNEL.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
            _KERNEL.AssignProcessToJobObject(job, process)
            _KERNEL.CloseHandle(process)

        def pull(self) -> None:
            with suppress(IndexError):
                _KERNEL.CloseHandle(self._jobs.pop())

else:
    _APART: dict[str, Any] = {"start_new_session": True}
    _WATCH = 'read line; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0"'

    class _Tether:
        """A shell that waits for its pipe from us to close, and then kills the child's group.

        The child cannot watch for that itself: a solver holds the GIL, or is not our code at all.
        """

        def __init__(self, pid: int) -> None:
            self._groups = [pid]
            self._watcher = subprocess.Popen(
                ["/bin/sh", "-c", _WATCH, str(pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def pull(self) -> None:
            with suppress(IndexError, ProcessLookupError, PermissionError):
                os.killpg(self._groups.pop(), signal.SIGKILL)
            self._watcher.kill()
            self._watcher.wait()
            assert self._watcher.stdin
            self._watcher.stdin.close()
