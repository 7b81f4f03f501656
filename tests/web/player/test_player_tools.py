"""The trial, the digit sets, the check, the keys and the phone's layout, in both players."""

import pytest

from kakuro_sat import dumps
from tests.support import TINY, TWOFOLD, UNBALANCED, example
from tests.web.browsing import cell_says, choose, expect, keys, play, press, type_in

# Its one solution is 8 9 over 1 2.
WITH_A_GIVEN = "X 9\\ 11\\\n\\17 8 .\n\\3 . ."
# Its four solutions start with 1, 2, 3 and 4.
FOURFOLD = "X 5\\ 5\\\n\\5 . .\n\\5 . ."


@pytest.mark.thorough(quick=1)
def test_a_trial_is_kept_or_taken_back_across_undo_and_a_reload(playing):
    page = playing(TINY)
    keys(page, "8", "t", "d", "9", "s", "p", "3", "p")
    page.reload()
    cell_says(page, "r2c2", "8")
    cell_says(page, "r2c3", "9, on trial")
    cell_says(page, "r3c3", "empty, could be 3, on trial")
    assert page.locator("#board [role=gridcell]:has(.stripes)").count() == 2
    type_in(page, "r2c2", "Delete")
    press(page, "Take it all back")
    for cell, words in ("r2c2", "8"), ("r2c3", "empty"), ("r3c3", "empty"):
        cell_says(page, cell, words)
    expect(page.locator("#trial")).to_be_hidden()

    keys(page, "Control+z", "Control+z")
    cell_says(page, "r2c3", "9, on trial")
    keys(page, "k")
    cell_says(page, "r2c3", "9")
    keys(page, "b")  # with no trial, there is nothing to take back
    cell_says(page, "r2c3", "9")
    keys(page, "Control+z", "b")
    cell_says(page, "r2c3", "empty")


@pytest.mark.parametrize("playing", ["alone"], indirect=True)
def test_a_struck_digit_set_stays_struck_and_is_left_out_of_all_marks(playing):
    page = playing("X 10\\ 10\\ 10\\\n\\9 . . .\n\\21 . . .")
    struck = page.locator("#runs [aria-pressed=true]")
    keys(page, "x", "ArrowRight", "Space")
    expect(struck).to_have_text(["1 + 3 + 5"])
    expect(struck).to_be_focused()
    keys(page, "Escape", "1", "d")
    page.reload()
    expect(struck).to_have_text(["3 + 5"])
    keys(page, "m")
    cell_says(page, "r2c3", "empty, could be 2 6")
    struck.click()
    expect(struck).to_have_count(0)


@pytest.mark.thorough(quick=1)
def test_the_check_says_yes_or_no_and_goes_with_the_position(playing):
    page = playing(dumps(example("easy")))
    check = page.locator("#check")
    keys(page, "c")
    expect(check).to_contain_text("no digit yet")
    # Each of a cell's marks breaks no rule, and just one of them is right.
    keys(page, "m")
    cell = page.locator("[role=gridcell]:has(.candidate ~ .candidate)").first
    marks = cell.locator(".candidate").all_text_contents()
    cell.click()
    answers = []
    for digit in marks:
        keys(page, digit)
        expect(check).to_be_hidden()
        keys(page, "c")
        expect(check).to_contain_text("your digits are right")
        answers.append(check.inner_text())
        expect(page.locator("#board .wrong")).to_have_count(0)
    assert answers.count("Yes, your digits are right so far.") == 1
    assert answers.count("No, not all of your digits are right.") == len(marks) - 1


@pytest.mark.thorough(quick=1)
def test_the_check_is_honest_about_a_puzzle_that_is_not_unique(playing):
    page = playing(FOURFOLD)
    for digit in "1234":
        keys(page, digit, "c")
        expect(page.locator("#check")).to_contain_text("more than one")
    page = playing(UNBALANCED)
    keys(page, "1", "c")
    expect(page.locator("#check")).to_contain_text("has no solution")


def test_stray_keys_lose_nothing_and_the_next_puzzle_is_one_key_away(page):
    play(page, TINY)
    pencil = page.get_by_role("button", name="Pencil")
    keys(page, "8", "Space", "p", "3")
    cell_says(page, "r2c2", "8")
    play(page, "# digits: 4\n" + TWOFOLD)
    expect(pencil).to_have_attribute("aria-pressed", "false")
    keys(page, "?")
    expect(page.locator("#rules")).to_be_visible()
    expect(page.locator("#how")).to_contain_text("from 1 to 4")
    type_in(page, "r2c2", "1", "d", "2", "s", "1", "a", "2", "Space", "Tab")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()
    keys(page, "n")
    expect(page.locator("#win")).to_be_hidden()


def test_givens_are_not_a_game_that_is_begun(page):
    play(page, WITH_A_GIVEN)
    cell_says(page, "r2c2", "given 8")
    choose(page, "Set")
    expect(page.locator("#cover")).to_be_hidden()
    choose(page, "Play")
    type_in(page, "r2c3", "9")
    choose(page, "Set")
    expect(page.locator("#cover")).to_be_visible()


@pytest.mark.thorough(quick=1)
def test_a_ten_by_ten_fits_a_phone_with_its_hint_its_errors_and_its_digit_sets(playing):
    page = playing("# title: The Sunday puzzle 12\n" + dumps(example("hard")))
    keys(page, "m", "h", "h", "h")
    type_in(page, "r2c2", "9")
    expect(page.locator("#hint")).to_be_visible()
    for width, height in (360, 560), (740, 300), (640, 360):
        page.set_viewport_size({"width": width, "height": height})
        for part in "#r1c1", "#r10c10", "#pad", "#hint", "#faults", "#runs":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        mark_pixels = page.locator("#board .candidate").first.evaluate(
            "(mark) => parseFloat(getComputedStyle(mark).fontSize) * mark.getScreenCTM().a"
        )
        assert mark_pixels >= 10

    page.set_viewport_size({"width": 360, "height": 560})
    assert page.locator("#heading").evaluate("(title) => title.scrollWidth <= title.clientWidth")
    page.evaluate("document.documentElement.style.fontSize = '32px'")
    controls = [one.bounding_box() for one in page.locator("header :is(label, button)").all()]
    for index, box in enumerate(controls):
        assert box["x"] + box["width"] <= 360
        for later in controls[index + 1 :]:
            is_beside = later["x"] >= box["x"] + box["width"] - 0.5
            assert is_beside or later["y"] >= box["y"] + box["height"]


def test_a_win_is_undone_by_undo_and_by_no_stray_key(playing):
    page = playing(TINY)
    keys(page, "8", "d", "9", "s", "2", "a", "1", "5", "Delete", "0")
    cell_says(page, "r3c2", "1")
    expect(page.locator("#win")).to_be_visible()
    press(page, "Undo")
    press(page, "Digit 5")
    cell_says(page, "r3c2", "5, wrong")


def test_an_overfull_run_has_no_remainder_and_a_digit_too_large_is_explained(playing):
    page = playing("# digits: 4\n" + TWOFOLD)
    keys(page, "5")
    expect(page.locator("#notice")).to_contain_text("only the digits 1 to 4")
    keys(page, "4")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#runs h3").first).to_have_text("Across: 3 in 2 cells")
    # The board is one target, so the browser's own highlight of a tap would cover all of it.
    expect(page.locator("#r2c2")).to_have_css("-webkit-tap-highlight-color", "rgba(0, 0, 0, 0)")
