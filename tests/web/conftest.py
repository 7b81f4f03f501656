import os
import shutil
import signal
import subprocess

import pytest

from kakuro_sat import loads, render
from tests.support import COMMAND

# The shell has no window to draw, and opens a page in less than half the time.
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser"
# This makes any other request fail. To hear only of failures is much cheaper than to hear of all.
ONLY_LOCAL = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# A first visit opens the example, and most tests want an empty library.
AS_IF_HERE_BEFORE = """try {
    if (location.protocol === "http:") sessionStorage["kakuro-sat.last"] ??= "{}";
} catch {}"""


class Server:
    def __init__(self, *arguments, port=0):
        pytest.importorskip("uvicorn")
        words = [*COMMAND, "serve", *map(str, arguments), "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.url = self.process.stdout.readline().split()[4]
        self.port = int(self.url.strip("/").rpartition(":")[2])

    def stop(self):
        """Ctrl-C. Gives what it wrote to standard error."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            return self.process.communicate(timeout=30)[1]


@pytest.fixture(scope="session")
def server():
    started = Server()
    yield started
    started.stop()


@pytest.fixture
def start_server():
    started = []

    def start(*arguments, **options):
        started.append(Server(*arguments, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not chromium:
        pytest.skip("no Chromium is on PATH, so the browser tests are left out")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-quic", ONLY_LOCAL]
        )


@pytest.fixture
def window(browser, request):
    """One that fails the test on any script error, or any request that leaves this machine."""
    context = browser.new_context()
    context.set_default_timeout(20_000)
    if "first_visit" not in request.keywords:
        context.add_init_script(AS_IF_HERE_BEFORE)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    local = ("http://127.0.0.1:", "blob:", "file:")

    def note_if_foreign(request):
        if not request.url.startswith(local):
            faults.append(request.url)

    context.on("requestfailed", note_if_foreign)
    yield context
    context.close()
    assert not faults


@pytest.fixture
def page(window, server):
    opened = window.new_page()
    opened.goto(server.url)
    opened.wait_for_selector("#r2c2")
    return opened


@pytest.fixture(params=["workbench", "alone"])
def playing(request, window, tmp_path):
    """Opens a puzzle's text for playing."""
    from tests.web.browsing import play  # it skips whatever imports it, where Playwright is missing

    def start(text):
        if request.param == "workbench":
            page = request.getfixturevalue("page")
            play(page, text)
            return page
        (tmp_path / "p.html").write_bytes(render(loads(text), "html"))
        page = window.new_page()
        page.goto((tmp_path / "p.html").as_uri())
        return page

    return start
