"""What the rest of the package needs of threads."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager


def reentrant_lock() -> AbstractContextManager[object]:
    """A lock for a `with` block. The thread that holds it may take it again."""
    return threading.RLock()


def in_background(work: Callable[[], object]) -> None:
    """Start the work and return at once. The program does not wait for it before it ends."""
    threading.Thread(target=work, daemon=True).start()
