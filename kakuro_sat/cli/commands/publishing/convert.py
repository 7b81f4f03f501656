"""The `convert` command."""

from __future__ import annotations

from dataclasses import replace
from typing import Unpack

import click

import kakuro_sat
from kakuro_sat.batch.feeds import Files, write_files
from kakuro_sat.cli.options import collection, shared
from kakuro_sat.cli.options.help import Sectioned
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.feeds import fill_folder
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.formats import FORMATS
from kakuro_sat.formats.writing import text_of
from kakuro_sat.ownership import texts
from kakuro_sat.ownership.rule import PUZZLE
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Options


@click.command(cls=Sectioned)
@shared.output("Write to this file or, for a collection, into this folder.")
@shared.puzzle_files
@shared.to()
@click.option("--untitled", is_flag=True, help="Leave out the title and the author.")
@click.option("--no-highlights", is_flag=True, help="Leave out the highlights.")
@click.option("--mirror", is_flag=True, help="Exchange left and right.")
@click.option("--flip", is_flag=True, help="Exchange top and bottom.")
@click.option("--transpose", is_flag=True, help="Exchange rows and columns.")
@click.option("--complement", is_flag=True, help="Replace each digit d by N+1-d.")
@collection.answers
def convert(
    file: str,
    more: tuple[str, ...],
    reading: Reading,
    to: str,
    untitled: bool,
    no_highlights: bool,
    answers: bool,
    output: str | None,
    **changes: bool,
) -> None:
    """Write a puzzle in another format, or turned about.

    It refuses to drop what that format cannot hold. --mirror, --flip, --transpose and --complement
    keep the number of solutions.

    \b
    Example:
      kakuro-sat convert examples/easy.txt --to puzzlink
    """

    def files(puzzle: Puzzle, **options: Unpack[Options]) -> Files:
        puzzle = kakuro_sat.transform(puzzle, **changes)
        if untitled:
            puzzle = replace(puzzle, title="", author="")
        if no_highlights:
            puzzle = replace(puzzle, highlights=())
        made = {FORMATS[to].suffix: (PUZZLE, kakuro_sat.dumps(puzzle, to).encode())}
        if answers:
            answer = collection.answer_of(puzzle, options)
            # An answer's digits are written as givens, which not every format can hold.
            format = FORMATS[to] if "givens" in FORMATS[to].holds else FORMATS["grid"]
            text = text_of(puzzle, format.name, answer)
            made[f"-answer{format.suffix}"] = texts.solution(format.name), text.encode()
        return made

    if collection.is_feed([file, *more], output, answers) and output:
        fill_folder(files, write_files, [file, *more], reading, {}, output)
    else:
        ((_, content),) = files(shared.read_puzzle(file, reading)).values()
        console.emit(content.decode(), output)
