"""What Set offers leads somewhere: suggested sums, and the fixes of several typos."""

import json

import pytest

from kakuro_sat import dumps, load, loads
from kakuro_sat.web.questions import answer
from tests.support import ROOT
from tests.web.browsing import expect, first_of, hold, paste, press, type_in, verdict_is


def three_typos():
    draft = json.loads(dumps(load(ROOT / "examples/large.txt"), "json"))
    for r, c, side, total in (1, 11, "down", 21), (8, 2, "across", 24), (18, 11, "across", 41):
        draft["grid"][r - 1][c - 1][side] = total
    return json.dumps(draft)


@pytest.mark.thorough
def test_the_first_suggestions_end_in_a_unique_puzzle(page):
    for cell in "r2c2", "r2c3", "r3c2":
        type_in(page, cell, "Space")
    clues = {"across": "r2c3 r3c2 r4c1 r5c1 r6c1", "down": "r1c4 r1c5 r1c6 r2c3 r3c2"}
    halves = {"across": {"x": 30, "y": 5}, "down": {"x": 5, "y": 30}}
    for side, cells in clues.items():
        page.reload()
        for cell in cells.split():
            page.click(f"#{cell}", position=halves[side])
            expect(page.locator("#sums")).to_contain_text(f"Sums for {cell} {side}")
            expect(page.locator("#sums")).to_contain_text("A unique puzzle was found")
            page.locator("#sums button").first.click()
    verdict_is(page, "unique")


def test_the_solutions_of_one_answer_go_back_with_the_next_question(page):
    paste(page, "X X X\nX . .\nX . .")
    with page.expect_response("**/api/sums") as first:
        page.click("#r2c1")
    found = first.value.json()["solutions"]
    page.locator("#sums button").first.click()
    page.reload()
    with page.expect_request("**/api/sums") as second:
        page.click("#r3c1")
    assert second.value.post_data_json["solutions"] == found != []


@pytest.mark.parametrize("stale", [[], [1, 2], [7] * 9, [99] * 9, [-1] * 9, [1] * 40])
def test_solutions_of_another_grid_are_passed_over(stale):
    puzzle = json.loads(dumps(loads("X X X\nX . .\nX . ."), "json"))
    question = {"puzzle": puzzle, "run": "r2c1 across", "solutions": [stale]}
    status, _, reply = answer("sums", json.dumps(question).encode())
    assert status == 200
    assert stale not in json.loads(reply)["solutions"]


def test_the_card_of_sums_opens_at_its_heading_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 560})
    paste(page, "X X X\nX . .\nX . .")
    page.locator("#author").scroll_into_view_if_needed()
    page.click("#r2c1")
    expect(page.locator("#sums button").first).to_be_in_viewport()
    expect(page.get_by_text("Sums for r2c1 across")).to_be_in_viewport()


def test_fixes_come_before_the_joint_search_and_outlast_it(page):
    def out_of_time(route):
        if route.request.post_data_json.get("quick"):
            route.continue_()
        else:
            held.append(route)

    held = []
    page.route("**/api/diagnose", out_of_time)
    paste(page, three_typos())
    fixes = page.locator("#advice [aria-label^=Apply]")
    expect(fixes.first).to_be_visible()
    shown = fixes.count()
    first_of(page, held).fulfill(json={"verdict": "unknown", "reason": "no time"})
    expect(page.locator("#advice")).to_contain_text("Time ran out")
    assert fixes.count() == shown
    longer = hold(page, "**/api/diagnose-longer")
    press(page, "Look for longer")
    first_of(page, longer)
    press(page, "Stop")
    expect(page.get_by_text("Look for longer")).to_be_visible()
    assert fixes.count() == shown


def test_two_sums_exchanged_in_a_cell_are_one_fix(page):
    paste(page, (ROOT / "examples/hard.txt").read_text("utf-8").replace("21\\10", "10\\21"))
    verdict_is(page, "none")
    expect(page.locator("#advice")).not_to_contain_text("Trouble")
    page.locator("#advice [aria-label^=Apply]").first.click()
    verdict_is(page, "unique")
