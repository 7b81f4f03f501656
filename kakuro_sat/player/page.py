"""One HTML file that plays a puzzle, made of the workbench's own player."""

import json
from hashlib import sha256
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote

from kakuro_sat import reports
from kakuro_sat.core.puzzle import Puzzle, board_of, with_remarks
from kakuro_sat.core.results import Verdict
from kakuro_sat.drawing.parts import described
from kakuro_sat.formats.json_puzzle import as_data
from kakuro_sat.i18n.phrases import Phrases, capitalised
from kakuro_sat.logic.explain import explanation_of
from kakuro_sat.logic.grade import grade_of
from kakuro_sat.logic.position import position_of
from kakuro_sat.logic.techniques import IDEAS
from kakuro_sat.ownership.seals import sealed
from kakuro_sat.player.inlining import inlined_page
from kakuro_sat.solving.context import Context, Options, with_default_timeout
from kakuro_sat.solving.verdict import solve, verify

INDEX = "index.html"  # of a folder of these pages
_CAUTIONS = {
    Verdict.MULTIPLE: "player.caution_multiple",
    Verdict.NONE: "player.caution_none",
    Verdict.UNKNOWN: "player.caution_unknown",
}
_STYLE_SHEETS = ("ui/style.css", "board/board.css", "ui/layout.css")


class Playable(NamedTuple):
    """What a page is made from. A puzzle that is not unique has no `level`."""

    data: dict[str, Any]
    level: str
    phrases: Phrases

    def alone(self) -> bytes:
        return self._page(links="")

    def linked(self, following: str) -> bytes:
        """With links to the index beside it, and to the file of the next puzzle if there is one."""
        links = f'<a href="{INDEX}">{escape(self.phrases.say("player.all_puzzles"))}</a>'
        if following:
            label = escape(self.phrases.say("player.next_puzzle"))
            links += f' <a rel="next" href="{quote(following)}">{label}</a>'
        return self._page(f'<nav id="links">{links}</nav>')

    def _page(self, links: str) -> bytes:
        title = self.data["puzzle"].get("title") or self.phrases.say("puzzle.untitled")
        page = inlined_page(
            "alone",
            _STYLE_SHEETS,
            self.data,
            language=self.phrases.language,
            title=escape(title),
            needs_script=escape(self.phrases.say("player.needs_script")),
            links=links,
        )
        return sealed(page.encode(), "page")


def playable(puzzle: Puzzle, style: str, phrases: Phrases, options: Options) -> Playable:
    data = {key: value for key, value in as_data(puzzle).items() if key != "fill"}
    result = solve(puzzle, **with_default_timeout(options))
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
    # A puzzle that may have been misread gets no grade, but a solver still gets its hints.
    as_read = (
        verify(with_remarks(puzzle, ()), **with_default_timeout(options))
        if puzzle.doubts
        else result
    )
    if as_read.verdict == Verdict.UNIQUE:
        embedded |= {
            "solution": as_read.solution,
            "steps": _page_steps(puzzle, options),
            "ideas": IDEAS | {"answer": "This digit is taken from the solution."},
        }
    if result.verdict != Verdict.UNIQUE:
        return Playable(embedded, "", phrases)
    with Context(**with_default_timeout(options)) as context:
        level = grade_of(board_of(puzzle), context.deadline).grade
    embedded["grade"] = capitalised(phrases.level(level))
    return Playable(embedded, level, phrases)


def player_phrases(phrases: Phrases) -> dict[str, str]:
    """The part of the catalogue that the player's modules use."""
    return phrases.starting("player.", "puzzle.", "rules.heading")


def _page_steps(puzzle: Puzzle, options: Options) -> list[reports.Json]:
    """The steps that change the board. The last step of a long contradiction has all its links."""
    with Context(**with_default_timeout(options)) as context:
        start = position_of(puzzle, None, None, context)
        steps = explanation_of(start, context.deadline, quotes_marks=False).steps
    return [reports.step_for_page(step) for step in steps if step.placed or step.removed]
