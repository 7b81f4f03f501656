"""Pictures and PDFs as scanners and other programs save them."""

import io

import pytest

from kakuro_sat import book, dumps, loads, render, scan
from kakuro_sat.scanning.pages import pages_of
from tests.scanning.painting import STYLES, Image, as_file, np, painted
from tests.support import example

TINY, EASY = example("tiny"), example("easy")
GREY = painted(EASY, STYLES["grey"]).convert("L")


@pytest.mark.parametrize(
    "before", [b"\n", b"\xef\xbb\xbf", b"Content-Type: application/pdf\r\n\r\n"]
)
def test_bytes_before_a_pdf(before):
    assert loads(before + render(TINY, "pdf")) == TINY


def test_a_text_that_mentions_a_pdf_is_text():
    assert loads(b"# from a %PDF-1.4 file\n" + dumps(TINY).encode()) == TINY


def test_a_big_tiff():
    file = as_file(GREY, "TIFF", big_tiff=True)
    assert file.startswith(b"II+")
    assert loads(file) == EASY


@pytest.mark.parametrize(
    ("kind", "white"),
    [("uint16", 4095), ("uint16", 65535), ("int32", 255), ("int32", 2**31 - 1), ("float32", 1)],
)
def test_deep_grey_comes_out_as_it_looks(kind, white):
    levels = (np.asarray(GREY) / 255 * white).astype(kind)
    (page,) = pages_of(as_file(Image.fromarray(levels), "TIFF"))
    assert abs(page.pixels[..., 0].astype(int) - np.asarray(GREY)).max() <= 1


def test_white_ink_on_a_clear_ground():
    grey = painted(EASY, STYLES["lines only"]).convert("L")
    picture = Image.merge("LA", [grey.point(lambda _: 255), grey.point(lambda v: 255 - v)])
    assert loads(as_file(picture)) == EASY


def test_every_page_of_a_tiff():
    later = painted(TINY, STYLES["black"])
    found = scan(as_file(GREY, "TIFF", save_all=True, append_images=[later]))
    assert [(one.puzzle, one.place) for one in found] == [(EASY, "page 1"), (TINY, "page 2")]


@pytest.mark.thorough
def test_our_illustrations_stay_marked_when_another_program_copies_the_pages():
    pypdf = pytest.importorskip("pypdf")
    copy, file = pypdf.PdfWriter(), io.BytesIO()
    for page in pypdf.PdfReader(io.BytesIO(book([TINY]))).pages[:2]:
        copy.add_page(page)
    copy.append(io.BytesIO(render(EASY, "pdf")))
    copy.write(file)
    assert [one.puzzle for one in scan(file.getvalue())] == [EASY]
