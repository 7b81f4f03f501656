"""From all that a file shows to its puzzles. Nothing else that was seen goes unmentioned."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.remarks import Note
from kakuro_sat.scanning.answer_key import as_answer, as_unread, with_answers
from kakuro_sat.scanning.findings import Answer, Seen, Sighting, Unread
from kakuro_sat.solving.typed_in import needs_its_digits

_FILLED = 0.9  # a grid with digits in this share of its white cells is taken for an answer
_MOST_NAMED = 3
_MOST_KEYS = 12
NEEDS_GIVENS = Note(
    None,
    "it is unique only with its printed digits as givens",
    command_advice="`scan --givens` makes them so",
)


def puzzles_among(seen: Sequence[Seen]) -> list[Sighting]:
    """At least one, each with its place, its answers and its warnings."""
    grids = [one for one in seen if not isinstance(one, Unread)]
    unread = [one for one in seen if isinstance(one, Unread)]
    unsolved = [one for one in grids if isinstance(one, Sighting) and not _is_filled(one)]
    puzzles, answers = [], []
    for one, place in zip(grids, _places([one.page for one in grids]), strict=True):
        if isinstance(one, Answer):
            answers.append(one._replace(place=place))
        elif _is_an_answer(one, unsolved):
            answers.append(as_answer(one._replace(place=place)))
        else:
            puzzles.append(one)
    places = _places([one.page for one in puzzles])
    puzzles = [one._replace(place=place) for one, place in zip(puzzles, places, strict=True)]
    puzzles, left_over = with_answers(puzzles, answers)
    unread += [as_unread(answer) for answer in left_over if not _is_a_keypad(answer)]
    if not puzzles:
        raise _refusal(unread)
    has_key = any(one.answers for one in puzzles) and puzzles[0].page > 0
    puzzles = [one._replace(remarks=_remarks(one, has_key)) for one in puzzles]
    for lost in sorted(unread, key=lambda one: one.page):
        at = min(range(len(puzzles)), key=lambda at: abs(puzzles[at].page - lost.page))
        puzzles[at] = puzzles[at]._replace(
            passed_over=(*puzzles[at].passed_over, Note(None, str(lost)))
        )
    return puzzles


def _is_filled(one: Sighting) -> bool:
    return len(one.digits) - one.digits.count(0) >= _FILLED * len(one.digits)


def _is_an_answer(one: Sighting, unsolved: Sequence[Sighting]) -> bool:
    """In a book with unsolved grids, a filled one is. In a picture, it is beside its puzzle."""
    if not _is_filled(one):
        return False
    if one.page:
        return bool(unsolved)
    return any(one.puzzle.grid == other.puzzle.grid for other in unsolved)


def _is_a_keypad(answer: Answer) -> bool:
    """A screenshot often has the digits beside its puzzle, as keys to press."""
    digits = [digit for row in answer.rows for digit in row if digit]
    return not answer.page and not answer.sums and len(digits) <= _MOST_KEYS


def _places(pages: list[int]) -> list[str]:
    """A name for each grid, given the page that each is on."""
    on_page = Counter(pages)
    so_far: Counter[int] = Counter()
    places = []
    for page in pages:
        so_far[page] += 1
        if on_page[page] == 1:
            places.append(f"page {page}" if page else "")
        elif page:
            places.append(f"page {page} (grid {so_far[page]})")
        else:
            places.append(f"grid {so_far[page]}")
    return places


def _remarks(one: Sighting, has_key: bool) -> tuple[Note, ...]:
    remarks = [Note(None, answer.text) for answer in one.answers if answer.status == "doubted"]
    if has_key and not one.answers:
        remarks.append(Note(None, "no answer to it was found, though other puzzles have theirs"))
    if any(one.digits) and not _is_filled(one) and needs_its_digits(one.puzzle, one.entries):
        remarks.append(NEEDS_GIVENS)
    return tuple(remarks)


def _refusal(unread: Sequence[Unread]) -> InputError:
    advice = "The whole grid must show, with sums that can be read."
    if not unread:
        return InputError("no Kakuro grid was found in this picture", advice=advice)
    shown = "; ".join(list(dict.fromkeys(map(str, unread)))[:_MOST_NAMED])
    return InputError(f"no Kakuro grid was read: {shown}", advice=advice)
