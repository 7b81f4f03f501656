"""Which options each command's help shows."""

import click
import pytest

from kakuro_sat.cli import main
from tests.support import run

CONTEXT = click.Context(main)
SOLVER_FLAGS = {"--solver", "--solver-command", "--encoding", "--totals", "--presolve"}
ABOUT_SOLVING = {"solve", "verify", "count", "certify", "export"}


@pytest.mark.parametrize("name", main.list_commands(CONTEXT))
def test_help_shows_every_option_but_those_of_the_solver_where_they_do_not_matter(name):
    params = main.get_command(CONTEXT, name).params
    flags = {param.opts[-1] for param in params if isinstance(param, click.Option)}
    shown = flags & set(run(name, "--help").stdout.split())
    assert shown == (flags if name in ABOUT_SOLVING else flags - SOLVER_FLAGS)


def test_an_option_that_is_not_shown_still_works():
    done = run("hint", "examples/tiny.txt", "--solver", "no-such-solver")
    assert done.returncode == 2
    assert "no-such-solver" in done.stderr
    assert run("hint", "examples/tiny.txt", "--solver", "glucose4", "--no-presolve").returncode == 0
