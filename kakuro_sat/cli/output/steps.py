"""Print the steps of a solution by hand, for `explain` and `hint`."""

from __future__ import annotations


def technique_title(technique: str) -> str:
    return technique.replace("-", " ").capitalize()
