"""The options that commands share, each spelled once, and the reading of the files that they name.

Most are plain click options. A few also change what the command is called with, so that it need
not take a dozen arguments only to pass them on. A command under `@puzzle_file` and `@solving()`
has FILE, --from, --timeout and six more, and is called as `command(puzzle=..., options={...})`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from kakuro_sat.cli.output import console
from kakuro_sat.core.board import Solution
from kakuro_sat.core.puzzle import Puzzle, typed_answer, with_remarks
from kakuro_sat.core.rules import check
from kakuro_sat.encoding import DEFAULT_ENCODING, ENCODINGS
from kakuro_sat.formats import FORMATS, WRITABLE
from kakuro_sat.formats.shared.headers import DIGITS_HELP, parse_digits
from kakuro_sat.formats.shared.slips import UNFINISHED_FILL
from kakuro_sat.loading.contents import only_passage
from kakuro_sat.reading.puzzles import Reading, read
from kakuro_sat.reading.sources import content_of, naming
from kakuro_sat.sat.session import DEFAULT_SOLVER

if TYPE_CHECKING:
    from kakuro_sat.logic.position import PencilMarks
    from kakuro_sat.reading.passages import Passage
    from kakuro_sat.scanning.findings import ScannedPuzzle

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
PATH = click.Path(allow_dash=True, readable=False)


def stacked(*decorators: Decorator) -> Decorator:
    """One decorator that does what these would, written one above another."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _bundled(name: str, keys: Iterable[str], **more: Callable[[], object]) -> Decorator:
    """Hand several options to the command as one dict, ready to be passed on as keywords.

    Each function in `more` is called when the command runs, and gives one more entry.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def bundling(**given: Any) -> Any:
            bundle = {key: given.pop(key) for key in keys}
            for key, make in more.items():
                bundle[key] = make()
            return command(**given, **{name: bundle})

        return bundling

    return decorate


def _digits(text: str) -> int:
    digits = parse_digits(text)
    if digits is None:
        raise click.BadParameter(f"give {DIGITS_HELP}.")
    return digits


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
stats = click.option("--stats", is_flag=True, help="Show the size and effort of each stage.")
digits = click.option("--digits", metavar="N", type=_digits, help=f"Play with 1..N: {DIGITS_HELP}.")
seed = click.option(
    "--seed", type=int, default=0, metavar="N", help="The same seed gives the same result."
)
key = click.option("--answer", type=PATH, metavar="KEY", help="The solution that you meant.")
position = click.option(
    "--answer", type=PATH, metavar="FILE", help="Your digits so far, with pencil marks as [129]."
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(0, 1024),
    default=1,
    metavar="N",
    help="Work in N processes; 0 is one for each core.",
)
workers = stacked(
    jobs,
    click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster instead."),
)
reading = stacked(
    click.option(
        "--from",
        "format",
        type=click.Choice(list(FORMATS)),
        metavar="FORMAT",
        help=f"Do not detect the format: {', '.join(FORMATS)}.",
    ),
    digits,
    click.option("--across-first", is_flag=True, help="Read each clue as across\\down."),
    _bundled("reading", ("format", "digits", "across_first")),
)


def to(default: str | None = "grid") -> Decorator:
    return click.option(
        "--to",
        type=click.Choice(WRITABLE),
        default=default,
        metavar="FORMAT",
        help=f"Write {', '.join(WRITABLE)}." + (f" [default: {default}]" if default else ""),
    )


def timeout(default: float | None = None) -> Decorator:
    return click.option(
        "--timeout",
        type=click.FloatRange(min=0),
        default=default,
        metavar="SECONDS",
        help="Stop after this long a puzzle." + (f" [default: {default:g}]" if default else ""),
    )


def encoding(hidden: bool = False) -> Decorator:
    """Add --encoding and --totals."""
    named = click.option(
        "--encoding",
        type=click.Choice(list(ENCODINGS)),
        default=DEFAULT_ENCODING,
        hidden=hidden,
        help=f"How sums become clauses. [default: {DEFAULT_ENCODING}]",
    )
    totals = click.option(
        "--totals/--no-totals",
        default=True,
        hidden=hidden,
        help="State what groups of runs add up to. [default: totals]",
    )
    return stacked(named, totals)


def solving(default_timeout: float | None = None, *, show_solver: bool = False) -> Decorator:
    """Gives the command `options`, the keywords that every solving function takes.

    The choice of solver always works, but is in the help only of a command that asks to show it.
    """
    hidden = not show_solver
    return stacked(
        timeout(default_timeout),
        click.option(
            "--solver",
            metavar="NAME",
            default=DEFAULT_SOLVER,
            hidden=hidden,
            help=f"Any PySAT solver. Lingeling forbids commercial use. [default: {DEFAULT_SOLVER}]",
        ),
        click.option(
            "--solver-command",
            metavar="COMMAND",
            hidden=hidden,
            help="Run this external solver instead, without a shell. The formula's path is "
            "added, or replaces {cnf}; {model} is a file for its answer.",
        ),
        encoding(hidden),
        click.option(
            "--presolve/--no-presolve",
            default=True,
            hidden=hidden,
            help="Use arithmetic and propagation first, or leave it all to the solver.",
        ),
        _bundled(
            "options",
            ("timeout", "solver", "solver_command", "encoding", "totals", "presolve"),
            progress=console.progress,
        ),
    )


def read_puzzle(
    file: str, reading: Reading, *, may_be_theme: bool = False, passage: Passage | None = None
) -> Puzzle:
    """The one puzzle in a file, or in a `passage` taken from it. Its warnings are printed.

    If it `may_be_theme`, then digits with no clues are as expected.
    """
    with naming(file):
        passage = passage or only_passage(content_of(file), reading.get("format"))
        puzzle = read(passage, **reading)
    click.get_current_context().meta["scanned"] = passage.scanned
    if may_be_theme:
        others = [remark for remark in puzzle.remarks if remark.topic != UNFINISHED_FILL]
        puzzle = with_remarks(puzzle, others)
    console.warn(puzzle.warnings)
    return puzzle


def scanned() -> ScannedPuzzle | None:
    """What was seen of the puzzle that `read_puzzle` read, if it came from a picture."""
    return click.get_current_context().meta.get("scanned")


def read_layout(file: str, digits: int | None = None) -> Puzzle:
    from kakuro_sat.loading.layout import load_layout

    layout = load_layout(file, digits=digits)
    console.warn(layout.warnings)
    return layout


def read_key(file: str | None, puzzle: Puzzle) -> Solution | None:
    """The solution that was meant: from --answer, or else as it was typed into the grid.

    Typed digits that keep the clues are the fill already, and those with a repeat are no key.
    """
    if file:
        return read_position(file, puzzle)[0]
    typed = typed_answer(puzzle)
    if typed and {fault.kind for fault in check(puzzle, typed).faults} == {"sum"}:
        return typed
    return None


def read_position(file: str | None, puzzle: Puzzle) -> tuple[Solution | None, PencilMarks]:
    """A solver's digits and pencil marks, if they gave any."""
    from kakuro_sat.loading import answers

    if file is None:
        return None, {}
    rows, marks, remarks = answers.read_answer(file, puzzle)
    console.warn([f"in the answer, {remark}" for remark in remarks])
    return rows, marks


def _loading(command: Command) -> Command:
    @wraps(command)
    def loading(file: str, reading: Reading, **given: Any) -> Any:
        return command(puzzle=read_puzzle(file, reading), **given)

    return loading


# Gives the command `puzzle`, read from FILE.
puzzle_file = stacked(click.argument("file", type=PATH), reading, _loading)
# Gives the command `file` and `more`, which make up a collection.
puzzle_files = stacked(
    click.argument("file", type=PATH), click.argument("more", nargs=-1, type=PATH), reading
)
collection = stacked(
    click.argument("sources", metavar="COLLECTION...", nargs=-1, required=True, type=PATH), reading
)


def file_name() -> str:
    """FILE, as the user gave it."""
    name: str = click.get_current_context().params["file"]
    return name


def output(help: str = "Write to this file.", required: bool = False) -> Decorator:
    """Add -o and --force. The command reads the second with `console.is_forced`."""
    return stacked(
        click.option("-o", "--output", type=PATH, required=required, metavar="PATH", help=help),
        click.option(
            "--force",
            is_flag=True,
            expose_value=False,
            callback=lambda context, _, value: context.meta.update(force=value),
            help="Replace a puzzle, or a file that kakuro-sat did not make.",
        ),
    )
