from tests.scanning.painting import STYLES, as_file, painted
from tests.support import clues_of, edited, example
from tests.web.browsing import expect, press, verdict_is

DROP = """async bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "a.png", {type: "image/png"}));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_dropped_picture_stands_beside_its_reading_with_the_doubts_marked(page):
    cell, kind, _ = next(clues_of(example("easy")))
    picture = painted(edited(example("easy"), [(cell, kind, 0)]), STYLES["grey"])
    page.evaluate(DROP, list(as_file(picture)))
    expect(page.locator("#picture img")).to_be_visible()
    expect(page.locator("#picture li")).to_contain_text([f"r{cell[0]}c{cell[1]}: no {kind} sum"])
    verdict_is(page, "unknown")
    marked = page.locator('#board [aria-label$="marked ?"]')
    expect(marked).to_have_count(1)
    press(page, "It is right")
    expect(marked).to_have_count(0)
    verdict_is(page, "unique")
