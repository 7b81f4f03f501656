"""Generate many different puzzles into a folder, in a way that can be stopped and continued.

Puzzle 7 is puzzle-0007.txt, and its seed comes from the batch's seed and the number 7. A later run
makes only the files that are missing. The folder's record of the request and the seed keeps it from
being continued with other options.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.formats import FORMATS
from kakuro_sat.formats.writing import dumps
from kakuro_sat.loading.contents import load
from kakuro_sat.making.generate import fulfil, new_puzzle
from kakuro_sat.making.novelty import Seen
from kakuro_sat.making.request import Request
from kakuro_sat.ownership.rule import PUZZLE, Kind, Output, write
from kakuro_sat.system.files import locked, make_folder
from kakuro_sat.system.runner import Lost, in_order

RECORD = ".batch.json"
VERSION = 1


def _seed_of(seed: int, number: int) -> int | str:
    # It depends on the number alone, so workers and restarts cannot change a puzzle. The first
    # of a batch is the one that `generate` gives for the same seed.
    return seed if number == 1 else f"{seed}/{number}"


def _make(request: Request, seed: int, timeout: float | None, number: int) -> Puzzle:
    return fulfil(request, _seed_of(seed, number), timeout)


def generate_into(
    folder: str,
    request: Request,
    seen: Seen,
    count: int,
    seed: int,
    format: str,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    waiting: Callable[[], None] | None = None,
) -> Iterator[tuple[Path, Puzzle, bool]]:
    """Yields each file with its puzzle, and whether it is new rather than from an earlier run."""
    with locked(place := make_folder(folder)):
        paths = {n: place / f"puzzle-{n:04}{FORMATS[format].suffix}" for n in range(1, count + 1)}
        _claim(place, request, seed, format)
        missing = []
        for number, path in paths.items():
            if path.exists():
                puzzle = load(path)
                seen.add(board_of(puzzle))
                yield path, puzzle, False
            else:
                missing.append(number)
        make = partial(_make, request, seed, timeout)
        for number, made in in_order(make, missing, jobs, scheduler, waiting):
            # A worker cannot know the other puzzles. `new_puzzle` keeps what it made if that is
            # like none of them, and makes another here if it is, or if the worker was lost.
            first = None if isinstance(made, Lost) else made
            puzzle = new_puzzle(request, _seed_of(seed, number), seen, timeout, first=first)
            seen.add(board_of(puzzle))
            write([Output(paths[number], PUZZLE, dumps(puzzle, format))], force=False)
            yield paths[number], puzzle, True


def _claim(folder: Path, request: Request, seed: int, format: str) -> None:
    """Note what the folder is for, or see that it is for the same batch as before."""
    wanted = {"version": VERSION, **request.record, "seed": seed, "to": format}
    if not any(folder.glob("puzzle-[0-9]*")):
        kind = Kind("a batch's record", lambda _: "seed" in _record(folder))
        write([Output(folder / RECORD, kind, json.dumps(wanted) + "\n")], force=False)
        return
    if not (earlier := _record(folder)):
        cause = "this folder has puzzle files that are not from a batch"
        raise InputError(cause, source=str(folder), advice="Choose another folder.")
    differing = [key for key in wanted if earlier.get(key) != wanted[key]]
    if differing:
        raise InputError(
            f"this folder holds a batch with another {differing[0]}",
            source=str(folder),
            advice="Continue it with the same options, or choose another folder.",
        )


def _record(folder: Path) -> dict[str, object]:
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def earlier_seed(folder: str) -> int | None:
    """The seed of the batch that a folder holds."""
    seed = _record(Path(folder)).get("seed")
    return seed if isinstance(seed, int) else None
