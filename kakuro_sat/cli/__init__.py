"""The command line. Only this package prints.

A command, in commands/, reads its puzzle through the decorators of options/, calls the library
function of its own name, prints through output/ and ends with an exit code. An error that a command
raises becomes a message and an exit code here, in `_Commands.invoke`.
"""

import sys
from importlib import import_module
from typing import Any

import click

from kakuro_sat import __version__
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.core.errors import KakuroError
from kakuro_sat.core.results import verdict_of
from kakuro_sat.kernel import COMPILED
from kakuro_sat.system.children import exit_on_terminate
from kakuro_sat.system.streams import is_broken_pipe, prepared_output

# The commands, under their headings in --help. Each is in the module of its name, in its
# heading's folder of commands/, and is loaded only when it is needed.
JOBS = {
    "Solve": ("solve", "verify", "count", "check", "combos", "hint", "explain", "scan"),
    "Set": ("complete", "diagnose", "repair", "tighten", "lint", "serve"),
    "Prove": ("export", "decode", "certify", "audit"),
    "Publish": ("grade", "generate", "census", "convert", "render", "book"),
}
_FOLDERS = {"Solve": "solving", "Set": "setting", "Prove": "proving", "Publish": "publishing"}
_NAMES = {name: _FOLDERS[job] for job, names in JOBS.items() for name in names}
_KERNEL = "compiled" if COMPILED else "Python"
_SUMMARY_WIDTH = 66  # what a line of 80 leaves beside a command's name


def _load(name: str) -> click.Command:
    module = import_module(f"{__name__}.commands.{_NAMES[name]}.{name}")
    command: click.Command = getattr(module, name)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _NAMES:
            return None
        return _load(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        name_width = max(map(len, _NAMES))  # so that all the sections line up
        for job, names in JOBS.items():
            rows = [
                (name.ljust(name_width), _load(name).get_short_help_str(_SUMMARY_WIDTH))
                for name in names
            ]
            with formatter.section(job):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                console.progress_done()
        except KakuroError as error:
            verdict = verdict_of(error)
            console.note(f"{verdict or 'error'}: {error}")
            ctx.exit(console.EXIT_OF[verdict])
        except MemoryError:
            console.note("unknown: the memory ran out")
            ctx.exit(Exit.UNKNOWN)
        except KeyboardInterrupt:
            console.note("interrupted")
            ctx.exit(Exit.INTERRUPTED)
        except OSError as error:
            if is_broken_pipe(error):
                ctx.exit(Exit.CLOSED_PIPE)
            console.note(f"error: {error}")
            ctx.exit(Exit.BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message=f"kakuro-sat, version %(version)s ({_KERNEL} kernel)")
def main() -> None:
    """Solve Kakuro puzzles, prove them unique, and mend those that are not.

    FILE is a path, - for standard input, a puzz.link URL or a Share link. With the scan extra, it
    may be a picture or a PDF. A COLLECTION is any mix of files, folders, lists of URLs and .jsonl
    files.

    Exit codes: 0 done (or unique), 1 a fault was found, 2 bad input, 3 multiple, 4 none,
    5 unknown.
    """


def run() -> None:
    exit_on_terminate()
    sys.set_int_max_str_digits(0)  # a count of solutions can pass Python's limit of digits
    with prepared_output():
        try:
            main(prog_name="kakuro-sat")
        except OSError as error:  # while printing the help, the version or a usage error
            console.note(f"error: {error}")
            sys.exit(Exit.BAD_INPUT)
