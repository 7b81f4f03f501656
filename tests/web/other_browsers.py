"""Do the workbench's main jobs in Firefox and WebKit, in both editions. `make browsers` runs this.

    python tests/web/other_browsers.py [--browser NAME] [--edition NAME] [--screenshots FOLDER]

It needs these on PATH: firefox-esr or firefox, with geckodriver; WebKitWebDriver, from Debian's
webkit2gtk-driver; and Xvfb. Playwright cannot drive a system's own builds of these browsers, so
this speaks WebDriver. The jobs are one long visit, each going on from where the last one stopped.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from kakuro_sat import dumps, loads, render, verify

sys.path.append(str(Path(__file__).resolve().parents[2]))

from tests.support import TINY, example
from tests.web.conftest import Server
from tests.web.hosting import SITE, Host

PATIENCE_SECONDS = 240  # for two engines to start on a busy machine
WIDTH, HEIGHT = 1280, 800
TITLED = f"# title: <b>Dvořák</b> 100% (a link)\n{TINY}"
WATCH_FOR_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    sys.exit(f"{names[0]} is not on PATH. The head of {__file__} says what is needed.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.set_preference("datareporting.healthreport.uploadEnabled", False)
    options.set_preference("toolkit.telemetry.enabled", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode."""
    words = [program("Xvfb"), "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as screen:
        os.environ.update(DISPLAY=f":{screen.stdout.readline().strip()}", GDK_BACKEND="x11")
        try:
            yield
        finally:
            screen.terminate()


class Visitor:
    """Works the page with real clicks and keys, and waits for what a person would wait for."""

    def __init__(self, driver, host):
        self.driver = driver
        self.host = host

    def go(self, fragment=""):
        self.driver.get("about:blank")  # or else only the fragment would change
        self.driver.get(self.host.url + fragment)
        self.driver.execute_script(WATCH_FOR_ERRORS)

    def sees(self, selector, words=""):
        """The element, once it is shown with these words."""

        def shown(driver):
            for element in driver.find_elements(By.CSS_SELECTOR, selector):
                if element.is_displayed() and words in element.get_property("textContent"):
                    return element
            return None

        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        return wait.until(shown, f"{selector} did not show {words!r}")

    def click(self, selector, words=""):
        self.sees(selector, words).click()

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def sees_verdict(self, verdict):
        self.sees(f"#verdict-card[data-verdict={verdict}]")

    def sees_proof(self):
        return self.sees("#proof summary", "Confirmed by CaDiCaL")

    def shared_puzzle(self):
        self.click("nav button", "Share")
        self.sees("#copy-link:enabled")
        address, _, text = self.sees("#link").get_property("value").partition("#play=")
        assert address == self.host.url, address
        self.click("#share-dialog .cancel")
        return loads(unquote(text))


def link_to(text):
    return f"#edit={quote(text, safe='')}"


def first_visit(visitor):
    visitor.go()
    visitor.sees("#introduction")
    visitor.sees_proof().click()
    visitor.sees("#proof li", "The second solve answered UNSAT")


def link(visitor):
    visitor.go(link_to(TITLED))
    visitor.sees("#heading", loads(TITLED).title)
    visitor.sees_proof()


def typing(visitor):
    visitor.click("#r2c1")
    visitor.type("18")
    visitor.sees("#r2c1[aria-label='r2c1, across 18, in conflict']")
    visitor.sees_verdict("none")


def fix(visitor):
    visitor.click("[aria-label='Apply r2c1 across 18 \u2192 17']")
    visitor.sees_proof()


def share(visitor):
    assert visitor.shared_puzzle() == loads(TITLED)
    visitor.click("nav button", "Share")
    visitor.click("#copy-link:enabled")
    visitor.sees("#share-dialog output", "Copied.")
    visitor.type(Keys.ESCAPE)


def complete(visitor):
    visitor.click("nav button", "New")
    visitor.click("#new-dialog button", "Empty grid")
    visitor.click("#complete")
    visitor.sees("#supplied")
    visitor.sees_proof()
    assert verify(visitor.shared_puzzle()).verdict == "unique"


def generate(visitor):
    visitor.click("nav button", "New")
    visitor.sees("#new-dialog select").send_keys("medium")
    visitor.click("#new-dialog button", "Generate")
    visitor.sees("body:not(:has(dialog[open], #supplied:not([hidden])))")
    visitor.sees("#advice", "Grade: medium")
    assert verify(visitor.shared_puzzle()).verdict == "unique"


def hint(visitor):
    visitor.click("#modes label", "Play")
    for label in "Hint", "Which technique?", "Show the step":
        visitor.click("main button", label)
    visitor.sees("#hint", "So r")


def page_alone(visitor):
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "puzzle.html"
        page.write_bytes(render(loads(TITLED), "html"))
        visitor.driver.get(page.as_uri())
        visitor.driver.execute_script(WATCH_FOR_ERRORS)
        visitor.sees("#heading", loads(TITLED).title)
        visitor.click("main button", "Hint")
        visitor.sees("#hint", "Look at")


def host_stopped(visitor):
    visitor.sees("body[data-offline=ready]")
    visitor.host.stop()
    visitor.go(link_to(dumps(example("hard"))))
    visitor.sees("#advice", "Grade: hard")
    visitor.sees_proof()
    visitor.click("nav button", "Puzzles")
    visitor.sees("#shelf b", loads(TITLED).title)


JOBS = [first_visit, link, typing, fix, share, complete, generate, hint]
EDITIONS = {"serve": (Server, [*JOBS, page_alone]), "site": (Host, [*JOBS, host_stopped])}
BROWSERS = {"firefox": firefox, "webkit": webkit}


def passes(browser, edition, screenshots):
    start_host, jobs = EDITIONS[edition]
    with BROWSERS[browser]() as driver:
        driver.set_window_size(WIDTH, HEIGHT)
        print(f"{browser} {driver.capabilities['browserVersion']}, {edition}", flush=True)
        visitor = Visitor(driver, start_host())
        try:
            for job in jobs:
                try:
                    job(visitor)
                    errors = driver.execute_script("return errors")
                    assert not errors, errors
                except (AssertionError, WebDriverException) as error:
                    print(f"  FAILED  {job.__name__}: {error}", flush=True)
                    return False
                finally:
                    if screenshots:
                        name = f"{browser}-{edition}-{job.__name__}.png"
                        driver.save_screenshot(screenshots / name)
                print(f"  passed  {job.__name__}", flush=True)
        finally:
            visitor.host.stop()
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--browser", choices=BROWSERS, action="append")
    parser.add_argument("--edition", choices=EDITIONS, action="append")
    parser.add_argument("--screenshots", type=Path, help="a folder for a picture after each job")
    options = parser.parse_args()
    if not SITE.is_dir():
        sys.exit("Run `make site` first.")
    if options.screenshots:
        options.screenshots.mkdir(parents=True, exist_ok=True)
    # Selenium's manager is not called when it is given each driver. If it were, it would download
    # browsers and report its use.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true", SE_AVOID_BROWSER_DOWNLOAD="true")
    with virtual_screen():
        results = [
            passes(browser, edition, options.screenshots)
            for browser in options.browser or BROWSERS
            for edition in options.edition or EDITIONS
        ]
    if not all(results):
        sys.exit(1)


if __name__ == "__main__":
    main()
