"""The three ways in which a search for a solution can end.

A puzzle is unique only if the search for a second solution is `Refuted`. Each way has a type of its
own, so that giving up cannot be taken for that: a function's signature says which of them it may
return, and none of them can be used as a truth value.
"""

from typing import NoReturn

from kakuro_sat.core.areas import Digits


class _Outcome:
    def __bool__(self) -> NoReturn:
        raise TypeError("say which outcome is meant: Found, Refuted or GaveUp")


class Found(_Outcome):
    """Here is a solution."""

    def __init__(self, digits: Digits) -> None:
        self.digits = digits


class Refuted(_Outcome):
    """There is none: a search has tried everything, or the SAT solver has answered UNSAT."""


class GaveUp(_Outcome):
    """The effort ran out, which says nothing either way."""
