"""Firefox puts the request to keep the storage to the user, so it must wait for some work."""

from urllib.parse import quote

import pytest

from tests.support import TINY
from tests.web.browsing import choose, keys, verdict_is

COUNT_REQUESTS = "window.asked = 0; navigator.storage.persist = async () => ++window.asked > 0;"


@pytest.mark.first_visit
@pytest.mark.parametrize("link", ["", f"#puzzle={quote(TINY)}"], ids=["example", "link"])
def test_a_first_visit_asks_to_keep_the_storage_only_after_a_move(window, server, link):
    page = window.new_page()
    page.add_init_script(COUNT_REQUESTS)
    page.goto(server.url + link)
    verdict_is(page, "unique")
    choose(page, "Play")
    assert page.evaluate("asked") == 0
    keys(page, "1", "2")
    assert page.evaluate("asked") == 1
