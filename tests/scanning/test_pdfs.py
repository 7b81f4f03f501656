import io

import pytest

from kakuro_sat import InputError, book, generate, loads, render, scan, solve
from tests.scanning.painting import STYLES, as_file, painted
from tests.support import example, run

pypdf = pytest.importorskip("pypdf")


def rewritten(file):
    whole = io.BytesIO()
    file.write(whole)
    return whole.getvalue()


def test_our_book_comes_back_whole_and_its_misprint_is_found(saved):
    puzzles = [generate((4, 5), seed=seed) for seed in range(8)]
    file = pypdf.PdfWriter(io.BytesIO(book(puzzles, per_page=4, order="given")))
    page = next(page for page in file.pages if "Puzzle 5" in page.extract_text())
    content = page.get_contents()
    sums = [
        args for args, op in content.operations if op == b"Tj" and len(args[0].original_bytes) == 2
    ]
    misprinted = next(args for args in sums if args[0].original_bytes.isdigit())
    misprinted[0] = pypdf.generic.ByteStringObject(b"%d" % (int(misprinted[0].original_bytes) + 1))
    content.operations = content.operations
    page.replace_contents(content)
    done = run("verify", saved(rewritten(file), "book.pdf"))
    assert done.returncode == 4
    assert "8 puzzles: 7 unique, 0 multiple, 1 none" in done.stderr
    assert "warning" not in done.stderr
    assert f"page {page.page_number + 1} (grid 1): none" in done.stdout.splitlines()[4]


@pytest.mark.parametrize("style", ["dark", "light"])
@pytest.mark.thorough(quick=1)
def test_a_book_gives_its_puzzles_and_nothing_else(style):
    puzzles = [example(name) for name in ("tiny", "kapenta", "medium")]
    found = scan(book(puzzles, order="given", style=style, page="A5", title=""))
    assert [(one.puzzle, one.puzzle.warnings) for one in found] == [(p, ()) for p in puzzles]


def test_an_answer_beside_its_puzzle_is_no_puzzle():
    puzzle = example("easy")
    answer = painted(puzzle, STYLES["grey"], entries=solve(puzzle).solution)
    file = pypdf.PdfWriter()
    for page in as_file(answer, "PDF"), render(puzzle, "pdf"):
        file.append(io.BytesIO(page))
    assert [(one.puzzle, one.place) for one in scan(rewritten(file))] == [(puzzle, "page 2")]
    assert loads(as_file(answer, "PDF")) == puzzle


def test_too_many_pages_and_a_password():
    file = pypdf.PdfWriter()
    for _ in range(1001):
        file.add_blank_page(100, 100)
    with pytest.raises(InputError, match="1,001 pages, and the limit is 1,000"):
        scan(rewritten(file))
    file.encrypt("secret")
    with pytest.raises(InputError, match="password"):
        scan(rewritten(file))


def test_a_picture_says_its_digit_range():
    kapenta = example("kapenta")
    assert b"Digits 1 to 4." in render(kapenta)
    assert b"Digits" not in render(example("easy"))
    assert loads(render(kapenta, "pdf")) == kapenta


def test_a_digit_range_is_not_taken_from_the_grid_alongside():
    puzzles = [example("kapenta"), example("beginner"), example("tiny")]
    data = book(puzzles, order="given", page="8x6", per_page=3)
    assert [one.puzzle.digits for one in scan(data)] == [4, 9, 9]


@pytest.mark.thorough
def test_a_digit_range_belongs_to_one_grid_of_a_page():
    puzzles = [example(name) for name in ("easy", "kapenta", "beginner", "tiny")]
    assert [one.puzzle for one in scan(book(puzzles, order="given", per_page=4))] == puzzles


@pytest.mark.parametrize("format", ["pdf", "png"])
def test_our_circled_digits_are_givens(format):
    wrong = loads("X 4\\ 6\\\n\\3 2 .\n\\7 . .")
    (found,) = scan(render(wrong, format))
    assert (found.puzzle, found.verdict) == (wrong, "none")
    assert found.entries[1] == (None, 0, 0)
