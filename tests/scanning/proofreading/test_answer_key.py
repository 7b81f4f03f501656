"""A book's answers are checked, and `verify` exits with 0 only for a book that is fit to print."""

import io
import json

import pytest

from kakuro_sat import Black, Cell, Puzzle, book, render, solve
from kakuro_sat.core.remarks import Doubt
from kakuro_sat.scanning.findings import Answer, ScannedPuzzle
from kakuro_sat.scanning.proofreading.accounting import puzzles_among
from kakuro_sat.scanning.scan import scanned_puzzles_in
from tests.scanning.painting import (
    FONTS,
    STYLES,
    Image,
    ImageDraw,
    ImageFont,
    as_file,
    painted,
    puzzle_for,
    some_entries,
)
from tests.support import clues_of, edited, example, run

pypdf = pytest.importorskip("pypdf")

from reportlab.pdfgen.canvas import Canvas  # noqa: E402

PUZZLES = [example("easy"), puzzle_for(1, 6), example("tiny")]
EASY, OTHER, _ = PUZZLES
ANSWER = solve(EASY).solution


@pytest.fixture(scope="module")
def sound():
    return book(PUZZLES, order="given", per_page=4)


def with_key_changed(data, change):
    """`change` is given the key's page, and the operands of each text on it."""
    file, changed = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    page = next(page for page in file.pages if page.extract_text().startswith("Answers"))
    content = page.get_contents()
    texts = [operands for operands, operator in content.operations if operator == b"Tj"]
    over = change(page, texts)
    content.operations = content.operations
    page.replace_contents(content)
    if over:
        page.merge_page(pypdf.PdfReader(io.BytesIO(over)).pages[0])
    file.write(changed)
    return changed.getvalue(), page.page_number + 1


def first_digit(texts):
    return next(text for text in texts if text[0].original_bytes.isdigit())


def misprint(_, texts):
    text = first_digit(texts)
    text[0] = pypdf.generic.ByteStringObject(b"%d" % (int(text[0].original_bytes) % 9 + 1))


def exchange(_, texts):
    first, second, _ = (text for text in texts if text[0].original_bytes.startswith(b"Puzzle"))
    first[0], second[0] = second[0], first[0]


def cover(page, _):
    """A picture of another digit over the first, which stays in the text."""
    pdfium = pytest.importorskip("pypdfium2")
    alone, data = pypdf.PdfWriter(), io.BytesIO()
    alone.add_page(page)
    alone.write(data)
    shown = pdfium.PdfDocument(data.getvalue())[0]
    text = shown.get_textpage()
    letters = text.get_text_range()
    first = letters.index("\n", letters.index(")")) + 1
    boxes = [text.get_charbox(at, loose=True) for at in (first, first + 2)]
    (left, bottom, right, top), (x0, y0, x1, y1) = boxes
    width, height = shown.get_size()
    patch = shown.render(scale=8, crop=(x0, y0, width - x1, height - y1)).to_pil()
    canvas = Canvas(None, (width, height))
    canvas.drawInlineImage(patch, left, bottom, right - left, top - bottom)
    return canvas.getpdfdata()


def statuses(found):
    return [[answer.status for answer in one.answers] for one in found]


def test_a_sound_book_is_fit_to_print(sound, saved):
    done = run("verify", "--strict", saved(sound, "book.pdf"))
    assert done.returncode == 0
    assert done.stderr.endswith("0 error; 3 answers checked: 3 right, 0 wrong, 0 doubted\n")


def test_a_misprinted_answer_is_named_with_its_page(sound, saved):
    data, page = with_key_changed(sound, misprint)
    done = run("verify", saved(data, "book.pdf"), "examples/tiny.txt", "--json", "--jobs", 2)
    first, *others = map(json.loads, done.stdout.splitlines())
    (answer,) = first["answers"]
    assert (done.returncode, first["verdict"], len(others)) == (1, "unique", 3)
    assert (answer["status"], answer["place"]) == ("wrong", f"page {page} (grid 1)")
    right = ANSWER[1][4]
    assert answer["text"].endswith(f"r2c5 has {right % 9 + 1} for {right}")


def test_answers_with_their_captions_exchanged(sound, saved):
    data, page = with_key_changed(sound, exchange)
    done = run("verify", saved(data, "book.pdf"))
    assert done.returncode == 1
    assert f"the answer on page {page} (grid 2) is wrong" in done.stdout.splitlines()[0]
    assert "1 right, 2 wrong" in done.stderr


def test_an_answer_is_read_as_it_shows(sound):
    data, _ = with_key_changed(sound, cover)
    assert statuses(scanned_puzzles_in(data)) == [["wrong"], ["right"], ["right"]]


@pytest.mark.parametrize(("with_sums", "degrees"), [(True, 0), (False, 0), (False, 90)])
@pytest.mark.thorough(quick=1)
def test_a_scanned_key_is_matched_by_its_grids(with_sums, degrees):
    wrong = [list(row) for row in ANSWER]
    wrong[3][3] = wrong[3][3] % 9 + 1
    pages = [painted(puzzle, STYLES["grey"]) for puzzle in (EASY, OTHER)]
    for puzzle, rows in (OTHER, solve(OTHER).solution), (EASY, wrong):
        bare = Puzzle([[Black() if digit is None else 0 for digit in row] for row in rows])
        page = painted(puzzle if with_sums else bare, STYLES["grey"], entries=rows)
        pages.append(page.rotate(degrees, expand=True))
    found = scanned_puzzles_in(as_file(pages[0], "TIFF", save_all=True, append_images=pages[1:]))
    assert statuses(found) == [["wrong"], ["doubted"]]  # each page has a title with a number
    assert found[0].answers[0].text.startswith("the answer on page 4 is wrong: r4c4 has")


def unsolved(puzzle, page, **more):
    return ScannedPuzzle(puzzle, some_entries(puzzle, 0, 0), (), page, **more)


def test_an_unclear_digit_and_a_missing_answer_are_unchecked():
    rows = [list(row) for row in ANSWER]
    rows[3][3] = rows[3][3] % 9 + 1
    answer = Answer(rows, (Doubt(Cell(4, 4), "its digit is unclear"),), page=3)
    found = puzzles_among([unsolved(EASY, 1), unsolved(OTHER, 2), answer])
    assert statuses(found) == [["doubted"], []]
    assert "the answer on page 3 is unclear in r4c4" in found[0].remarks[0].text
    assert "no answer" in found[1].remarks[0].text
    assert all(one.fails_proofreading for one in found)


def test_a_sum_that_is_misprinted_in_the_answer_alone():
    cell, kind, total = next(iter(clues_of(EASY)))
    answer = Answer(ANSWER, (), edited(EASY, [(cell, kind, total + 1)]), page=2)
    assert statuses(puzzles_among([unsolved(EASY, 1), answer])) == [["wrong"]]


def test_an_answer_whose_number_is_misprinted():
    puzzles = [unsolved(EASY, 1, caption=1), unsolved(OTHER, 1, caption=2)]
    answers = [Answer(ANSWER, (), caption=7), Answer(solve(OTHER).solution, (), caption=2)]
    assert statuses(puzzles_among(puzzles + answers)) == [["wrong"], ["right"]]


@pytest.mark.thorough
def test_blank_clues_that_the_rules_allow_are_no_doubts():
    top = [(cell, kind, 0) for cell, kind, _ in clues_of(EASY) if cell[0] == 1]
    blanked = edited(EASY, top[:1])
    (found,) = scanned_puzzles_in(book([blanked], style="dark"))
    assert (found.puzzle, found.doubts, statuses([found])) == (blanked, [], [["right"]])
    (found,) = scanned_puzzles_in(render(edited(EASY, top), "png", style="dark"))
    assert len(found.doubts) == len(top)


def test_each_part_of_a_book_may_count_from_one():
    puzzles = [unsolved(puzzle, 1, caption=1) for puzzle in PUZZLES]
    answers = [Answer(solve(puzzle).solution, (), page=2, caption=1) for puzzle in PUZZLES[::-1]]
    assert statuses(puzzles_among(puzzles + answers)) == [["right"]] * 3


def test_a_grid_that_is_passed_over_fails_verify_and_a_pdf_always_has_a_tally(saved):
    grey = STYLES["grey"]
    lost = painted(EASY, grey._replace(ink=grey.clue))
    file = saved(as_file(painted(EASY, grey), "PDF", save_all=True, append_images=[lost]), "a.pdf")
    done = run("verify", file)
    assert done.returncode == 1
    assert "a.pdf: page 2 has a grid that was not read" in done.stderr
    assert "1 puzzle: 1 unique" in done.stderr


def test_a_verdict_on_a_doubted_reading_says_so(saved):
    (r, c), _, _ = next(clue for clue in clues_of(EASY) if clue[1] == "across")
    picture = painted(EASY, STYLES["grey"]._replace(diagonal="all"))
    picture.paste(Image.new("RGB", (22, 19), "#c8c8c8"), (c * 48 + 24, (r + 1) * 48 + 3))
    file = saved(as_file(picture), "a.png")
    done = run("verify", file)
    assert (done.returncode, "doubted reading" in done.stdout) == (5, False)
    assert f"r{r}c{c}: no across sum" in done.stdout
    assert "scan -o FILE" in done.stdout
    done = run("solve", file)
    assert (done.returncode, len(done.stdout.splitlines())) == (5, EASY.rows)
    assert run("hint", file).returncode == 0
    done = run("scan", file)
    assert done.returncode == 0
    assert done.stderr.endswith("unique, on a doubted reading, with one doubt\n")


def with_key_replaced(data, replacement):
    """`replacement` is given the key as a picture, and returns the PDF to put in its place."""
    pdfium = pytest.importorskip("pypdfium2")
    file, changed = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    at = next(page for page in file.pages if page.extract_text().startswith("Answers")).page_number
    del file.pages[at]
    if other := replacement(pdfium.PdfDocument(data)[at].render(scale=2.5).to_pil()):
        file.merge(at, io.BytesIO(other))
    file.write(changed)
    return changed.getvalue()


def test_a_key_that_is_promised_and_missing(sound, saved):
    done = run("verify", saved(with_key_replaced(sound, lambda _: None), "book.pdf"))
    assert (done.returncode, done.stderr.count("no answer to it was found")) == (1, 3)


def test_a_key_whose_captions_are_only_a_picture_is_not_counted_as_right(sound, saved):
    data = with_key_replaced(
        with_key_changed(sound, exchange)[0], lambda key: as_file(key, "PDF", quality=95)
    )
    done = run("verify", saved(data, "book.pdf"))
    assert (done.returncode, done.stderr.count("its number could not be read")) == (1, 3)
    assert "0 right, 0 wrong, 3 doubted" in done.stderr


@pytest.mark.parametrize(
    ("lines", "fails"),
    [
        (["Solutions"], True),
        (["The answers start on page 40"], True),
        (["  ".join(str(digit or " ") for digit in row).strip() for row in ANSWER], True),
        (["Each puzzle has one solution.", "Page 2"], False),
    ],
    ids=["a heading", "a pointer", "digits with no lines", "no key"],
)
def test_another_publishers_key_that_was_not_read(lines, fails):
    canvas, file, data = Canvas(None), pypdf.PdfWriter(), io.BytesIO()
    for at, line in enumerate(lines):
        canvas.drawString(100, 700 - 20 * at, line)
    for part in render(EASY, "pdf"), canvas.getpdfdata():
        file.append(io.BytesIO(part))
    file.write(data)
    (found,) = scanned_puzzles_in(data.getvalue())
    assert found.fails_proofreading == fails


@pytest.mark.parametrize(
    ("of_puzzles", "of_answers", "expected"),
    [
        ((None, None), (None, None), ["right", "right"]),
        ((None, None), (1, 2), ["right", "right"]),
        ((None, None), (2, 1), ["doubted", "doubted"]),
        ((1, 2), (1, None), ["right", "doubted"]),
        ((1, 2), (5, 6), ["doubted", "doubted"]),
    ],
)
def test_numbers_that_cannot_be_compared(of_puzzles, of_answers, expected):
    seen = []
    for puzzle, own, printed in zip((EASY, OTHER), of_puzzles, of_answers, strict=True):
        seen += [
            unsolved(puzzle, 1, caption=own),
            Answer(solve(puzzle).solution, (), caption=printed),
        ]
    assert statuses(puzzles_among(seen)) == [[status] for status in expected]


def test_a_small_number_in_an_answer_is_not_passed_over():
    bare = Puzzle([[Black() if digit is None else 0 for digit in row] for row in ANSWER])
    key = painted(bare, STYLES["grey"], entries=ANSWER, cell=60)
    font = ImageFont.truetype(FONTS[0], 14)
    ImageDraw.Draw(key).text((4.15 * 60, 5.25 * 60), "7", "black", font, "mm")
    file = as_file(painted(EASY, STYLES["grey"]), "TIFF", save_all=True, append_images=[key])
    (found,) = scanned_puzzles_in(file)
    assert "is unclear in r4c4" in found.answers[0].text


def test_a_small_answer_does_not_run_into_its_neighbour_over_a_black_edge():
    puzzles = [example("tiny"), EASY, EASY, EASY, puzzle_for(0)]
    data = book(puzzles, style="press", page="6x9", language="fr", order="given", lessons=False)
    assert statuses(scanned_puzzles_in(data)) == [["right"]] * 5
