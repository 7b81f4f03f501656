"""The `generate` command."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any

import click

import kakuro_sat
from kakuro_sat.batch.generating import earlier_seed, generate_into
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.aims import aims
from kakuro_sat.cli.options.collection import names_a_folder
from kakuro_sat.cli.output import console
from kakuro_sat.core.board import Board
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.core.words import printable
from kakuro_sat.making.generate import new_puzzle
from kakuro_sat.making.novelty import Seen
from kakuro_sat.making.request import Request

_SEED_BYTES = 3  # at most eight digits, which are easy to type again


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text.strip())):
        raise click.BadParameter("give rows and columns, such as 10x12.")
    return int(match[1]), int(match[2])


def _boards(collection: tuple[str, ...]) -> Iterator[Board]:
    """Read the puzzles to avoid. An unreadable file is an error, since it could not be avoided."""
    for outcome in kakuro_sat.for_each(board_of, collection):
        console.warn(outcome.warnings, outcome.source)
        if outcome.result is None:
            raise outcome.error or AssertionError
        yield outcome.result


@click.command()
@shared.output("Write to this file or, with --count, into this folder.")
@click.option(
    "--size", metavar="ROWSxCOLS", type=_size, help="The playing area, without the clue edge."
)
@click.option(
    "--layout", type=shared.PATH, metavar="FILE", help="Fill this pattern of . and X instead."
)
@aims
@shared.digits
@click.option(
    "--avoid",
    type=shared.PATH,
    metavar="COLLECTION",
    multiple=True,
    help="Make nothing like these puzzles, even turned. It may be repeated.",
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="The same seed gives the same puzzles. [default: a new one]",
)
@click.option(
    "--count",
    type=click.IntRange(1, 10**6),
    metavar="N",
    help="Make N different puzzles in -o DIR.",
)
@shared.workers
@shared.to()
@shared.timeout()
@shared.as_json
def generate(
    size: tuple[int, int] | None,
    layout: str | None,
    seed: int | None,
    count: int | None,
    jobs: int,
    scheduler: str | None,
    to: str,
    timeout: float | None,
    output: str | None,
    as_json: bool,
    avoid: tuple[str, ...],
    **wanted: Any,
) -> None:
    """Make new puzzles, each proved unique.

    A batch that was stopped goes on when the same command is run again.

    \b
    Examples:
      kakuro-sat generate --size 10x10 --grade medium --seed 1
      kakuro-sat generate --size 8x8 --count 12 -o batch --jobs 2
    """
    if (size is None) == (layout is None):
        raise click.UsageError("give either --size or --layout.")
    pattern = shared.read_layout(layout) if layout else None
    request = Request.of(size, pattern, **wanted)
    if not output and count and count > 1:
        raise click.UsageError("--count needs a folder: add -o DIR.")
    folder = output if output and (count or names_a_folder(output)) else None
    if seed is None and folder:
        seed = earlier_seed(folder)
    if seed is None:
        seed = int.from_bytes(os.urandom(_SEED_BYTES))
        console.note(f"seed {seed}")
    progress = console.progress()
    seen = Seen(_boards(avoid))
    if not folder:
        text = kakuro_sat.dumps(new_puzzle(request, seed, seen, timeout, progress), to)
        if as_json:
            console.emit_json({"seed": seed, "grid": text}, output)
        else:
            console.emit(text, output)
        return
    done = kept = 0

    def show() -> None:
        if progress:
            progress(f"{done} of {count} made")

    for path, puzzle, is_new in generate_into(
        folder, request, seen, count or 1, seed, to, timeout, jobs, scheduler, show
    ):
        done += 1
        if not is_new:
            kept += 1
        if as_json:
            data = {"source": str(path), "seed": seed, "grid": kakuro_sat.dumps(puzzle, to)}
            console.emit_json(data)
        else:
            console.say(printable(str(path)))
        show()
    if kept:
        console.note(f"{kept} of the {done} were there already")
