"""Small pieces of English that messages share."""

from collections.abc import Iterable
from itertools import groupby

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spelled(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def counted(number: int, noun: str) -> str:
    """'two cells', 'one clue', '14 steps'."""
    return f"{spelled(number)} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], joiner: str = "and", most: int | None = None) -> str:
    """'1, 2 and 3'. Items past `most` are counted instead."""
    words = [str(item) for item in items]
    if most is not None and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def ranges(numbers: Iterable[int]) -> str:
    """'4, 6 or 9-17', from numbers that rise."""
    parts = []
    # Along a stretch with no gap, a number and its position rise together.
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        stretch = [str(number) for _, number in pairs]
        if len(stretch) > 2:
            parts.append(f"{stretch[0]}-{stretch[-1]}")
        else:
            parts += stretch
    return listed(parts, "or")


def braced(digits: Iterable[int]) -> str:
    return "{" + ",".join(map(str, digits)) + "}"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def printable(text: str) -> str:
    """Users' text with anything that a terminal would obey made visible."""
    return "".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in text)


def technique_title(technique: str) -> str:
    """'Last cell', from 'last-cell'."""
    return technique.replace("-", " ").capitalize()
