"""What a certificate's folder holds. docs/proofs.md describes it."""

from __future__ import annotations

import json
from pathlib import Path

FORMAT = "kakuro-sat certificate"
VERSION = 1

MANIFEST = "manifest.json"
PUZZLE = "puzzle.txt"
SOLUTION = "solution.txt"
SECOND = "second.txt"
UNIQUENESS = "uniqueness.cnf", "uniqueness.drat"
REFUTATION = "refutation.cnf", "refutation.drat"
EVERY_FILE = (MANIFEST, PUZZLE, SOLUTION, SECOND, *UNIQUENESS, *REFUTATION)


def holds_certificate(folder: Path) -> bool:
    """Of any version, whether valid or not."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return False
    return isinstance(manifest, dict) and manifest.get("format") == FORMAT
