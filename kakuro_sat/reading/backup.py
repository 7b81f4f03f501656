"""The workbench's backup, which is JSON but no puzzle. Only the page reads it."""

from __future__ import annotations

import re

from kakuro_sat.core.errors import InputError

# A backup names its format before its first list. The page's backup.js knows it by the same sign.
_SIGNATURE = re.compile(r'\s*\{[^[]{0,1000}"format"\s*:\s*"kakuro-sat-backup"')


def refuse_backup(text: str) -> None:
    """Say what a backup is, to someone who gives it in place of a puzzle."""
    if _SIGNATURE.match(text):
        raise InputError(
            "this is a backup of the workbench's library, and not a puzzle",
            advice="Run `kakuro-sat serve` with no file, and choose the backup under Open. "
            "Save then writes any of its puzzles to a file.",
        )
