# ruff: noqa: E402 (these modules need the pdf extra)
"""A book's face, colours, own pages and sharing of pages."""

import io
import re
from collections import defaultdict
from itertools import combinations
from unittest.mock import Mock

import pytest

from kakuro_sat import InputError, book, generate, grade, solve
from kakuro_sat.cli.options.book_settings import book_settings
from tests.support import ROOT, example

pypdf = pytest.importorskip("pypdf")
pytest.importorskip("reportlab")

from kakuro_sat.books.flowables import Design, Drawing
from kakuro_sat.books.manuscript import BookPuzzle, Manuscript, Places
from kakuro_sat.books.pages.answers import answer_pages
from kakuro_sat.books.pages.puzzles import puzzle_pages
from kakuro_sat.books.paper import PAGES, Paper
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.i18n.phrases import phrases_for


@pytest.fixture(scope="module")
def pages():
    """The stored settings, with a highlighted puzzle, six small ones, a large one and two more."""
    settings = book_settings(str(ROOT / "tests" / "stored" / "book-1-german.toml"))
    tiny = example("tiny")
    settings["puzzles"] += [*[tiny] * 6, generate((12, 12), grade="beginner", seed=1), tiny, tiny]
    data = book(**settings | {"order": "given", "dividers": False})
    return pypdf.PdfReader(io.BytesIO(data)).pages


@pytest.fixture(scope="module")
def texts(pages):
    return [" ".join(page.extract_text().split()) for page in pages]


def manuscript(entries):
    return Manuscript(entries=entries, places=Places(puzzles=defaultdict(int)))


def page_with(texts, opening):
    return next(text for text in texts if text.startswith(opening))


def test_a_publishers_text_is_printed_as_typed(texts):
    assert texts[0].startswith("Sonntagssummen Für <i>Dvořák</i> &amp; Co ")
    assert "Auflösungen <hier>" in page_with(texts, "Inhalt")


def test_own_pages_are_printed_and_listed_in_the_contents(texts):
    preface = page_with(texts, "Vorwort")
    assert preface == (
        "Vorwort Gesetzt in Łódź, für Ğül und Ștefan: 3 < 4 & <b>. Zubehör • Bleistift "
        "1. weich 2. spitz Geduld. Mehr (https://example.org/?a=1&b=2) 4"
    )
    back = texts.index(page_with(texts, "Vom selben Verlag 3. Montagssummen"))
    assert texts[back - 1].startswith("Auflösungen")
    assert re.search(rf"Vorwort 4 .* Vom selben Verlag {back + 1} ", page_with(texts, "Inhalt"))


def test_no_english_is_left(texts):
    assert not re.findall(r"Puzzle|Answer|Contents|page|cells|digits|\bby\b|\bthe\b", str(texts))


def test_small_puzzles_share_a_page_and_a_large_one_does_not(texts):
    numbers = [re.findall(r"Nr\. (\d+)", text) for text in texts if text.startswith("Nr.")]
    assert [" ".join(page) for page in numbers] == ["1 2 3 4 5 6", "7", "8", "9 10"]


def test_there_is_no_colour_and_every_font_is_embedded(pages):
    faces = set()
    for page in pages:
        for values, operator in page.get_contents().operations:
            assert operator not in (b"rg", b"RG", b"cs", b"CS", b"sc", b"SC", b"scn", b"SCN")
            if operator in (b"k", b"K"):
                assert values[:3] == [0, 0, 0]
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font["/FontDescriptor"]
            faces.add(font["/BaseFont"].partition("+")[2])
    assert {"IBMPlexSerif-Regular", "IBMPlexSerif-Bold", "IBMPlexSerif-Italic"} <= faces


@pytest.mark.parametrize("count", [25, 45, 70])
def test_answers_fill_their_pages(count):
    puzzle = example("easy")
    entry = BookPuzzle("", puzzle, solve(puzzle).solution, grade=None)
    design = Design(Paper(*PAGES["A4"], gutter=27, large=False), Fonts(), "light", phrases_for())
    story = answer_pages(design, manuscript([entry] * count))
    drawn = 0
    for page in [part for part in story if isinstance(part, Drawing)]:
        pen = Mock()
        page.paint(pen)
        grids = [call.args for call in pen.scene.call_args_list]
        bottom = max(top + scene.rows * cell for scene, _, _, top, cell in grids)
        covered = sum(scene.rows * scene.cols * cell**2 for scene, _, _, _, cell in grids)
        assert 0.9 * page.height < bottom < page.height + 0.01
        assert covered > 0.55 * page.width * page.height
        drawn += len(grids)
    assert drawn == count


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("One.\n\nTwo\nand ![a cat](cat.png)", "line 4.*a picture"),
        ("A <b>bold</b> word", "line 1.*HTML"),
        ('# A\n\n<img src="cat.png">', "line 3.*HTML"),
        ("a | b\n--- | ---\n1 | 2", "a table"),
        ("One.\n\n    Indented.", "line 3.*four spaces"),
        ("> > > > > deep", "at most 4 deep"),
        ("One\n\u6570", r"line 2.*U\+6570"),
        (" \n", "no text"),
    ],
)
def test_what_a_page_cannot_have_is_refused_with_its_line(saved, markdown, words):
    with pytest.raises(InputError, match=f"own.md.*{words}"):
        book([example("tiny")], back_pages=saved(markdown, "own.md"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('language = "nl"', "unknown language 'nl'"),
        ('phrases = "Inhalt"', "must be a table"),
        ('[phrases]\ncontents = "Inhalt"', "book.contents"),
    ],
)
def test_a_bad_language_or_phrase_names_the_settings_file(saved, line, words):
    with pytest.raises(InputError, match=f"(?s)book.toml.*{words}"):
        book_settings(str(saved(line, "book.toml")))


@pytest.mark.parametrize(("page", "large_print"), [("A4", False), ("4x4", True)])
def test_the_table_has_every_combination_beside_its_sum(page, large_print):
    data = book([example("tiny")], page=page, large_print=large_print, lessons=False)
    sheets = [sheet.extract_text() for sheet in pypdf.PdfReader(io.BytesIO(data)).pages]
    # The last line of a page is its number.
    text = " ".join(" ".join(sheet.strip().splitlines()[:-1]) for sheet in sheets)
    text = " ".join(text.split())
    for length in range(2, 10):
        sets = defaultdict(list)
        for digits in combinations(range(1, 10), length):
            sets[sum(digits)].append("".join(map(str, digits)))
        for total, found in sets.items():
            assert f" {total}{'*' * (len(found) == 1)} {' '.join(found)} " in text


@pytest.mark.parametrize("page", ["6x9", "A5"])
@pytest.mark.parametrize("contents", [False, True])
@pytest.mark.parametrize("introduction", ["", "Welcome."])
def test_a_table_of_two_pages_is_a_spread_with_headings(page, contents, introduction):
    data = book([example("tiny")], page=page, contents=contents, introduction=introduction)
    texts = [sheet.extract_text() for sheet in pypdf.PdfReader(io.BytesIO(data)).pages]
    left, right = [n for n, text in enumerate(texts, 1) if text.startswith("Combinations\n")]
    assert (left % 2, right) == (0, left + 1)
    assert re.match(r"Combinations\n\w+ cells\s+\d", texts[right - 1])
    assert texts[left - 2].startswith("How to play")


def test_every_page_of_answers_has_a_head():
    data = book([example("easy")] * 30, page="A5", per_page=2, lessons=False)
    texts = [sheet.extract_text() for sheet in pypdf.PdfReader(io.BytesIO(data)).pages]
    heads = [text.splitlines()[0] for text in texts if "(page" in text]
    assert len(heads) > 1 and set(heads) == {"Answers"}


@pytest.mark.parametrize("large", [False, True])
def test_a_small_puzzle_is_drawn_larger_than_its_answer(large):
    puzzle = example("tiny")
    entries = [BookPuzzle("", puzzle, solve(puzzle).solution, grade(puzzle))]
    design = Design(Paper(*PAGES["6x9"], gutter=27, large=large), Fonts(), "light", phrases_for())
    pen = Mock()
    puzzle_pages(design, manuscript(entries), range(1, 2))[-1].paint(pen)
    answer_pages(design, manuscript(entries))[-1].paint(pen)
    to_solve, solved = (call.args[-1] for call in pen.scene.call_args_list)
    assert to_solve > solved
