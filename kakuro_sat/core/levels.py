"""The names of the grades."""

from enum import StrEnum


class Level(StrEnum):
    """The grades, easiest first."""

    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
