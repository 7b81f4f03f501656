"""Links, the first visit and the proof on show. test_site.py has them with no server."""

from urllib.parse import quote, unquote

import pytest

from kakuro_sat import dumps, load, loads, solve
from tests.support import ROOT, TINY, TWOFOLD, example
from tests.web.browsing import cell_says, choose, expect, paste, press, shelf, type_in, verdict_is

STORED = ROOT / "tests" / "stored"
TITLE = "<img src=x onerror='window.ran = 1'> 100% (Dvořák) & #1+2"


def shared_link(page):
    press(page, "Share")
    expect(page.locator("#copy-link")).to_be_enabled()
    link = page.input_value("#link")
    press(page, "Close")
    return link


def follow(page, text):
    page.evaluate("(text) => { location.hash = `#puzzle=${text}`; }", quote(text, safe=""))


def test_a_link_holds_the_puzzle_and_not_its_solution(page, window):
    text = f"# title: {TITLE}\n# highlight: r2c2 r2c1 across\n" + TINY.replace("3 . .", "3 1 .")
    paste(page, text)
    choose(page, "Fill")
    type_in(page, "r2c3", "9")
    link = shared_link(page)
    address, _, fragment = link.partition("#puzzle=")
    assert (address, unquote(fragment)) == (page.url, dumps(loads(text)))

    page.evaluate("localStorage.clear()")
    page.close()
    for _ in range(2):
        page = window.new_page()
        page.goto(link)
        verdict_is(page, "unique")
        expect(page).to_have_url(address)
        assert shelf(page) == [TITLE]
    assert page.evaluate("window.ran") is None


def test_a_link_replaces_nothing_and_a_bad_one_says_why(page):
    follow(page, TINY)
    verdict_is(page, "unique")
    type_in(page, "r2c1", "1", "8")
    verdict_is(page, "none")
    follow(page, dumps(loads(TINY), "puzzlink"))
    verdict_is(page, "unique")
    assert len(shelf(page)) == 2

    page.evaluate("location.hash = '#puzzle=3%203%0AX%2'")
    expect(page.locator("#notice")).to_contain_text("cut short or damaged")
    follow(page, TINY[:-4])
    expect(page.locator("#notice")).to_contain_text("The link did not open. Line")
    assert len(shelf(page)) == 2


def test_a_link_may_be_pasted(page):
    paste(page, "https://example.org/#play=" + quote(TWOFOLD, safe=""))
    verdict_is(page, "multiple")


def test_a_link_of_version_1_opens_whole(page, server):
    page.goto(server.url + (STORED / "link-1.txt").read_text("utf-8").strip())
    expect(page.locator("#heading")).to_contain_text(load(STORED / "puzzle-2.grid").title)
    _, _, fragment = shared_link(page).partition("#puzzle=")
    assert loads(unquote(fragment)) == load(STORED / "puzzle-2.grid")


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
