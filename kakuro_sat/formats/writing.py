"""From a puzzle to text, without losing any of it."""

from collections.abc import Iterator
from dataclasses import replace

from kakuro_sat.core.board import Solution
from kakuro_sat.core.digits import MAX_DIGITS, TOTAL
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle, board_of, partial_fill, typed_answer, written_in
from kakuro_sat.core.words import listed
from kakuro_sat.formats import FORMATS, WRITABLE
from kakuro_sat.formats.shared.sheet import Feature, is_like_an_answer
from kakuro_sat.formats.shared.slips import SLIP, UNFINISHED_FILL, likely_slips

# What `convert` can leave out, and its flag for that.
_LEAVING_OUT: dict[Feature, tuple[str, str]] = {
    "highlights": ("the highlights", "--no-highlights"),
    "labels": ("the title and author", "--untitled"),
}


def dumps(puzzle: Puzzle, format: str = "grid") -> str:
    """The puzzle as text. Raises InputError rather than drop what the format cannot hold."""
    answer = typed_answer(puzzle)
    return text_of(puzzle, format, answer, exact=not answer and _must_be_marked_exact(puzzle))


def _must_be_marked_exact(puzzle: Puzzle) -> bool:
    """Whether a reader would take the puzzle's text for an answer, or doubt it without cause."""
    if is_like_an_answer(puzzle):
        return True
    if any(doubt.topic in (SLIP, UNFINISHED_FILL) for doubt in puzzle.doubts):
        return False  # only the user may settle these
    return bool(likely_slips(puzzle))


def text_of(
    puzzle: Puzzle, format: str = "grid", answer: Solution | None = None, exact: bool = False
) -> str:
    """Write the grid whatever the puzzle's remarks, with an `answer` typed in if one is given.

    Such digits are read back as an answer, and not as givens, unless the text is marked `exact`.
    """
    if answer:
        puzzle = replace(puzzle, grid=written_in(puzzle, answer), fill=None)
    entry = FORMATS.get(format)
    if entry is None or entry.write is None:
        raise InputError(f"cannot write the format '{format}': choose {listed(WRITABLE, 'or')}")
    lost = {feature: what for feature, what in _features(puzzle) if feature not in entry.holds}
    if lost:
        able = [name for name in WRITABLE if lost.keys() <= FORMATS[name].holds]
        advice = f"Write {listed(able, 'or')} instead."
        remedy = ""
        if lost.keys() <= _LEAVING_OUT.keys():
            parts, flags = zip(*[_LEAVING_OUT[feature] for feature in lost], strict=True)
            remedy = f"Or leave out {' and '.join(parts)}, with `convert {' '.join(flags)}`."
        raise InputError(
            f"{format} cannot hold {listed(lost.values(), 'or')}",
            advice=advice,
            command_advice=remedy,
        )
    return entry.write(puzzle, exact)


def _features(puzzle: Puzzle) -> Iterator[tuple[Feature, str]]:
    layout, sums, givens, digits = board_of(puzzle)
    if givens:
        yield "givens", f"givens (the first is at {layout.place(min(givens))})"
    if partial_fill(puzzle):
        yield "fill", "a partial fill"
    if puzzle.highlights:
        yield "highlights", f"highlights (the first is {puzzle.highlights[0]})"
    if digits != MAX_DIGITS:
        yield "digits", f"the digit range 1 to {digits}"
    if puzzle.title or puzzle.author:
        yield "labels", "a title" if puzzle.title else "an author"
    for cell in layout.cells:
        place = layout.place(cell)
        if place.row == 1 or place.col == 1:
            yield "white edge", f"a white cell in the top row or left column ({place})"
            break
    if (largest := max(sums)) > TOTAL[-1]:
        yield "any sum", f"a sum above {TOTAL[-1]} ({layout.name(sums.index(largest))})"
