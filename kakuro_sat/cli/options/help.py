"""Kinds of command: one whose --help has headings, and one that takes a single puzzle."""

from typing import Any

import click

_OWN = "Options"
# A flag that is in none of these lists is one of the command's own.
_SECTIONS = {
    "Cover": ("--cover", "--blurb", "--cover-colour", "--cover-picture", "--cover-picture-only"),
    "Reading the puzzle": ("--from", "--digits", "--across-first"),
    "Time and workers": ("--timeout", "--jobs", "--scheduler"),
    "SAT solver": ("--solver", "--solver-command", "--encoding", "--totals", "--presolve"),
}


class Sectioned(click.Command):
    """For a command whose options are too many to take in as one list."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        heading_of = {flag: heading for heading, flags in _SECTIONS.items() for flag in flags}
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in (_OWN, *_SECTIONS)}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                rows[heading_of.get(option.opts[-1], _OWN)].append(row)
        for heading, listed in rows.items():
            if listed:
                with formatter.section(heading):
                    formatter.write_dl(listed)


class ForOnePuzzle(Sectioned):
    """Given several files, it names the command that takes them all."""

    allow_extra_args = True

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            for_many = "grade" if self.name in ("hint", "explain") else "verify"
            raise click.UsageError(
                f"`{self.name}` takes one puzzle, and was given {len(ctx.args)} more. "
                f"`{for_many}` takes a whole collection.",
                ctx,
            )
        return super().invoke(ctx)
