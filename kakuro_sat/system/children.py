"""Child processes that end when we do, however we end, with all that they have started.

If we are killed outright, none of our code runs, and a solver could go on for hours. So each child
has a tether: something outside this process that sees us end, and then kills the child. Windows
and the other systems each have a `_Tether` of their own. `pull` kills the child at once, and may
be called again, even from another thread: it pops its target from a list, so only one call has it.
"""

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
            signal.signal(number, _exit_by_signal)


def _exit_by_signal(number: int, _frame: object) -> None:
    sys.exit(128 + number)  # the status by which shells report a signal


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
    # From winnt.h.
    _EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation
    _KILL_ON_JOB_CLOSE = 0x2000  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
    _SET_QUOTA_AND_TERMINATE = 0x0101  # PROCESS_SET_QUOTA | PROCESS_TERMINATE
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION as 32-bit words, on 64-bit and on 32-bit Windows.
    _LIMIT_WORDS = 36 if sys.maxsize > 2**32 else 28
    _FLAGS_WORD = 4

    class _Tether:
        """A job object. Windows kills its processes once our handle to it is closed."""

        def __init__(self, pid: int) -> None:
            job = wintypes.HANDLE(_KERNEL.CreateJobObjectW(None, None))
            self._jobs = [job]
            limits = (wintypes.DWORD * _LIMIT_WORDS)()
            limits[_FLAGS_WORD] = _KILL_ON_JOB_CLOSE
            _KERNEL.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
            process = wintypes.HANDLE(_KERNEL.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
            _KERNEL.AssignProcessToJobObject(job, process)
            _KERNEL.CloseHandle(process)

        def pull(self) -> None:
            with suppress(IndexError):
                _KERNEL.CloseHandle(self._jobs.pop())

else:
    _APART: dict[str, Any] = {"start_new_session": True}
    # `read` returns when our end of the pipe closes. $0 is the child, and -$0 its whole group.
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
