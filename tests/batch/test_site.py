import json
import re
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from kakuro_sat.cli.commands.publishing.render import render
from tests.support import TINY, TWOFOLD


@pytest.fixture
def publish(saved, tmp_path):
    """Renders puzzles of these names into out/. One named "two" has two solutions."""

    def publish(*names, flags=()):
        puzzles = [{"name": name, "grid": TWOFOLD if name == "two" else TINY} for name in names]
        source = saved("\n".join(map(json.dumps, puzzles)), "all.jsonl")
        words = [source, "--to", "html", "-o", f"{tmp_path / 'out'}/", *flags]
        return CliRunner().invoke(render, list(map(str, words)))

    return publish


def links(page):
    markup = page.read_text("utf-8").partition("<script")[0]
    return [unquote(link) for link in re.findall(r'<a [^>]*href="([^"]*)"', markup)]


def test_links_lead_past_the_puzzles_that_fail(publish, saved, tmp_path):
    out = tmp_path / "out"
    saved("mine", "out/taken.html")
    assert publish("Index", "two", "taken", "été").exit_code == 3
    assert links(out / "index.html") == ["Index-2.html", "été.html"]
    assert links(out / "Index-2.html") == ["index.html", "été.html"]
    assert links(out / "été.html") == ["index.html"]


def test_a_site_grows_without_force_and_keeps_its_earlier_pages(publish, tmp_path):
    out = tmp_path / "out"
    for names in ["a"], ["a", "b"], ["c"]:
        assert publish(*names).exit_code == 0
    assert links(out / "a.html") == ["index.html", "b.html"]
    assert links(out / "index.html") == ["a.html", "b.html", "c.html"]
    (out / "b.html").unlink()
    publish("c")
    assert links(out / "index.html") == ["a.html", "c.html"]


def test_somebodys_own_index_stays_even_under_force(publish, saved):
    mine = saved("mine", "out/index.html")
    done = publish("a", flags=["--force"])
    assert (done.exit_code, mine.read_text()) == (0, "mine")
    assert "left as it is" in done.output


def test_an_edited_index_is_replaced_only_by_force(publish, tmp_path):
    publish("a")
    index = tmp_path / "out" / "index.html"
    index.write_bytes(index.read_bytes().replace(b"<h1>", b"<h1>Our "))
    assert "add --force" in publish("a", "b").output
    assert b"<h1>Our " in index.read_bytes()
    publish("a", "b", flags=["--force"])
    assert links(index) == ["a.html", "b.html"]


def test_a_settings_file_words_the_site_and_a_flag_wins(publish, saved, tmp_path):
    settings = saved('language = "fr"\n[phrases]\nindex.title = "<b>$title"', "site.toml")
    publish("a", flags=[settings, "--language", "es"])
    index = (tmp_path / "out" / "index.html").read_text("utf-8")
    assert '<html lang="es">' in index
    assert "<h1>&lt;b&gt;$title</h1>" in index
    assert "<b>$title" not in index


def test_the_settings_title_heads_the_index_and_each_page_with_its_number(publish, saved, tmp_path):
    def title(name):
        return re.search("<title>(.*)</title>", (tmp_path / "out" / name).read_text("utf-8"))[1]

    publish("a")
    assert (title("index.html"), title("a.html")) == ("Kakuro", "Puzzle 1")
    publish("b", flags=[saved('title = "Sums & Co"', "site.toml")])
    assert (title("index.html"), title("b.html")) == ("Sums &amp; Co", "Sums &amp; Co: Puzzle 2")


def test_the_index_gives_a_size_without_the_clue_edge(publish, tmp_path):
    publish("a")
    assert "2\u00a0\u00d7\u00a02<" in (tmp_path / "out" / "index.html").read_text("utf-8")
