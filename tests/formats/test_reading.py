import json
import re
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakuro_sat import Black, InputError, MissingExtraError, dumps, load, loads
from kakuro_sat.formats import FORMATS, WRITABLE
from tests.support import CORPUS, needs_corpus

CLEAN = "3 4\nX 3\\ 9\\ X\n\\4 . . 9\\\n\\17 . . .\n"
BARE = CLEAN.partition("\n")[2]
CSV = "X,3\\,9\\,X\n\\4,,,9\\\n\\17,,,\n"
PIPES = "| X | 3\\ | 9\\ | X |\n| \\4 | | | 9\\ |\n| \\17 | | | |\n"
UPC = "3,4\n*,C3,C9,*\nF4,?,?,C9\nF17,?,?,?\n"
URL = "https://puzz.link/p?kakuro/3/2/l9-m394h"
PZPR = "pzprv3\nkakuro\n2\n3\n0 3 9 0\n4 . . 0,9\n17 . . .\n1 3 .\n2 [12] 9\n"

SAME = [
    *(
        BARE.replace("X", block)
        for block in ["x", "#", "-", "-1", "\\", ".....", "0\\0", "_\\_", "\u2013"]
    ),
    *(BARE.replace(".", empty) for empty in ["0", "-", "_", "____"]),
    *(BARE.replace("\\", mark) for mark in [":", "/", ",", "\\\\", "\u00a5"]),
    *(BARE.replace(" ", gap) for gap in ["\t", "\t\t", ";", ", ", " | ", "|", "\u00a0", "   "]),
    *(CLEAN.replace("\n", end) for end in ["\r\n", "\r", "\r\r\n", "\n\n", "  \n"]),
    *(CLEAN.encode(code) for code in ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"]),
    ("Caf\u00e9 puzzle\n" + CLEAN.replace(" ", "\u00a0")).encode("cp1252"),
    CLEAN.rstrip(),
    BARE.replace("\n", "\n \n", 1),
    *(
        f"{note}\n{BARE}"
        for note in ["# size 3 4", "# Puzzle no 1", "# 1", "#1", "# 17\\ was 16\\ in May"]
    ),
    CLEAN + "\n" + URL.replace("394h", "394g"),
    CLEAN.replace("3 4", "3x4"),
    "Kakuro 12\nby A. Setter, 2020\n\n" + CLEAN,
    "https://example.org/kakuro\n" + CLEAN,
    "# a comment\n#\n" + BARE.replace("X", "#") + "# the end\n",
    CLEAN + "\nPrinted on a Monday\n",
    "Try this:\n\n```text\n" + CLEAN + "```\nGood luck.\n",
    CSV,
    CSV.replace(",", "\t"),
    "3,4,,\n" + CSV,
    "My puzzle,,,,,\n,,,,,\n" + CSV.replace("\n", ",,\n") + ",,,,,\n" * 3,
    ",,,,\n" + "".join(f",{row}\n" for row in CSV.splitlines()),
    "sep=;\n" + CSV.replace(",", ";"),
    "".join(",".join(f'"{f}"' for f in row.split(",")) + "\n" for row in CSV.splitlines()),
    PIPES,
    PIPES.replace("|\n", "|\n|:-:|---|---|---|\n", 1),
    PIPES.replace("|\n", "|\n|-|-|-|-|\n", 1),
    "| | | | |\n|---|---|---|---|\n" + PIPES,
    "| A | B | C | D |\n|---|---|---|---|\n" + PIPES,
    "| A | B | C | D |\n| - | - | - | - |\n" + PIPES,
    "| 1 | 2 | 3 | 4 |\n| - | - | - | - |\n" + PIPES,
    "Kakuro | Monday\n| | | | |\n| - | - | - | - |\n" + PIPES,
    "Row 1\tx\tx\tx\tx\tRow 1\nRow 2\tx\t1\t3\tx\tRow 2\nRow 3\tx\t2\t6\t9\tRow 3\n\t\t\t\t\t\n",
    "....| 3\\_|9\\_|....\n----+----+---+----\n_\\4 |    |   | 9\\_\n----+----+---+----\n"
    "_\\17|    |   |\n",
    "- - - -\n- 1 3 -\n- 2 6 9\n".replace("- - - -", "3 4\n- - - -"),
    "1 3 X\n2 6 9\n",
    "1,3,\n2,6,9\n",
    ",,,\n,1,3,\n,2,6,9\n",
    "----\n-13-\n-269\n",
    "0,0,0,0\n0,1,3,0\n0,2,6,9\n",
    UPC,
    UPC.lower().replace(",", ";"),
    UPC.replace("*", "c1,c2,c3,c4\n*", 1) + "Solved in 3:45\n",
    "Horizontal,,\n#,#,#,#,\n4,0,0,#,\n17,0,0,0,\n,,\nVertical,,\n#,3,9,#,\n#,0,0,9,\n#,0,0,0,\n",
    "A title\n" + UPC.replace("\n", ",,\r\n"),
    "0,1,2,3\n" + CSV,
    ",0,1,2,3\n" + "".join(f"{n},{row}\n" for n, row in enumerate(CSV.splitlines())),
    BARE.replace("\\", "-"),
    "2 3\n" + BARE,
    "Vertical\n#,03,09,#\n#,00,00,09\n#,0,0,0\n\nHorizontal:\n#, #,#,#\n4,0,0,#\n17,0,0,0\n",
    "  A B C\n1 1 3 X\n2 2 6 9\n",
    *(
        "https://puzz.link/p?type=player&" + PZPR.replace("\n", "/").replace(" ", space)
        for space in ["_", "%20", " "]
    ),
    ("\u65e5\u672c\u8a9e\u306e\u300c\u984c\u300d\n" + CLEAN).encode("cp932"),
    *(CSV.encode(code) for code in ["utf-16-be", "utf-16-le"]),
    CLEAN.encode() + b"\x1a",
    URL,
    f"<{URL}/>",
    "http://pzv.jp/p.html?a=b&kakuro_edit/v:x/f/3/2/l90m394h",
    PZPR,
    PZPR.replace("\n", "/").replace("pzprv3", "pzprv3.1").replace("0,9", "-1,9"),
    PZPR + "history:[\n a/b\n]\n",
    json.dumps({"name": "n", "grid": CLEAN}),
    json.dumps(json.loads(dumps(loads(CLEAN), "json")), indent=2),
]


@pytest.mark.parametrize("text", SAME, ids=range(len(SAME)))
def test_every_dialect_gives_the_same_puzzle(text):
    assert dumps(loads(text)) == CLEAN


@needs_corpus
def test_real_files_convert_with_no_flag():
    for line in (CORPUS / "files" / "expected.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        assert dumps(load(CORPUS / "files" / record["file"])) == record["grid"], record["file"]


ERRORS = [
    (CLEAN.replace(". . 9", ". 9"), "line 3, r2c4: row 2 is too short"),
    (BARE.replace("X 3", "3"), "line 1, r1c4: row 1 is too short"),
    (
        CLEAN.replace("3 4", "4 4"),
        "line 1: the header says 4 rows and 4 columns, but the grid has 3 and 4",
    ),
    (CLEAN.replace("\\4 .", "\\4 q"), "line 3, r2c2: unknown token 'q'\n  3 | \\4 q . 9\\\n"),
    (BARE.replace("X 3\\", "# 3q"), "line 1, r1c2: unknown token '3q'"),
    (BARE.replace("\\17", "17"), "write 17\\ (down) or \\17 (across)"),
    ("X 19 13\n\\3 1 .\n\\4 3 .", "line 1, r1c2: unknown token '19'"),
    ("B 3: 9: B\n:4 . . 9:\n:17 . . .", "line 1, r1c1: unknown token 'B'"),
    ("X,C3,C9,X\nF4,?,?,C9\nF17,?,?,?", "line 1, r1c1: unknown token 'X'"),
    ("# 3\\ 4\\\n\\4 . .\n\\3 . .\n# . . # .", "line 4, r4c4: row 4 is too long"),
    (BARE + "#\\3 . . X", "line 4, r4c1: unknown token"),
    (f"{URL} draft\n{URL}", "a second URL"),
    (f"Monday: {URL}", "more on this line than a URL"),
    (BARE + "foo bar baz qux\n", "line 4, r4c1: unknown token"),
    (CLEAN.replace("\\17", "17\\"), "line 4, r3c1: the down clue 17 governs no cell"),
    (CLEAN.replace("\\17", "17\\"), "It would fit with its two sides exchanged"),
    ("X \\3 \\4\n3\\ . .\n4\\ . .", "Add --across-first"),
    (UPC.translate({67: 70, 70: 67}), "Add --across-first"),
    (BARE + "\n" + BARE, "there are two puzzles here, from line 1 and line 5"),
    ("1 3\n2 5\n\n4 1\n7 2", "line 4: after the blank line, this could be a second grid"),
    ("#N/A,3,\n2,5,7", "r1c1: unknown token '#N/A'"),
    ("1,3,#REF!\n2,5,7", "r1c3: unknown token '#REF!'"),
    ("#top 1 3\n2 5 7", "r1c1: unknown token"),
    ("X -3 -4\n-3 . .\n-4 . .", "unknown token '-3'"),
    ("X,3\\,4\\\n\\3,,\n3-Apr,,\n\\4,,", "for a date"),
    ("1 4 X\n2 5 7\n3 9 1\n4 8 2\n5 7 3", "could be row numbers"),
    ("1,2,3,4\n" + CSV.replace("X", "5", 1), "column numbers"),
    (",3\\,9\\,X\n\\4,.,.,9\\\n\\17,.,.,.\n", "r1c1: a blank field on the clue edge"),
    ("# digits: 4\n\\9 5 .", "line 2, r1c2: the digit 5 is outside 1 to 4"),
    ("# digits: many\n" + CLEAN, "line 1: digits must be"),
    ("X X X\nX 1 1\n", "line 2, r2c3: the fill repeats 1"),
    (URL[:-2], "cut short"),
    (URL[:-9], "cut short"),
    (URL + "44", "holds more"),
    (URL.replace("kakuro", "sudoku"), "another kind of puzzle: 'sudoku'"),
    (URL + "\n" + URL, "a second URL"),
    ("https://example.org/a.txt", "nothing is ever fetched"),
    (PZPR.replace("kakuro", "akari"), "another kind"),
    (PZPR[:28], "cut short"),
    (PZPR.replace("0,9", "9"), "line 6, r2c4: unknown token"),
    (UPC.replace("C9\n", "C9C9\n"), "line 3, r2c4: unknown token"),
    ('{"format": "kakuro-sat", "version": 3}', "version 3"),
    ('{"format": "kakuro-sat", "version": 1, "grid": [[0, true]]}', "r1c2"),
    ('{"format": "kakuro-sat", "version": 1, "grid": [[0]], "digit": 4}', 'unknown key "digit"'),
    ('{"a":' + "[" * 100_000, "nested"),
    ("\t\t\t\n\t\t\t\n\n3 of 9", "layout is not recognised"),
    ("||||\n-", "row 2 is too short"),
    ("", "empty"),
    (" \n\n", "empty"),
    ("Dear editor,\nhello", "layout is not recognised"),
    (b"\x7fELF\2\1\1\0\0", "binary"),
    ("501 3\n" + BARE, "limit of 500"),
    ("99999999999 99999999999\n", "limit of 500"),
    (". " * 501, "limit of 500 columns"),
    (".\n" * 501, "limit of 500 rows"),
    ("https://puzz.link/p?kakuro/99999999/99999999/z", "limit of 500"),
    ("pzprv3/kakuro/500/3/", "limit of 500"),
    (" " * (2**24 + 1), "16 MiB"),
]


@pytest.mark.parametrize(("text", "words"), ERRORS, ids=[words for _, words in ERRORS])
def test_errors_say_where_and_why(saved, text, words):
    with pytest.raises(InputError, match=re.escape(words)) as caught:
        load(saved(text))
    assert "puzzle.txt" in str(caught.value)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        load(tmp_path / "absent")
    with pytest.raises(InputError, match="folder"):
        load(tmp_path)


def test_across_first_and_a_named_format():
    assert dumps(loads(UPC.translate({67: 70, 70: 67}), across_first=True)) == CLEAN
    assert loads("X X\nX 4").grid[1] == (Black(0, 4), 0)
    assert loads("X X\nX 4", "grid").grid[1] == (Black(), 4)


@pytest.mark.parametrize(
    "unit", [",", "|", "\n", ". ", '"', '",', "1", "_", "/", "#\n", "x\n", "\\", "\t"]
)
@pytest.mark.parametrize("start", ["", "pzprv3/kakuro/", "https://puzz.link/p?kakuro/", "?,?\n?,q"])
def test_memory_stays_in_proportion(start, unit):
    text = start + unit * 5000
    tracemalloc.start()
    with pytest.raises(InputError):
        loads(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 * len(text)


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([t for t in SAME if isinstance(t, str)]))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        patch = draw(
            st.text('0129\\/:,;|.-_#xX"?*CF{}[] \t\n\u00b2\u0663', max_size=3) | st.text(max_size=2)
        )
        text = text[:at] + patch + text[at + draw(st.integers(0, 6)) :]
    return text


@settings(max_examples=1500)
@given(damaged() | st.binary(max_size=40), st.none() | st.sampled_from(list(FORMATS)))
def test_any_input_is_a_puzzle_or_our_own_error(text, format):
    try:
        puzzle = loads(text, format)
    except (InputError, MissingExtraError) as error:
        assert str(error)
    else:
        assert loads(dumps(puzzle, WRITABLE[0])) == puzzle


@pytest.mark.parametrize("text", [UPC, URL, PZPR, f"```\n{CLEAN}```"])
def test_a_digit_range_holds_above_any_format(text):
    assert loads(f"# digits: 4\n{text}").digits == 4


@pytest.mark.parametrize(
    ("text", "rows"),
    [("3 2\n- 17,\n,9 9\n,8 0", 3), ("1 2\n. 5", 2), ("2 2\n. .\n. .", 2), ("1 2\n2 1", 3)],
)
def test_two_numbers_above_two_columns(text, rows):
    assert loads(text).rows == rows
