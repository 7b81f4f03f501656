"""The workbench's Share links are read wherever a puzzle is."""

import json
from dataclasses import replace
from urllib.parse import quote

import pytest

from kakuro_sat import InputError, dumps, for_each, load, load_answer, loads
from kakuro_sat.formats import WRITABLE
from tests.support import ROOT, TINY, TWOFOLD, example, run

PAGE = "https://example.org/workbench/"
STORED = ROOT / "tests" / "stored" / "link-1.txt"


def link(text, page=PAGE, key="puzzle"):
    return f"{page}#{key}={quote(text, safe='')}"


def test_the_stored_link():
    fragment = STORED.read_text("utf-8").strip()
    for puzzle in load(STORED), load(PAGE + fragment), loads(fragment):
        assert (puzzle.title, puzzle.author, puzzle.digits) == ('A, "b"', "Zo\u00eb", 4)
        assert (puzzle.grid[1][1:], len(puzzle.highlights), puzzle.remarks) == ((1, 0), 3, ())


@pytest.mark.parametrize("key", ["puzzle", "play", "edit"])
@pytest.mark.parametrize(
    "page", [PAGE, "http://127.0.0.1:8765/", "file:///site/index.html", "example.org/?a=b", ""]
)
def test_any_address_of_the_page(page, key):
    assert load(link(TINY, page, key)) == loads(link(TINY, page, key)) == loads(TINY)


@pytest.mark.parametrize("format", WRITABLE)
def test_a_link_may_hold_any_format(format):
    assert load(link(dumps(loads(TINY), format))) == loads(TINY)


@pytest.mark.parametrize("around", ["<{}>", '"{}",,', "[Monday]({})", "# mine\r\n{}\r\n"])
def test_a_link_as_people_save_it(saved, around):
    puzzle = load(saved(around.format(link(TINY)).encode("utf-16")))
    assert (puzzle, puzzle.remarks) == (loads(TINY), ())


def test_lines_beside_a_link_are_accounted_for():
    assert "passed over line 1" in loads(f"Try this one\n{link(TINY)}").warnings[0]
    assert loads(f"# digits: 4\n{link(TWOFOLD)}").digits == 4
    assert loads(f"{link(TWOFOLD)}\n{TINY}") == loads(f"#edit=no\n{TINY}") == loads(TINY)
    with pytest.raises(InputError, match="more on this line"):
        loads(f"Monday: {link(TINY)}")


@pytest.mark.parametrize("text", ["Kapenta\n" + TWOFOLD, TWOFOLD.replace(".", "0", 1)])
def test_a_link_keeps_the_doubts_of_its_text(text):
    assert loads(link(text)).doubts == loads(text).doubts != ()


def test_an_answer_in_a_link():
    answer = load_answer(link("X X X\nX 8 9\nX 1 2\n"), loads(TINY))
    assert answer[1:] == ((None, 8, 9), (None, 1, 2))


def test_a_list_of_links(saved):
    lines = [link(TINY, ""), dumps(loads(TINY), "puzzlink").strip(), link(TINY)[:-9], link(TWOFOLD)]
    found = list(for_each(replace, saved("\n".join([*lines, f"#{link(TINY)}"]))))
    assert [one.result for one in found] == [loads(TINY), loads(TINY), None, loads(TWOFOLD)]
    assert "puzzle.txt, line 3: the link is cut short or damaged" in str(found[2].error)


def test_a_link_in_a_record():
    assert loads(json.dumps({"grid": link(TINY)})) == loads(TINY)


@pytest.mark.parametrize("header", ["", "# format: grid\n", "# title: Zo\u00eb\n"])
@pytest.mark.parametrize("name", ["tiny", "easy"])
def test_a_link_that_is_cut_anywhere_is_refused(header, name):
    whole = link(header + dumps(replace(example(name), title="")))
    for end in range(whole.index("=") + 1, len(whole) - len("%0A")):
        with pytest.raises(InputError, match="cut short or damaged"):
            load(whole[:end])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (link(TINY).replace("%20", "%2G", 1), "a % in it does not begin"),
        (link("# title: \u00eb\n" + TINY).replace("%AB", ""), "not those of characters"),
        (link(link(link(TINY))), "not recognised"),
        (link("#\n" * 100_001 + TINY), "limit of 100,000 lines"),
        (link(TINY) + "%20" * 2**23, "limit of 16 MiB"),
    ],
    ids=range(5),
)
def test_a_damaged_or_vast_link_says_why(text, words):
    with pytest.raises(InputError, match=words):
        loads(text)


@pytest.mark.parametrize(
    "words", ["solve", "verify", "count", "grade", "lint", "convert -o out/", "export -o a.cnf"]
)
def test_commands_take_a_link_that_is_longer_than_a_files_name(tmp_path, words):
    done = run(*words.split(), link(dumps(example("easy"))), cwd=tmp_path)
    assert done.returncode == 0, done.stderr
