"""Odd spellings of cells, titles in old encodings, and Penpa+ links."""

import pytest

from kakuro_sat import InputError, for_each, load, load_answer, load_marks, loads, verify

GRID = "X 4\\ 6\\\n\\3 . .\n\\7 . .\n"
PENPA = "https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb5tA+EL3/zK6o=&a=RYxB"


@pytest.mark.parametrize("separator", [" ", ",", "\t", " | "])
@pytest.mark.parametrize("mark", ["\\", "\\\\", "/", ":"])
@pytest.mark.parametrize("block", ["X", "-", "-\\-"])
def test_a_dash_for_no_sum(block, mark, separator):
    text = f"{block} 4\\- 6\\-\n-\\3 . .\n-\\7 . .\n".replace("\\", mark).replace(" ", separator)
    puzzle = loads(text)
    assert (puzzle, puzzle.warnings) == (loads(GRID), ())


@pytest.mark.parametrize("mark", ["*", "**", "x", "X", "#"])
@pytest.mark.parametrize("slash", ["\\", "/"])
def test_a_blocks_mark_for_no_sum(mark, slash):
    text = "@\\@ 04\\@ 06\\@\n@\\03 . .\n@\\07 . .\n".replace("@", mark).replace("\\", slash)
    assert (loads(text), loads(text).warnings) == (loads(GRID), ())


def test_x_is_the_empty_cell_if_nothing_else_is():
    assert loads("x\\x 4\\x 6\\x\nx\\3 x x\nx\\7 x x\n") == loads(GRID)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("w=3\nh=3\nX,(4/0),(6/0)\n(0/3),0,0\n(0/7),0,0", "line 3, r1c2: unknown token '(4/0)'"),
        ("X [4,0] [6,0]\n[0,3] . .\n[0,7] . .", "line 1, r1c2: unknown token '[4,0]'"),
        ("B 4\\B 6\\B\nB\\3 w w\nB\\7 w w", "line 1, r1c1: unknown token 'B'"),
        (GRID + "2012 . .", "For a clue, write 20\\12."),
        (GRID + "412 . .", "For a clue, write 4\\12 or 41\\2."),
        (GRID + "9999 . .", "Write X for a block"),
        (GRID.replace("7 .", "7 [12]"), "line 3, r3c2: '[12]' is pencil marks"),
        ("X,4\\,6\\,,Key\n\\3,,,,black\n\\7,,,,white", "line 1: 'Key', in column 5, stands beside"),
        ("Key,X,4\\,6\\\nblack,\\3,,\n,\\7,,", "line 1: 'Key', in column 1, stands beside"),
    ],
)
def test_what_is_not_understood_is_named(text, words):
    with pytest.raises(InputError) as caught:
        loads(text)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "answer",
    [
        "X 4\\ 6\\\n\\3 1 [2]\n\\7 [1, 3] .",
        "1,[2]\n[3,1],.",
        "XXX\nX1[2]\nX[13].",
        "pzprv3/kakuro/2/2/0 4 6/3 . ./7 . ./1 [2]/[13] .",
    ],
)
def test_pencil_marks_stay_in_their_cells(saved, answer):
    assert load_marks(saved(answer), loads(GRID)) == {(2, 3): (2,), (3, 2): (1, 3)}
    assert load_answer(saved(answer), loads(GRID))[1:] == ((None, 1, 0), (None, 0, 0))


def test_layers_cannot_hold_an_answer(saved):
    text = "Horizontal\n#,#,#\n3,1,2\n7,3,4\nVertical\n#,4,6\n#,1,2\n#,3,4"
    with pytest.raises(InputError, match="layers format cannot hold an answer"):
        load_answer(saved(text), loads(GRID))


@pytest.mark.parametrize("empty", [".", "_", ""])
def test_a_zero_among_other_empty_cells_is_named(empty):
    text = "X,X,X,X\nX,.,.,X\nX,2,0,3\n".replace(".", empty)
    assert loads(text).warnings[0].startswith("r3c3: the 0 is read as an empty cell")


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
