"""Answers that come late, bugs, and messages that go with their cause."""

from tests.web.browsing import (
    cell_says,
    choose,
    expect,
    first_of,
    hold,
    keys,
    paste,
    press,
    type_in,
    verdict_is,
)

SMALL = "X 4\\ 3\\\n\\3 . .\n\\4 . .\n"
OTHER = "X 16\\ 17\\\n\\16 . .\n\\17 . .\n"
LAYOUT = "X X X\nX . .\nX . .\n"


def test_an_answer_goes_only_to_the_puzzle_that_asked_and_a_question_can_be_stopped(page):
    held = hold(page, "**/api/complete")
    paste(page, LAYOUT)
    press(page, "Complete")
    first_of(page, held)
    page.locator("#running p", has_text="Completing").get_by_role("button").click()
    expect(page.locator("#completion output")).to_have_text("Stopped.")

    press(page, "Complete")
    late = first_of(page, held)
    choose(page, "Play")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("complete")):
        paste(page, OTHER)
    late.fulfill(json={"solution": [[None] * 3, [None, 1, 2], [None, 3, 1]]})
    choose(page, "Set")
    verdict_is(page, "unique")
    cell_says(page, "r2c2", "empty")

    held = hold(page, "**/api/diagnose")
    type_in(page, "r2c2", "1")
    for _ in "quick", "joint":
        diagnosis = first_of(page, held)
        diagnosis.fulfill(json=diagnosis.fetch().json() | {"complete": False})
    expect(page.locator("#advice")).to_contain_text("Time ran out")

    press(page, "Save")
    page.locator("[name=format]").select_option("puzzlink")
    expect(page.locator("#save-dialog output")).to_contain_text("given")
    page.locator("[name=format]").select_option("json")
    expect(page.locator("#save-dialog output")).to_be_empty()


def test_a_bug_is_told_as_ours_even_where_a_refusal_is_passed_over(page):
    bug = {"error": "This is a bug in kakuro-sat", "bug": True}
    page.route("**/api/review", lambda route: route.fulfill(status=500, json=bug))
    paste(page, SMALL)
    expect(page.locator("#advice")).to_contain_text(bug["error"])
    choose(page, "Play")
    expect(page.locator("#notice")).to_contain_text(bug["error"])
    press(page, "Puzzles")
    expect(page.locator("#library-dialog output")).to_have_text(bug["error"])
    keys(page, "Escape")

    # An answer that the page's own script trips over.
    page.route("**/api/review", lambda route: route.fulfill(json={}))
    choose(page, "Set")
    expect(page.locator("#advice")).to_contain_text("This is a bug in kakuro-sat, and no fault")


def test_messages_cover_nothing_and_go_when_the_server_is_back(page):
    page.set_viewport_size({"width": 360, "height": 560})
    paste(page, SMALL)
    page.fill("#cols", "1")
    keys(page, "Enter")
    expect(page.locator("#notice")).to_contain_text("leaves out")
    verdict_is(page, "none")
    expect(page.locator("#cols")).to_be_in_viewport(ratio=0.9)
    cards, notice = (page.locator(name).bounding_box() for name in ("aside", "#notice"))
    assert cards["y"] + cards["height"] <= notice["y"]

    page.set_viewport_size({"width": 1280, "height": 720})
    press(page, "New")
    page.get_by_role("button", name="Empty grid").dblclick()
    expect(page.locator("#board")).to_be_focused()
    expect(page.locator("#board")).to_have_attribute("aria-activedescendant", "r2c2")

    page.context.set_offline(True)
    page.click("#r2c1")
    press(page, "Complete")
    type_in(page, "r2c1")
    for card in ("#sums", "#completion", "#notice"):
        expect(page.locator(card)).to_contain_text("not answering")
    page.context.set_offline(False)
    expect(page.get_by_text("not answering")).to_have_count(0)
    paste(page, OTHER)
    choose(page, "Play")
    page.context.set_offline(True)
    keys(page, "h")
    expect(page.locator("#hint")).to_contain_text("not answering")
    page.context.set_offline(False)
    expect(page.get_by_text("not answering")).to_have_count(0)
