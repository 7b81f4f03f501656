"""What the rest of the package needs of threads."""

import sys
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# In a browser, Python has one thread and can start no process. It has no signals either, and the
# page stops it by ending the Web Worker that it runs in.
IS_ALONE = sys.platform == "emscripten"


reentrant_lock = threading.RLock


def open_in_browser(address: str) -> None:
    """Open the page and return at once. With some browsers `webbrowser` waits until they close."""
    import webbrowser

    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def off_main_thread(work: Callable[[], T]) -> T:
    """Wait for work that must not run on the main thread, which alone receives signals."""
    if IS_ALONE or threading.current_thread() is not threading.main_thread():
        return work()
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


# PDFium may serve one thread at a time, and ReportLab's documents share their fonts' files.
PDF_LOCK = reentrant_lock()
