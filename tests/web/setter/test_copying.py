"""Typing a puzzle in from paper, and drawing its blocks."""

import re

import pytest

from kakuro_sat import load
from tests.support import ROOT, TINY
from tests.web.browsing import (
    cell_says,
    download,
    empty_grid,
    expect,
    first_of,
    hold,
    keys,
    paste,
    press,
    type_in,
    verdict_is,
)

HARD_BLOCKS = "ddddd_d_d_d_sssaa_waa_aaa_a_s_d_"
HARD_SUMS = "15 3 33 39 12 16 36 3 25 12 45 14 21 10 29 11 25 27 6 45 11 4 29 14 3 16 14 4 45 15"


@pytest.mark.parametrize("between", ["", "n"])
def test_a_puzzle_is_copied_with_or_without_a_key_between_its_sums(page, tmp_path, between):
    empty_grid(page, 9)
    pressed = [*HARD_BLOCKS.replace("_", " "), "Home", *HARD_SUMS.replace(" ", between)]
    keys(page, *pressed)
    verdict_is(page, "unique")
    assert load(download(page, "grid", tmp_path)).grid == load(ROOT / "examples/hard.txt").grid
    assert between or len(pressed) < 100


def test_the_previous_clue_is_the_one_just_typed_and_an_arrow_stops_the_cursor(page):
    paste(page, TINY)
    keys(page, "Home", "1", "2", "p", "8")
    cell_says(page, "r1c2", "down 8")
    keys(page, "ArrowLeft", "1", "3", "9")
    cell_says(page, "r1c2", "down 9")
    verdict_is(page, "unique")


def test_a_digit_that_is_left_alone_is_a_whole_sum(page):
    page.clock.install()
    type_in(page, "r2c1", "4")
    page.clock.fast_forward(4000)
    keys(page, "3")
    expect(page.locator("#r2c1")).to_have_attribute("aria-label", re.compile(r"across 3\b"))


def test_mirror_is_remembered_and_in_sight_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 560})
    expect(page.locator("#mirrored")).to_be_in_viewport(ratio=1)
    page.uncheck("#mirrored")
    page.reload()
    expect(page.locator("#r2c2")).to_be_visible()
    expect(page.locator("#mirrored")).not_to_be_checked()


@pytest.mark.parametrize("typed_in", ["r6c6", "r6c1"])
def test_mirror_says_when_it_hides_what_was_typed(page, typed_in):
    type_in(page, typed_in, "7")
    type_in(page, "r2c2" if typed_in == "r6c6" else "r2c6", "Space")
    expect(page.locator("#notice")).to_contain_text("hides 1 number that you typed")
    keys(page, "Control+z")
    expect(page.locator("#notice")).to_be_empty()
    type_in(page, "r4c3", "Space")
    cell_says(page, "r4c5", "block")
    expect(page.locator("#notice")).to_be_empty()


def test_a_large_empty_grid_is_unfinished_and_points_to_complete(page):
    empty_grid(page, 13)
    expect(page.locator("#verdict")).to_have_text("Unfinished")
    expect(page.locator("#reason")).to_contain_text("press Complete")


def test_a_new_puzzle_has_nothing_of_the_last_one(page):
    held = hold(page, "**/api/complete")
    page.click("#r4c5")
    press(page, "Complete")
    first_of(page, held)
    empty_grid(page, 6)
    expect(page.locator("#board")).to_have_attribute("aria-activedescendant", "r2c2")
    expect(page.locator("#running")).to_be_empty()
    expect(page.locator("main")).not_to_contain_text("Stopped")
