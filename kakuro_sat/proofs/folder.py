"""What a certificate's folder holds. docs/proofs.md describes it."""

import json
from pathlib import Path
from typing import Any

FORMAT = "kakuro-sat certificate"
VERSION = 1
# While the files are being replaced, the manifest proves nothing but marks the folder as ours.
UNFINISHED = {"format": FORMAT, "version": VERSION}

MANIFEST = "manifest.json"
PUZZLE = "puzzle.txt"
SOLUTION = "solution.txt"
SECOND = "second.txt"
UNIQUENESS = "uniqueness.cnf", "uniqueness.drat"
REFUTATION = "refutation.cnf", "refutation.drat"
EVERY_FILE = (MANIFEST, PUZZLE, SOLUTION, SECOND, *UNIQUENESS, *REFUTATION)


def manifest_in(folder: Path) -> dict[str, Any] | None:
    """The manifest of the certificate that is there, of any version, whether valid or not."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if isinstance(manifest, dict) and manifest.get("format") == FORMAT:
        return manifest
    return None


def is_unfinished(manifest: dict[str, Any]) -> bool:
    """Whether the writing of this certificate was cut short."""
    return manifest == UNFINISHED


def files_of(manifest: dict[str, Any]) -> set[str]:
    """The files that a manifest accounts for. Any other in its folder is somebody's own."""
    verdict, evidence = manifest.get("verdict"), manifest.get("evidence")
    if evidence == "two solutions":
        return {MANIFEST, PUZZLE, SOLUTION, SECOND}
    if (verdict, evidence) == ("unique", "proof"):
        return {MANIFEST, PUZZLE, SOLUTION, *UNIQUENESS}
    if (verdict, evidence) == ("none", "proof"):
        return {MANIFEST, PUZZLE, *REFUTATION}
    return {MANIFEST, PUZZLE}
