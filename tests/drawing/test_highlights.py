from dataclasses import replace

from kakuro_sat import Cell, loads, solve
from kakuro_sat.drawing import scene
from kakuro_sat.drawing.terminal import Look, draw

THEMED = loads("# highlight: r2c2 r3c1 across\nX 4\\ 6\\\n\\3 . .\n\\7 . .\n")


def test_a_puzzle_and_its_answer_show_the_same_emblems():
    solution = solve(THEMED).solution
    for picture in scene.plain(THEMED), scene.answer_key(THEMED, solution, has_seams=False):
        emblems = [stamp[:2] for stamp in picture.stamps if stamp.part.endswith("emblem")]
        assert emblems == [("cell emblem", Cell(2, 2)), ("across emblem", Cell(3, 1))]


def test_a_terminal_tells_a_highlight_from_a_mark_without_colour():
    lines = draw(THEMED, Look(), marked=[(Cell(2, 2), "cell"), (Cell(2, 3), "cell")]).splitlines()
    assert lines[2].split() == ["r2", "\\3", "[<.>]", "[.]"]
    assert lines[3].split() == ["r3", "\\<7>", ".", "."]
    assert "<" not in draw(replace(THEMED, highlights=()), Look())
