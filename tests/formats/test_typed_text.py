"""Dashes for no sum, stray zeros, titles in old encodings, and Penpa+ links."""

import pytest

from kakuro_sat import InputError, for_each, load, loads, verify

GRID = "X 4\\ 6\\\n\\3 . .\n\\7 . .\n"
PENPA = "https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb5tA+EL3/zK6o=&a=RYxB"


@pytest.mark.parametrize("separator", [" ", ",", "\t", " | "])
@pytest.mark.parametrize("mark", ["\\", "\\\\", "/", ":"])
@pytest.mark.parametrize("block", ["X", "-", "-\\-"])
def test_a_dash_for_no_sum(block, mark, separator):
    text = f"{block} 4\\- 6\\-\n-\\3 . .\n-\\7 . .\n".replace("\\", mark).replace(" ", separator)
    puzzle = loads(text)
    assert (puzzle, puzzle.warnings) == (loads(GRID), ())


@pytest.mark.parametrize("empty", [".", "_", ""])
def test_a_zero_among_other_empty_cells_is_named(empty):
    text = "X,X,X,X\nX,.,.,X\nX,2,0,3\n".replace(".", empty)
    assert "the 0 in r3c3 is read as an empty cell" in loads(text).warnings[0]


def test_zeros_alone_are_empty_cells():
    assert not loads(GRID.replace(".", "0")).warnings


NEWS = "\u30d1\u30ba\u30eb\u300c\u30cb\u30e5\u30fc\u30b9\u300d"
TITLES = [
    (NEWS, "cp932"),
    # The second byte of each of these first characters is a backslash.
    ("\u88681", "cp932"),
    ("\u30bd\u30d5\u30c8 12", "cp932"),
    ("\u8a311", "big5"),
    ("\u4e57\u6570\u548c", "gbk"),
    (NEWS, "euc_jp"),
    ("\uac00\ucfe0\ub85c", "cp949"),
    ("\u041a\u0430\u043a\u0443\u0440\u043e", "cp1251"),
]


@pytest.mark.parametrize(("title", "encoding"), TITLES, ids=[code for _, code in TITLES])
@pytest.mark.parametrize("lead", ["# title: ", ""])
def test_a_title_in_an_old_encoding(tmp_path, lead, title, encoding):
    data = f"{lead}{title}\n{GRID}\n".encode(encoding)
    assert loads(data).grid == loads(GRID).grid
    (tmp_path / "two.txt").write_bytes(data * 2)
    assert [one.result.verdict for one in for_each(verify, tmp_path / "two.txt")] == ["unique"] * 2


def test_a_shift_jis_title_is_kept():
    assert loads(f"# title: {NEWS}\n{GRID}".encode("cp932")).title == NEWS


@pytest.mark.parametrize(
    "link", [PENPA, PENPA.replace("#", "?"), PENPA[8:], "https://example.org/#m=edit&p=7VRN"]
)
def test_a_penpa_link_is_told_what_to_do(link):
    for read in load, loads, lambda link: loads(f"Monday: {link}\n"):
        with pytest.raises(InputError, match=r"(?s)a Penpa\+ link.*puzz\.link address"):
            read(link)


def test_a_penpa_link_costs_only_its_own_line(tmp_path):
    url = "https://puzz.link/p?kakuro/3/2/l7-m384e"
    (tmp_path / "list.txt").write_text(f"{PENPA}\n{url}\n")
    first, second = for_each(verify, tmp_path / "list.txt")
    assert "Penpa+" in str(first.error)
    assert second.result.verdict == "unique"
    assert loads(f"{PENPA}\n{GRID}") == loads(GRID)


def test_a_folder_is_told_which_commands_take_one(tmp_path):
    with pytest.raises(InputError, match="`render` and `convert`"):
        load(tmp_path)
