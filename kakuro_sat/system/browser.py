"""The user's web browser."""

from __future__ import annotations

import webbrowser

from kakuro_sat.system.threads import in_background


def open_in_browser(address: str) -> None:
    """Return at once, since with some browsers `webbrowser` waits until they are closed."""
    in_background(lambda: webbrowser.open(address))
