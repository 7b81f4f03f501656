"""No remedy of the workbench changes a highlighted sum or digit."""

import json

from kakuro_sat import dumps, load, loads, verify
from tests.support import CASES, TINY
from tests.web.browsing import choose, download, expect, paste, press, type_in, verdict_is


def with_fill(text, fill, *highlights):
    puzzle = json.loads(dumps(loads(text), "json"))
    rows = [[None] * 3, [None, *fill[:2]], [None, *fill[2:]]]
    more = {"version": 2, "fill": rows, "highlights": highlights, "sources": {"kept": []}}
    return json.dumps(puzzle | more)


def offered(page):
    return page.locator("#fill-faults button").all_inner_texts()


def test_repair_and_then_the_solutions_digits_keep_the_theme(page, tmp_path):
    paste(page, (CASES / "theme-repair.txt").read_text())
    choose(page, "Highlight")
    page.click("#r4c2")
    press(page, "Repair by sums")
    verdict_is(page, "unique")
    press(page, "Take the solution's digits")
    expect(page.locator("#fill-faults")).to_be_empty()
    saved = load(download(page, "json", tmp_path))
    assert saved.grid[3][1].across == 28
    assert saved.fill[4][4:8] == verify(saved).solution[4][4:8] == (9, 5, 8, 2)


def test_a_highlighted_digit_that_the_solution_lacks_is_put_back(page, tmp_path):
    paste(page, with_fill(TINY, [7, 9, 1, 2], "r2c2", "r2c1 across"))
    expect(page.locator("#fill-faults")).to_contain_text("lacks the highlighted theme in r2c2")
    assert offered(page) == ["Repair by sums", "Repair by givens"]
    choose(page, "Highlight")
    page.click("#r2c1")
    press(page, "Repair by sums")
    expect(page.locator("#repaired")).to_be_visible()
    verdict_is(page, "unique")
    assert verify(load(download(page, "json", tmp_path))).solution[1][1] == 7


def test_a_repair_that_cannot_keep_the_theme_changes_nothing(page):
    paste(page, "# highlight: r2c2 r2c3 r3c2 r3c3\nX X X\nX 1 2\nX 2 1\n")
    press(page, "Repair by sums")
    expect(page.locator("#advice")).to_contain_text("highlighted theme")
    expect(page.locator("#undo")).to_be_disabled()


def test_the_fixes_follow_the_highlights_as_they_are_made(page):
    paste(page, TINY.replace("17", "16"))
    expect(page.locator("#advice")).to_contain_text("r2c1 across 16 →")
    type_in(page, "r2c1", "h")
    expect(page.locator("#advice")).to_contain_text("highlighted theme: r2c1 across 16")
    expect(page.locator("#advice li").first).to_be_visible()
    expect(page.locator("#advice")).not_to_contain_text("r2c1 across 16 →")
