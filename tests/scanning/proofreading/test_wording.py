import pytest

from kakuro_sat import book
from kakuro_sat.i18n.phrases import LANGUAGES, phrases_for
from kakuro_sat.scanning.pages import Page
from kakuro_sat.scanning.proofreading import wording
from kakuro_sat.scanning.proofreading.captions import _caption
from kakuro_sat.scanning.scan import scanned_puzzles_in
from tests.support import example


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_scanner_knows_the_catalogues_phrases(language):
    say, page = phrases_for(language).say, Page(None)
    assert wording.stated_digits(say("puzzle.digits", digits=6), {}) == 6
    assert wording.stated_digits(say("book.level_and_digits", level="x", digits=5), {}) == 5
    assert wording.allows_blanks(say("rules.blank_clues"), {})
    assert not wording.allows_blanks(say("rules.runs"), {})
    assert _caption(say("book.puzzle", number=12), page).number == 12
    assert _caption(say("book.answer_caption", number=12, page=9), page).number == 12
    for other in (
        say("puzzle.digits", digits=6),
        say("book.level_and_digits", level="x", digits=5),
        say("book.answer_on_page", page=9),
        say("book.answers_on_page", page=9),
        say("book.answers_on_pages", pages="9, 10"),
    ):
        assert _caption(other, page) is None
    for promise in (
        say("book.answers"),
        say("book.answer_on_page", page=9),
        say("book.answers_on_page", page=9),
        say("book.answers_on_pages", pages="9, 10"),
    ):
        assert wording.promises_answers([promise], {})
    assert not wording.promises_answers([say("rules.one_solution") + " Page 2"], {})


def test_a_replaced_phrase_is_text_and_no_pattern():
    replaced = {"rules.blank_clues": "Leer (egal).", "puzzle.digits": "(max. {digits})"}
    assert wording.allows_blanks("Regeln.Leer(egal).", replaced)
    assert wording.stated_digits("(max.4)", replaced) == 4
    assert wording.stated_digits("maxi4", replaced) is None
    assert wording.promises_answers(["See p 9"], {"book.answer_on_page": "See p {page}"})
    assert wording.stated_digits("4", {"puzzle.digits": "{digits}"}) is None


def test_a_german_book_in_its_publishers_words_is_read_back():
    kapenta = example("kapenta")
    phrases = {
        "book.level_and_digits": "{level} (bis {digits})",
        "book.answer_caption": "S. {page}, Nr. {number}",
    }
    (found,) = scanned_puzzles_in(book([kapenta], language="de", phrases=phrases))
    assert (found.puzzle.grid, found.puzzle.digits) == (kapenta.grid, kapenta.digits)
    assert [answer.status for answer in found.answers] == ["right"]
    assert not found.doubts
    assert not found.passed_over
