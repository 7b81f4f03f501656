"""The names of the grades."""

from __future__ import annotations

from enum import StrEnum

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed


class Level(StrEnum):
    """The grades, easiest first."""

    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


def level_named(name: str | None) -> Level | None:
    if name is not None and name not in list(Level):
        raise InputError(f"unknown grade '{name}': choose {listed(Level, 'or')}")
    return Level(name) if name else None
