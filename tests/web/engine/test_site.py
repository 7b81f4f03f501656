"""The workbench with no server, as `make site` builds it.

An engine takes seconds to start, so each test is a long visit. The first borrows the main tests of
the served workbench, and runs them with the host gone.
"""

import json
import re
import runpy
import shutil
import zipfile
from contextlib import suppress
from urllib.parse import quote

import pytest

from kakuro_sat import dumps, load, loads
from kakuro_sat.formats import WRITABLE
from tests.support import ROOT, TINY, TWOFOLD, example, loose_draft, run
from tests.web.browsing import (
    api,
    cell_says,
    choose,
    download,
    empty_grid,
    expect,
    keys,
    paste,
    play,
    press,
    shelf,
    verdict_is,
)
from tests.web.dialogs import test_links
from tests.web.hosting import SITE, SUBPATH, Host
from tests.web.player import test_playing
from tests.web.setter import test_doubts, test_setting

STARTING_MS = 90_000
# The page hears nothing from its engines, as if they were slow, until the new version takes over.
ENGINE_AFTER_NEW_VERSION = """
    const changed = new Promise((go) => {
        navigator.serviceWorker.addEventListener("controllerchange", go);
    });
    Object.defineProperty(Worker.prototype, "onmessage", {
        set(hear) {
            this.addEventListener("message", (event) => changed.then(() => hear(event)));
        },
    });"""
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def host():
    if not SITE.is_dir():
        pytest.skip("`make site` has not been run")
    started = Host()
    yield started
    started.stop()


def wait_for_copy(page):
    expect(page.locator("body")).to_have_attribute("data-offline", "ready", timeout=STARTING_MS)


def start_afresh(page):
    choose(page, "Set")
    choose(page, "Clues, ")
    empty_grid(page, 5)
    page.click("#r2c2")


def choose_file(page, name, content):
    press(page, "Open")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.set_input_files("[name=file]", file)
    page.locator("#open-dialog .main").click()


def every_format_goes_out_and_comes_back(page, folder):
    paste(page, TINY)
    for format in WRITABLE:
        assert load(download(page, format, folder), format) == loads(TINY)
    assert b"<script" in download(page, "html", folder).read_bytes()


def a_workbook_opens_and_a_picture_needs_the_product(page, folder):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in TWOFOLD.splitlines()[1:]:
        book.active.append(row.split())
    book.save(folder / "draft.xlsx")
    choose_file(page, "draft.xlsx", (folder / "draft.xlsx").read_bytes())
    expect(page.locator("#open-dialog")).to_be_hidden()
    verdict_is(page, "multiple")
    choose_file(page, "photo.png", PNG_SIGNATURE + bytes(100))
    expect(page.locator("#open-dialog output")).to_contain_text("needs kakuro-sat installed")
    page.locator("#open-dialog .cancel").click()


@pytest.mark.first_visit
def test_after_one_visit_everything_works_offline(window, host, tmp_path):
    page = window.new_page()
    page.goto(host.url)
    expect(page.locator("#loading")).to_be_visible()
    page.click("#r3c2")
    keys(page, "7")
    cell_says(page, "r3c2", "given 7")
    keys(page, "Control+z")
    wait_for_copy(page)
    for method, path, status in host.requests:
        assert (method, path.startswith(SUBPATH), status in (200, 304)) == ("GET", True, True)

    links = page.eval_on_selector_all("[href]:not(base)", "all => all.map((one) => one.href)")
    assert f"{host.url}licences/index.html" in links
    assert all((SITE / link.removeprefix(host.url)).is_file() for link in links)

    host.stop()
    window.set_offline(True)
    page.close()
    page = window.new_page()
    page.goto(f"{host.url}#puzzle={quote(dumps(example('easy'), 'puzzlink'))}")
    expect(page.get_by_text("Confirmed by CaDiCaL")).to_be_visible(timeout=STARTING_MS)
    assert shelf(page) == ["Untitled puzzle", "An example"]

    for visit in (
        test_setting.test_set_from_nothing_mistype_and_take_the_fix,
        test_setting.test_a_fill_gives_the_sums_and_a_repair_is_one_click,
        test_setting.test_complete_keep_a_part_and_try_the_rest_again,
        every_format_goes_out_and_comes_back,
        a_workbook_opens_and_a_picture_needs_the_product,
    ):
        start_afresh(page)
        visit(page, tmp_path)
    for visit in (
        test_setting.test_blocks_are_mirrored_and_a_puzzle_can_be_generated,
        test_setting.test_a_blank_clue_has_its_sums_suggested,
        test_doubts.test_typed_text_is_in_doubt_until_that_is_settled,
        test_links.test_the_proof_is_that_of_solve_and_goes_with_the_verdict,
    ):
        start_afresh(page)
        visit(page)

    def playing(text):
        play(page, text)
        return page

    test_playing.test_hints_come_in_stages_and_finish_the_puzzle(playing)


def a_long_question_holds_up_no_verdict_and_can_be_stopped(page):
    paste(page, TINY)
    page.get_by_role("navigation").get_by_text("New").click()
    for field in "rows", "cols":
        page.fill(f"#new-dialog [name={field}]", "150")
    page.locator("#new-dialog [name=grade]").select_option("expert")
    press(page, "Generate")
    page.locator("#new-dialog .cancel").click()
    paste(page, dumps(loads(loose_draft(60))))
    paste(page, TWOFOLD)
    verdict_is(page, "multiple")


def an_engine_that_dies_is_replaced(page):
    for worker in page.workers:
        with suppress(api.Error):  # the page may have ended it already
            worker.evaluate("setTimeout(() => close())")
    press(page, "Open")
    page.locator("textarea").fill(TINY)
    page.locator("#open-dialog .main").click()
    expect(page.get_by_text("Confirmed by CaDiCaL")).to_be_visible(timeout=STARTING_MS)


def with_new_version(folder):
    """A copy of the site, as if a change had been made to it."""
    shutil.copytree(SITE, folder, copy_function=shutil.copyfile)
    old = (folder / ".kakuro-sat-site").read_text("utf-8")
    (folder / old).rename(folder / "newer")
    for name in "index.html", "service-worker.js":
        text = (folder / name).read_text("utf-8")
        (folder / name).write_text(text.replace(old, "newer"), "utf-8")
    return folder


@pytest.mark.thorough
def test_engines_and_versions_are_replaced_and_nothing_is_lost(window, host, tmp_path):
    page = window.new_page()
    page.goto(host.url)
    wait_for_copy(page)
    a_long_question_holds_up_no_verdict_and_can_be_stopped(page)
    an_engine_that_dies_is_replaced(page)
    library = shelf(page)

    host.folder = with_new_version(tmp_path / "site")
    page.evaluate("navigator.serviceWorker.ready.then((copy) => copy.update())")
    press(page, "Use it now")
    wait_for_copy(page)
    verdict_is(page, "unique")
    assert shelf(page) == library
    files = page.evaluate("performance.getEntriesByType('resource').map((file) => file.name)")
    assert {file.removeprefix(host.url).split("/")[0] for file in files if ".js" in file} == {
        "newer"
    }
    while len(kept := page.evaluate("caches.keys()")) > 1:
        page.wait_for_timeout(50)
    assert kept[0].endswith("newer")


@pytest.mark.thorough
def test_a_version_that_arrives_before_the_engine_has_started_is_offered(window, host, tmp_path):
    page = window.new_page()
    page.goto(host.url)
    wait_for_copy(page)
    paste(page, TWOFOLD)
    verdict_is(page, "multiple")
    expect(page.get_by_role("button", name="Use it now")).to_be_hidden()
    page.close()

    page = window.new_page()
    page.add_init_script(ENGINE_AFTER_NEW_VERSION)
    page.goto(f"{host.url}#puzzle={quote(TINY)}")
    host.folder = with_new_version(tmp_path / "site")
    page.evaluate("navigator.serviceWorker.ready.then((copy) => copy.update())")
    expect(page.get_by_text("Confirmed by CaDiCaL")).to_be_visible(timeout=STARTING_MS)
    press(page, "Use it now")
    page.wait_for_function("document.baseURI.endsWith('/newer/')")


def test_every_page_opens_offline_from_a_host_that_redirects(window, host):
    host.redirects = True
    page = window.new_page()
    page.goto(host.url)
    wait_for_copy(page)
    page.wait_for_function("navigator.serviceWorker.controller")
    host.stop()
    page.get_by_role("link", name="Licences").click()
    expect(page.locator("h1")).to_have_text("Licences")
    page.goto(f"{host.url}licences/")
    page.get_by_role("link", name="workbench").click()
    expect(page.locator("#r2c2")).to_be_visible()


def test_it_can_be_added_to_a_home_screen_and_has_its_licences(host):
    manifest = json.loads((SITE / "manifest.webmanifest").read_bytes())
    assert (manifest["start_url"], manifest["display"]) == ("./", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} >= {"192x192", "512x512"}
    assert all((SITE / icon["src"]).is_file() for icon in manifest["icons"])
    pinned = "".join(path.read_text("utf-8") for path in (ROOT / "browser").glob("*.txt"))
    packages = [line.partition("==")[0] for line in pinned.splitlines() if "==" in line]
    for name in "pyodide", "python", *packages:
        assert (SITE / "licences" / f"{name.replace('-', '_')}.txt").stat().st_size > 500


def test_every_solver_that_is_served_has_its_licence_and_lingelings_terms_are_told(window, host):
    (bundle,) = SITE.glob("*/pyodide/engine.zip")
    with zipfile.ZipFile(bundle) as archive:
        (module,) = (name for name in archive.namelist() if name.startswith("pysolvers."))
        functions = re.findall(rb"([a-z0-9]+)_add_cl\b", archive.read(module))
    solvers = {name.decode() for name in functions}
    assert solvers >= {"cadical195", "glucose41", "kissat404", "lingeling", "minisat22"}
    page = window.new_page()
    page.goto(f"{host.url}licences/")
    expect(page.locator("strong")).to_contain_text(re.compile("Lingeling.*commercial"))
    texts = {}
    for solver in solvers:
        link = page.get_by_role("link", name=solver, exact=True).get_attribute("href")
        texts[solver] = (SITE / "licences" / link).read_text("utf-8")
        assert "Copyright" in texts[solver] and "Permission is hereby granted" in texts[solver]
    assert [solver for solver in solvers if "commercial" in texts[solver]] == ["lingeling"]
    assert "Lingeling forbids commercial use" in " ".join(run("solve", "--help").stdout.split())


def test_the_build_stops_at_a_solver_whose_licence_it_lacks(tmp_path):
    copy_solver_licences = runpy.run_path(ROOT / "browser" / "build.py")["copy_solver_licences"]
    (tmp_path / "pysolvers.wasm.so").write_bytes(b"\0cadical195_new\0novel7_new\0")
    with pytest.raises(SystemExit, match="novel7"):
        copy_solver_licences(tmp_path, tmp_path)
