"""Write one certificate into its folder. `proofs/evidence.py` makes what goes in it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Result, with_puzzle
from kakuro_sat.formats.shared.text import decode
from kakuro_sat.ownership.rule import Kind, check_replaceable
from kakuro_sat.proofs import folder as names
from kakuro_sat.proofs.evidence import evidence
from kakuro_sat.reading.puzzles import read_text
from kakuro_sat.solving.context import Options
from kakuro_sat.system.files import PathName, locked, make_folder, write_together


def certify(
    puzzle: Puzzle, folder: PathName, *, force: bool = False, **options: Unpack[Options]
) -> Result:
    """Write a certificate of the puzzle's verdict. For unknown, nothing is written.

    An earlier certificate of the same puzzle is renewed. Another puzzle's certificate, or any other
    file in the way, raises InputError unless `force` is set.
    """
    if not force:
        _check_place(puzzle, Path(folder), [names.MANIFEST, names.PUZZLE])
    result, files = evidence(puzzle, **options)
    if files:
        write_certificate(puzzle, Path(folder), files, force)
    return with_puzzle(puzzle, result)


def write_certificate(puzzle: Puzzle, folder: Path, files: dict[str, str], force: bool) -> None:
    with locked(make_folder(folder)):
        if not force:
            _check_place(puzzle, folder, files)
        earlier = names.manifest_in(folder)
        # The manifest is written twice: first as unfinished, and last of all in full. So a run that
        # is cut short leaves nothing that looks like a valid certificate.
        in_order = [(names.MANIFEST, json.dumps(names.UNFINISHED)), *files.items()]
        write_together([(folder / name, text) for name, text in in_order])
        if earlier:
            for name in names.files_of(earlier) - files.keys():
                (folder / name).unlink(missing_ok=True)


def _check_place(puzzle: Puzzle, folder: Path, written: Iterable[str]) -> None:
    """Refuse to replace a file that this puzzle's own manifest does not account for."""
    manifest = names.manifest_in(folder)
    if manifest and _has_another_puzzle(folder, puzzle):
        advice = "Choose another folder, or add --force (in Python, force=True) to replace it."
        cause = "this folder holds the certificate of another puzzle"
        raise InputError(cause, source=str(folder), advice=advice)
    if manifest and names.is_unfinished(manifest):
        return  # the run that was cut short had asked about the rest
    ours = names.files_of(manifest) if manifest else set()
    for name in set(written) - ours:
        check_replaceable(folder / name, Kind("part of a certificate", lambda _: False))


def _has_another_puzzle(folder: Path, puzzle: Puzzle) -> bool:
    """Whether the certificate is of another grid. Its title and author do not count."""
    try:
        earlier = read_text(decode((folder / names.PUZZLE).read_bytes()), "grid")
    except FileNotFoundError:
        return not names.is_unfinished(names.manifest_in(folder) or {})
    except (OSError, InputError):
        return True
    return (earlier.grid, earlier.digits) != (puzzle.grid, puzzle.digits)
