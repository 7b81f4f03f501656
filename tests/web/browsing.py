"""Ways to work the page as a person would."""

import pytest

api = pytest.importorskip("playwright.sync_api")
expect = api.expect
expect.set_options(timeout=20_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name):
    page.locator(".switch").get_by_text(name).click()
    expect(page.locator("#board")).to_be_focused()


def paste(page, text):
    press(page, "Open")
    page.locator("textarea").fill(text)
    page.locator("#open-dialog .main").click()
    expect(page.locator("#open-dialog")).to_be_hidden()
    expect(page.locator("#board")).to_be_focused()


def empty_grid(page, side):
    page.get_by_role("navigation").get_by_text("New").click()
    for field in "rows", "cols":
        page.fill(f"#new-dialog [name={field}]", str(side))
    press(page, "Empty grid")
    expect(page.locator("#board")).to_be_focused()


def play(page, text):
    paste(page, text)
    choose(page, "Play")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def type_in(page, cell, *names):
    page.click(f"#{cell}")
    keys(page, *names)


def verdict_is(page, verdict):
    expect(page.locator("#verdict-card")).to_have_attribute("data-verdict", verdict)


def cell_says(page, cell, words):
    expect(page.locator(f"#{cell}")).to_have_attribute("aria-label", f"{cell}, {words}")


def shelf(page):
    """The names in the library."""
    press(page, "Puzzles")
    names = page.locator("#shelf b").all_inner_texts()
    page.locator("#library-dialog .cancel").click()
    return names


def download(page, format, folder):
    press(page, "Save")
    page.locator("[name=format]").select_option(format)
    with page.expect_download() as started:
        press(page, "Download")
    started.value.save_as(folder / format)
    expect(page.locator("#board")).to_be_focused()
    return folder / format


def hold(page, address):
    """Keep these questions waiting. The list gets each one's route, by which it can be let go."""
    held = []
    page.route(address, lambda route: held.append(route))
    return held


def first_of(page, held):
    while not held:
        page.evaluate("new Promise(requestAnimationFrame)")
    return held.pop(0)
