from dataclasses import replace

from kakuro_sat import Cell, loads, solve
from kakuro_sat.drawing import scene
from kakuro_sat.drawing.terminal import Look, draw

THEMED = loads("# highlight: r2c2 r3c1 across\nX 4\\ 6\\\n\\3 . .\n\\7 . .\n")


def test_an_answer_without_sums_keeps_only_the_circles():
    def emblems(picture):
        return [stamp[:2] for stamp in picture.stamps if stamp.part.endswith("emblem")]

    circle, dot = ("cell emblem", Cell(2, 2)), ("across emblem", Cell(3, 1))
    assert emblems(scene.plain(THEMED)) == [circle, dot]
    assert emblems(scene.answer_key(THEMED, solve(THEMED).solution, has_seams=False)) == [circle]


def test_a_terminal_tells_a_highlight_from_a_mark_without_colour():
    lines = draw(THEMED, Look(), marked=[(Cell(2, 2), "cell"), (Cell(2, 3), "cell")]).splitlines()
    assert lines[2].split() == ["r2", "\\3", "[<.>]", "[.]"]
    assert lines[3].split() == ["r3", "\\<7>", ".", "."]
    assert "<" not in draw(replace(THEMED, highlights=()), Look())
