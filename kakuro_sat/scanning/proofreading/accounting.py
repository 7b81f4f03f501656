"""From all that a file shows to its puzzles. Nothing else that was seen goes unmentioned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import written_in
from kakuro_sat.core.remarks import Doubt, Note, Remark
from kakuro_sat.core.results import Verdict
from kakuro_sat.scanning.findings import IF_GIVENS, UNCHECKED, Answer, ScannedPuzzle, Seen, Unread
from kakuro_sat.scanning.proofreading.answer_key import (
    as_answer,
    as_unread,
    verdict_of,
    with_answers,
    wrong_digits,
)

_FILLED = 0.9  # a grid with digits in this share of its white cells is taken for an answer
_MOST_NAMED = 3
_MOST_KEYS = 12


def puzzles_among(seen: Sequence[Seen], promises_answers: bool = False) -> list[ScannedPuzzle]:
    """At least one, each with its place, its answers and its remarks."""
    grids = [one for one in seen if not isinstance(one, Unread)]
    unread = [one for one in seen if isinstance(one, Unread)]
    unsolved = [one for one in grids if isinstance(one, ScannedPuzzle) and not _is_filled(one)]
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
    why_expected = ""
    if any(one.answers for one in puzzles):
        why_expected = "other puzzles have theirs"
    elif promises_answers:
        why_expected = "the file has or promises a key"
    puzzles = [
        one._replace(remarks=(*_unchecked(one, why_expected), *_if_givens(one))) for one in puzzles
    ]
    for lost in sorted(unread, key=lambda one: one.page):
        at = min(range(len(puzzles)), key=lambda at: abs(puzzles[at].page - lost.page))
        note = Note(None, str(lost), topic=UNCHECKED)
        puzzles[at] = puzzles[at]._replace(passed_over=(*puzzles[at].passed_over, note))
    return puzzles


def _is_filled(one: ScannedPuzzle) -> bool:
    return len(one.digits) - one.digits.count(0) >= _FILLED * len(one.digits)


def _is_an_answer(one: ScannedPuzzle, unsolved: Sequence[ScannedPuzzle]) -> bool:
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


def _unchecked(one: ScannedPuzzle, why_expected: str) -> list[Note]:
    """A note for each answer that could not be checked, or for the lack of an expected one."""
    texts = [answer.text for answer in one.answers if answer.status == "doubted"]
    if why_expected and not one.answers and not _is_filled(one):
        texts.append(f"no answer to it was found, though {why_expected}")
    return [Note(None, text, topic=UNCHECKED) for text in texts]


def _if_givens(one: ScannedPuzzle) -> Iterator[Remark]:
    """Say where the verdict would be another if the digits in the white cells were givens.

    Nothing in a picture tells a given from a player's entry.
    """
    if not any(one.digits):
        return
    verdict, solution = verdict_of(one.puzzle)
    if verdict == Verdict.MULTIPLE and not _is_filled(one):
        verdict_if_given, _ = verdict_of(
            replace(one.puzzle, grid=written_in(one.puzzle, one.entries))
        )
        if verdict_if_given == Verdict.UNIQUE:
            text = "it is unique only with its printed digits as givens"
            yield Note(None, text, command_advice="`scan --givens` makes them so", topic=IF_GIVENS)
    elif verdict == Verdict.UNIQUE:
        unclear = {remark.cell for remark in one.uncertain}
        for cell, digit, _ in wrong_digits(one.entries, solution):
            if cell not in unclear:
                text = f"its {digit} is wrong, so if that is a given, there is no solution"
                yield Doubt(cell, text, topic=IF_GIVENS)


def _refusal(unread: Sequence[Unread]) -> InputError:
    advice = "The whole grid must show, with sums that can be read."
    if not unread:
        return InputError("no Kakuro grid was found in this picture", advice=advice)
    shown = "; ".join(list(dict.fromkeys(map(str, unread)))[:_MOST_NAMED])
    return InputError(f"no Kakuro grid was read: {shown}", advice=advice)
