"""One HTML file that plays a puzzle, made of the workbench's own player."""

from __future__ import annotations

import json
import re
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from kakuro_sat import reports
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.drawing.parts import described
from kakuro_sat.drawing.phrases import Phrases, capitalised
from kakuro_sat.formats.json_puzzle import as_data
from kakuro_sat.logic.explain import explain
from kakuro_sat.logic.grade import grade_of
from kakuro_sat.logic.techniques import IDEAS
from kakuro_sat.logic.telling import Step
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.verdict import solve

PLAYER = Path(__file__).with_name("player")
_CAUTIONS = {
    Verdict.MULTIPLE: "player.caution_multiple",
    Verdict.NONE: "player.caution_none",
    Verdict.UNKNOWN: "player.caution_unknown",
}
_STYLE_SHEETS = ("style.css", "board.css", "layout.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)


def playable(puzzle: Puzzle, style: str, phrases: Phrases, options: Options) -> str:
    data = {key: value for key, value in as_data(puzzle).items() if key != "fill"}
    result = solve(puzzle, **patient(options))
    solutions = [fill for fill in (result.solution, result.second) if fill]
    caution = _CAUTIONS.get(result.verdict)
    embedded: dict[str, Any] = {
        "puzzle": data,
        "id": sha256(json.dumps([data["grid"], puzzle.digits]).encode()).hexdigest()[:16],
        "parts": described(style),
        "phrases": player_phrases(phrases),
        "caution": phrases.say(caution) if caution else "",
        "known": {"verdict": result.verdict, "solutions": solutions},
    }
    if result.verdict == Verdict.UNIQUE:
        with Context(**patient(options)) as context:
            level = grade_of(board_of(puzzle), context.clock).grade
        embedded |= {
            "solution": result.solution,
            "grade": capitalised(phrases.level(level)),
            "steps": _page_steps(explain(puzzle, **options).steps),
            "ideas": IDEAS | {"answer": "This digit is taken from the solution."},
        }
    return Template((PLAYER / "alone.html").read_text("utf-8")).substitute(
        language=phrases.language,
        title=escape(puzzle.title or phrases.say("puzzle.untitled")),
        needs_script=escape(phrases.say("player.needs_script")),
        style="\n".join((PLAYER / name).read_text("utf-8") for name in _STYLE_SHEETS),
        # With no "<" in it, no title can end the script element.
        data=json.dumps(embedded, separators=(",", ":")).replace("<", "\\u003c"),
        script=_joined("alone.js", set()),
    )


def player_phrases(phrases: Phrases) -> dict[str, str]:
    """The part of the catalogue that the player's modules use."""
    return phrases.starting("player.", "puzzle.", "rules.heading")


def _page_steps(steps: tuple[Step, ...]) -> list[dict[str, object]]:
    """The steps, with each contradiction in one piece."""
    told = []
    lines: list[str] = []
    for step in steps:
        new_lines = step.text.split("\n")
        if lines:  # a later part of a contradiction opens by repeating what is supposed
            del new_lines[0]
        lines += new_lines
        if step.placed or step.removed:
            # A player's own marks may say more than the explanation's, so they are not quoted.
            text = "\n".join(lines).replace(" is marked ", " is known to be ")
            told.append(reports.step(step) | {"text": text, "links": reports.links(step)})
            lines = []
    return told


def _joined(name: str, seen: set[str]) -> str:
    """A module after those that it imports. They share one scope, so their names all differ."""
    seen.add(name)
    text = (PLAYER / name).read_text("utf-8")
    before = [_joined(other, seen) for other in _IMPORT.findall(text) if other not in seen]
    return "".join([*before, re.sub("(?m)^export ", "", _IMPORT.sub("", text))])
