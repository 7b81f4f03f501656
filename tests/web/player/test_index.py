"""A folder of playable pages, as a reader goes through it."""

from click.testing import CliRunner

from kakuro_sat import dumps, loads, solve
from kakuro_sat.cli.commands.publishing.render import render
from tests.support import TINY, example
from tests.web.browsing import expect, type_in

CUT_OFF = "buttons => buttons.filter(b => b.scrollWidth > b.clientWidth).map(b => b.textContent)"


def test_a_german_site_on_a_phone(window, saved, tmp_path):
    sources = [saved(TINY, "a.txt"), saved(dumps(example("beginner")), "b.txt")]
    words = [*sources, "--to", "html", "--language", "de", "-o", tmp_path / "site"]
    CliRunner().invoke(render, list(map(str, words)))
    page = window.new_page()
    page.set_viewport_size({"width": 360, "height": 560})
    page.goto((tmp_path / "site" / "index.html").as_uri())
    expect(page.locator("#tally")).to_have_text("0 von 2 gelöst")
    page.get_by_role("link", name="Rätsel 1").click()
    expect(page.locator("#how summary")).to_have_text("So wird gespielt")
    assert page.eval_on_selector_all("button", CUT_OFF) == []
    for r, row in enumerate(solve(loads(TINY)).solution, 1):
        for c, digit in enumerate(row, 1):
            if digit:
                type_in(page, f"r{r}c{c}", str(digit))
    page.get_by_role("button", name="Nächstes Rätsel").click()
    page.wait_for_url("**/b.html")
    page.get_by_role("link", name="Alle Rätsel").press("Enter")
    expect(page.locator("#tally")).to_have_text("1 von 2 gelöst")
    expect(page.locator("a.solved")).to_contain_text("Rätsel 1")
