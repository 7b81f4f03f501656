"""What a certificate's folder holds. docs/proofs.md describes it."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from kakuro_sat.core.errors import InputError
from kakuro_sat.system.files import file_error

FORMAT = "kakuro-sat certificate"
VERSION = 1

MANIFEST = "manifest.json"
PUZZLE = "puzzle.txt"
SOLUTION = "solution.txt"
SECOND = "second.txt"
UNIQUENESS = "uniqueness.cnf", "uniqueness.drat"
REFUTATION = "refutation.cnf", "refutation.drat"
EVERY_FILE = (MANIFEST, PUZZLE, SOLUTION, SECOND, *UNIQUENESS, *REFUTATION)


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
    except OSError as error:
        raise file_error("read", path, error) from error
    except (ValueError, RecursionError):
        raise InputError("this is not valid JSON", source=str(path)) from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError("this is not the manifest of a certificate", source=str(path))
    return manifest
