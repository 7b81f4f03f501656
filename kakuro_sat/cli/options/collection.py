"""Tell one puzzle from a collection, and one output file from a folder."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import click

from kakuro_sat.batch.collection import Entry, IsOutput, entries
from kakuro_sat.cli.options import shared
from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import KakuroError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.loading.contents import only_passage
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.reading.sources import STDIN, naming
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import only_solution

answers = click.option(
    "--answers", is_flag=True, help="Prove each unique, and write its answer beside it in -o DIR."
)


def names_a_folder(output: str) -> bool:
    return os.path.isdir(output) or output.endswith(("/", os.sep))


def is_feed(sources: Sequence[str], output: str | None, answers: bool) -> bool:
    """Whether -o is a folder to fill. One puzzle still goes to one file."""
    several_files = answers or len(sources) > 1
    if output and output != "-":
        if names_a_folder(output):
            return True
        _, extension = os.path.splitext(output)
        if not extension:  # it could name a file or a new folder, so the input decides
            return several_files or _is_collection(sources[0])
    if several_files:
        raise click.UsageError("several files need a folder: add -o DIR/.")
    return False


def _is_collection(source: str) -> bool:
    if os.path.isdir(source):
        return True
    if not os.path.isfile(source):  # a URL, or a stream that cannot be read twice
        return False
    first_two = list(islice(entries([source]), 2))
    return len(first_two) > 1


def one_or_many(
    sources: Sequence[str], reading: Reading, is_output: IsOutput | None = None
) -> Puzzle | Iterator[Entry]:
    """The puzzle of a lone file that holds just one, or else the entries of the collection.

    What was read to tell them apart is not read again, as it may be from a pipe or a slow scan.
    """
    file = sources[0]
    found = entries(sources, reading.get("format"), is_output)
    if len(sources) > 1 or (file != STDIN and os.path.isdir(file)):
        return found
    first_two = list(islice(found, 2))
    if len(first_two) > 1:
        return chain(first_two, found)
    content = first_two[0].content
    with naming(file):
        if isinstance(content, KakuroError):
            raise content
        if isinstance(content, str):  # a list of one line
            content = only_passage(content, reading.get("format"))
    return shared.read_puzzle(file, reading, passage=content)


def answer_of(puzzle: Puzzle, options: Options) -> Solution:
    """The solution, proved to be the only one. Any other verdict raises an error."""
    with Context(**options) as context:
        return only_solution(puzzle, context, for_print=True)
