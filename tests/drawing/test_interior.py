"""A book's face, colours, own pages and sharing of pages."""

import io
import re

import pytest

from kakuro_sat import InputError, book
from kakuro_sat.cli.book_settings import book_settings
from tests.support import ROOT, example

pypdf = pytest.importorskip("pypdf")
pytest.importorskip("reportlab")


@pytest.fixture(scope="module")
def pages():
    """The stored settings, with a highlighted puzzle, six small ones, a large one and two more."""
    settings = book_settings(str(ROOT / "tests" / "stored" / "book-1-german.toml"))
    tiny = example("tiny")
    settings["puzzles"] += [*[tiny] * 6, example("expert"), tiny, tiny]
    data = book(**settings | {"order": "given", "dividers": False})
    return pypdf.PdfReader(io.BytesIO(data)).pages


@pytest.fixture(scope="module")
def texts(pages):
    return [" ".join(page.extract_text().split()) for page in pages]


def page_with(texts, opening):
    return next(text for text in texts if text.startswith(opening))


def test_a_publishers_text_is_printed_as_typed(texts):
    assert texts[0].startswith("Sonntagssummen Für <i>Dvořák</i> &amp; Co 10 Rätsel")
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


def test_answers_fill_their_pages():
    pdfium = pytest.importorskip("pypdfium2")
    data = book([example("beginner")] * 17, page="4x6", per_page=6)
    pages = pdfium.PdfDocument(data)
    key = [page for page in pages if "(page" in page.get_textpage().get_text_range()]
    assert len(key) > 1
    for page in key:
        # The text area is 4.55 in tall, and under it stands the page number.
        ink = page.render().to_pil().convert("L").point(lambda shade: 255 - shade)
        _, top, _, bottom = ink.crop((0, 0, 4 * 72, 5.2 * 72)).getbbox()
        assert bottom - top > 0.85 * 4.55 * 72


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
