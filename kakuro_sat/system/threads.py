"""What the rest of the package needs of threads."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

T = TypeVar("T")

# In a browser, Python has one thread and can start no process. It has no signals either, and the
# page stops it by ending the Web Worker that it runs in.
IS_ALONE = sys.platform == "emscripten"


def reentrant_lock() -> AbstractContextManager[object]:
    """A lock for a `with` block. The thread that holds it may take it again."""
    return threading.RLock()


def in_background(work: Callable[[], object]) -> None:
    """Start the work and return at once. The program does not wait for it before it ends."""
    threading.Thread(target=work, daemon=True).start()


def off_main_thread(work: Callable[[], T]) -> T:
    """Wait for work that must not run on the main thread, which alone receives signals."""
    if IS_ALONE or threading.current_thread() is not threading.main_thread():
        return work()
    results: list[T] = []
    failures: list[Exception] = []

    def run() -> None:
        try:
            results.append(work())
        except Exception as error:
            failures.append(error)

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    if failures:
        raise failures[0]
    return results[0]


# PDFium may serve one thread at a time, and ReportLab's documents share their fonts' files.
PDF_LOCK = reentrant_lock()
