import io
import re
from xml.etree import ElementTree

import pytest

from kakuro_sat import InputError, diagnose, loads, render
from kakuro_sat.i18n.phrases import LANGUAGES, phrases_for, placeholders
from kakuro_sat.player.page import player_phrases
from tests.support import ROOT, TINY, TWOFOLD

PACKAGE = ROOT / "kakuro_sat"
ENGLISH = phrases_for().texts


def sources(pattern):
    return "\n".join(path.read_text("utf-8") for path in PACKAGE.rglob(pattern))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_the_same_keys_and_placeholders(language):
    texts = phrases_for(language).texts
    assert {key: placeholders(text) for key, text in texts.items()} == {
        key: placeholders(text) for key, text in ENGLISH.items()
    }
    file = PACKAGE / "i18n" / "languages" / f"{language}.toml"
    assert "model-translated" in file.read_text("utf-8").splitlines()[0]


def test_the_code_asks_only_for_phrases_that_there_are():
    asked = re.compile(r"""\bsay\(\s*["'](\w+\.[\w.-]+)["']""")
    assert set(asked.findall(sources("*.py"))) - ENGLISH.keys() == set()
    in_scripts = {key for key in asked.findall(sources("*.js")) if not key.startswith("index.")}
    assert in_scripts - player_phrases(phrases_for()).keys() == set()


def test_the_pages_use_each_of_their_phrases_and_no_other():
    named = set(re.findall(r'"((?:player|index)\.\w+)"', sources("*.py") + sources("*.js")))
    files = {"index.html", "index.css"}
    assert named - files == phrases_for().starting("player.", "index.").keys()


@pytest.mark.parametrize(
    ("replaced", "message"),
    [
        ({"book.content": "x"}, "nearest is 'book.contents'"),
        ({"contents": "x"}, "nearest is 'book.contents'"),
        ({"book": {"puzzle": "Nr. {numbr}"}}, "nearest is {number}"),
        ({"book.puzzle": "{number.real}"}, "no placeholder {number.real}"),
        ({"book.puzzle": "{number"}, "stray brace"),
        ({"book.contents": "{title}"}, "It takes none"),
        ({"book.contents": 3}, "must be text"),
    ],
)
def test_a_wrong_replacement_is_explained(replaced, message):
    with pytest.raises(InputError, match=re.escape(message)):
        phrases_for("de", replaced)


def test_a_value_is_not_searched_for_placeholders():
    said = phrases_for("de").say("puzzle.title_and_author", title="{author}", author="\\1")
    assert said == "{author}, von \\1"


def test_a_replaced_phrase_stays_text():
    markup = "</script><b>&amp;"
    puzzle = loads(TINY, digits=6)
    replaced = dict.fromkeys(["puzzle.digits", "puzzle.untitled", "player.needs_script"], markup)
    assert markup in ElementTree.fromstring(render(puzzle, phrases=replaced)).itertext()
    assert markup.encode() not in render(puzzle, "html", phrases=replaced)
    pypdf = pytest.importorskip("pypdf")
    (page,) = pypdf.PdfReader(io.BytesIO(render(puzzle, "pdf", phrases=replaced))).pages
    assert markup in page.extract_text()


def test_a_diagnosis_is_captioned_in_the_language():
    puzzle = loads(TWOFOLD)
    assert b"Jedes gestrichelte" in render(puzzle, diagnosis=diagnose(puzzle), language="de")
