"""Links, the first visit and the proof on show. test_site.py has them with no server."""

import re
from urllib.parse import quote, unquote

import pytest

from kakuro_sat import dumps, load, loads, solve
from tests.support import ROOT, TINY, TWOFOLD, example
from tests.web.browsing import (
    cell_says,
    choose,
    expect,
    first_of,
    hold,
    keys,
    paste,
    press,
    shelf,
    type_in,
    verdict_is,
)
from tests.web.dialogs.test_opening import HAND_OVER

STORED = ROOT / "tests" / "stored"
TITLE = "<img src=x onerror='window.ran = 1'> 100% (Dvořák) & #1+2"


def shared_link(page, kind="play"):
    press(page, "Share")
    expect(page.get_by_label("To play")).to_be_checked()
    page.get_by_label(f"To {kind}.").check()
    expect(page.locator("#link")).to_have_value(re.compile(f"#{kind}="))
    link = page.input_value("#link")
    press(page, "Close")
    return link


def link_to(text, kind):
    return f"#{kind}={quote(text, safe='')}"


def follow(page, link):
    page.evaluate("(hash) => { location.hash = hash; }", link[link.index("#") :])
    page.wait_for_function("() => !location.hash")


def mode_is(page, mode):
    expect(page.locator("body")).to_have_attribute("data-mode", mode)


def test_a_link_to_play_gives_nothing_away_and_resumes_the_game(page, window):
    text = f"# title: {TITLE}\n# highlight: r2c2 r2c1 across\n{TINY}"
    paste(page, text)
    choose(page, "Fill")
    type_in(page, "r2c3", "9")
    link = shared_link(page)
    address, _, fragment = link.partition("#play=")
    assert (address, unquote(fragment)) == (page.url, dumps(loads(text)))

    page.evaluate("localStorage.clear()")
    page.close()
    page = window.new_page()
    page.goto(link)
    mode_is(page, "play")
    expect(page).to_have_url(address)
    choose(page, "Set")
    page.reload()
    expect(page.locator("#cover")).to_be_visible()
    type_in(page, "r2c2", "4")
    expect(page.locator("#verdict-card")).to_be_hidden()
    expect(page.locator("#brief")).to_be_empty()
    choose(page, "Play")
    type_in(page, "r3c2", "2")
    paste(page, TWOFOLD)
    choose(page, "Set")

    page = window.new_page()
    page.goto(link)
    mode_is(page, "play")
    cell_says(page, "r3c2", "2")
    assert shared_link(page, "edit") == link.replace("#play=", "#edit=")
    assert shelf(page) == ["Untitled puzzle", TITLE]
    assert page.evaluate("window.ran") is None


def test_a_link_to_edit_has_the_fill_and_ones_own_links_add_no_copy(page):
    paste(page, TINY)
    choose(page, "Fill")
    type_in(page, "r2c3", "9")
    type_in(page, "r3c3", "h")
    type_in(page, "r2c2", "h")
    page.fill("#title", "Mine ")
    to_play, to_edit = shared_link(page), shared_link(page, "edit")
    for link in to_play.replace("#play=", "#puzzle="), to_play, to_edit:
        follow(page, link)
        assert len(shelf(page)) == 1
    verdict_is(page, "unique")

    page.evaluate("localStorage.clear()")
    page.reload()
    follow(page, to_play)
    follow(page, to_edit)
    mode_is(page, "set")
    cell_says(page, "r2c3", "9")


def test_a_link_replaces_nothing_and_a_bad_one_says_why(page):
    follow(page, link_to(TINY, "edit"))
    verdict_is(page, "unique")
    type_in(page, "r2c1", "1", "8")
    verdict_is(page, "none")
    follow(page, link_to(dumps(loads(TINY), "puzzlink"), "edit"))
    verdict_is(page, "unique")

    for link, words in [
        ("#play=3%203%0AX%2", "a % in it"),
        (link_to(TINY[:-4], "puzzle"), "too short"),
    ]:
        follow(page, link)
        expect(page.locator("#notice")).to_contain_text(re.compile(f"did not open.*{words}"))
        expect(page.locator("#verdict-card")).to_be_visible()
    assert len(shelf(page)) == 2


@pytest.mark.parametrize("way", ["Open", "paste"])
def test_a_link_that_is_handed_over_opens_as_one_that_is_followed(page, way):
    for kind, mode in ("puzzle", "set"), ("play", "play"), ("edit", "set"):
        link = "https://example.org/" + link_to(f"# title: {kind}\n{TINY}", kind)
        if way == "Open":
            paste(page, link)
        else:
            page.evaluate(HAND_OVER, ["paste", {}, link])
        expect(page.locator("#heading")).to_have_text(kind)
        mode_is(page, mode)
        expect(page.locator("#choice")).to_be_visible(visible=kind == "puzzle")


@pytest.mark.thorough
def test_a_served_link_to_play_opens_the_game(page, start_server):
    page.goto(start_server("https://example.org/" + link_to(TINY, "play")).url)
    cell_says(page, "r2c1", "across 17")
    mode_is(page, "play")


@pytest.mark.first_visit
def test_nothing_can_be_typed_until_the_link_is_read(window, server):
    page = window.new_page()
    held = hold(page, "**/api/read*")
    page.goto(server.url + link_to(f"# title: Sent\n{TINY}", "play"))
    reading = first_of(page, held)
    expect(page.get_by_text("Opening the link")).to_be_visible()
    expect(page.locator("#frame")).to_have_css("opacity", "0")
    keys(page, "5", "Space")
    reading.continue_()
    mode_is(page, "play")
    keys(page, "8")
    cell_says(page, "r2c2", "8")
    assert shelf(page) == ["Sent"]


def test_a_link_of_version_1_asks_before_a_key_edits_it(page):
    link = link_to(TINY, "puzzle")
    follow(page, link)
    page.reload()
    verdict_is(page, "unique")
    type_in(page, "r2c2", "4")
    cell_says(page, "r2c2", "empty")
    expect(page.get_by_text("Play it")).to_be_focused()
    press(page, "Edit it")
    type_in(page, "r2c2", "4")
    verdict_is(page, "none")

    follow(page, link)
    press(page, "Play it")
    type_in(page, "r2c2", "8")
    paste(page, TWOFOLD)
    choose(page, "Set")
    follow(page, link)
    mode_is(page, "play")
    cell_says(page, "r2c2", "8")


@pytest.mark.parametrize(
    ("name", "mode"), [("link-1", "set"), ("link-2-play", "play"), ("link-2-edit", "set")]
)
def test_a_stored_link_opens_whole(page, name, mode):
    puzzle = load(STORED / "puzzle-2.grid")
    follow(page, (STORED / f"{name}.txt").read_text("utf-8").strip())
    mode_is(page, mode)
    expect(page.locator("#heading")).to_contain_text(puzzle.title)
    assert loads(shared_link(page)) == puzzle
    fill = ((None,) * 3, (None, 1, 2), (None, 0, 0)) if name == "link-2-edit" else None
    assert loads(shared_link(page, "edit")).fill == load(STORED / f"{name}.txt").fill == fill


def test_the_proof_is_that_of_solve_and_goes_with_the_verdict(page):
    puzzle = example("hard")
    encoding = next(stage for stage in solve(puzzle).stats if stage.name == "encoding")
    paste(page, dumps(puzzle))
    page.get_by_text("Confirmed by CaDiCaL").click()
    size = f"{encoding.variables:,} variables and {encoding.clauses:,} clauses"
    expect(page.locator("#proof li").first).to_contain_text(size)
    expect(page.locator("#proof li").last).to_contain_text("The second solve answered UNSAT")
    paste(page, TWOFOLD)
    verdict_is(page, "multiple")
    expect(page.locator("#proof")).to_be_empty()


def test_unique_is_taken_back_if_the_solver_disagrees(page):
    refusal = {"verdict": "error", "reason": "the two proofs disagree"}
    page.route("**/api/confirm", lambda route: route.fulfill(json=refusal))
    page.route("**/api/review", lambda _route: None)  # it would have come later
    with page.expect_event("requestfailed", lambda request: request.url.endswith("review")):
        paste(page, TINY)
    verdict_is(page, "error")
    expect(page.locator("#verdict-card")).not_to_contain_text("Unique")
    expect(page.locator("#brief")).to_have_text("No verdict")


@pytest.mark.first_visit
def test_a_first_visit_shows_an_example_and_its_proof(page):
    expect(page.locator("#introduction")).to_be_visible()
    page.get_by_text("Confirmed by CaDiCaL").click()
    expect(page.locator("#proof li").last).to_be_visible()
    type_in(page, "r8c3", "1", "7")
    cell_says(page, "r8c3", "across 17, in conflict")
    expect(page.locator("#introduction")).to_be_hidden()
    page.reload()
    verdict_is(page, "none")
    assert shelf(page) == ["An example"]
