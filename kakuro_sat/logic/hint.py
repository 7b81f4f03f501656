"""One step from a solver's own position, told in stages."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Unpack

from kakuro_sat.core.board import Cell
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import Answer
from kakuro_sat.core.words import counted, listed
from kakuro_sat.logic.marks import Marks
from kakuro_sat.logic.position import PencilMarks, Position, position_of
from kakuro_sat.logic.routes import Guide
from kakuro_sat.logic.techniques import IDEAS
from kakuro_sat.logic.telling import Step, Teller
from kakuro_sat.solving.context import Context, Options, with_default_timeout

# An area or a chain can have dozens of runs, and a few are enough to say where to look.
_MOST_RUNS_NAMED = 6


@dataclass(frozen=True)
class Hint:
    """The three stages are `look`, `idea` and `step`. With no step to give, `look` says why.

    `distance` counts the steps to the next digit, this one included. `candidates` has the step's
    open cells as they are before it. `wrong` and `lost` are as in an Explanation.
    """

    verdict: Verdict
    look: str
    idea: str = ""
    step: Step | None = None
    distance: int | None = None
    candidates: Mapping[Cell, tuple[int, ...]] = FrozenMap()
    wrong: Mapping[Cell, int] = FrozenMap()
    lost: tuple[Cell, ...] = ()
    solved: bool = False

    @property
    def outlook(self) -> str:
        """How far off the next digit is, in words."""
        if not self.distance:
            return ""
        if self.distance == 1:
            return "This step gives a digit."
        return f"The next digit is {counted(self.distance - 1, 'step')} beyond this one."


def hint(
    puzzle: Puzzle,
    answer: Answer | None = None,
    *,
    marks: PencilMarks | None = None,
    **options: Unpack[Options],
) -> Hint:
    """A mistake, if there is one, and otherwise the first step of the shortest way to a digit.

    Raises VerdictError if the puzzle has no solution.
    """
    with Context(**with_default_timeout(options)) as context:
        position = position_of(puzzle, answer, marks, context)
        if position.wrong or position.lost:
            return _mistake(position)
        sheet = Marks(position.board, position.pencilled)
        if not sheet.open_cells():
            return Hint(position.verdict, "Every cell is filled, and rightly.", solved=True)
        context.deadline.task = "deducing"
        guide = Guide(sheet, context.deadline)
        route = guide.route()
        moves = route or guide.dead_end()
    if not moves:
        return Hint(position.verdict, f"There is no hint: {position.stuck}.")
    layout = sheet.layout
    technique, deduction, _ = moves[0]
    runs = list(dict.fromkeys(deduction.runs))
    candidates = FrozenMap(
        (layout.place(cell), DIGITS[sheet.candidates[cell]])
        for cell in sorted({cell for run in runs for cell in sheet.open[run]})
    )
    look = f"Look at {listed(map(layout.name, runs), most=_MOST_RUNS_NAMED)}."
    step = Teller(sheet, position.pencilled).tell(moves[0])
    distance = len(route) if route else None
    return Hint(position.verdict, look, technique.idea, step, distance, candidates)


def _mistake(position: Position) -> Hint:
    """Point to the first wrong digit or, if there is none, to the first wrong marks."""
    layout, wrong = position.board.layout, FrozenMap(position.wrong.items())
    cell = next(iter(wrong or position.lost))
    run = layout.across[layout.index(cell)]
    cells = tuple(map(layout.place, layout.runs[run]))
    if wrong:
        what, text = "A digit is wrong", f"{cell} is not {wrong[cell]}: erase it."
        step = Step("wrong-digit", text, FrozenMap(), FrozenMap([(cell, (wrong[cell],))]), cells)
    else:
        what = "Some pencil marks are wrong"
        text = f"The marks in {cell} have lost the right digit: erase them."
        step = Step("wrong-marks", text, FrozenMap(), FrozenMap(), cells)
    others = len(wrong) + len(position.lost) - 1
    if others:
        verb = "is" if others == 1 else "are"
        more = counted(others, "more cell").capitalize()
        step = replace(step, text=f"{text} {more} {verb} wrong.")
    look = f"{what}. Look at {layout.name(run)}."
    return Hint(
        position.verdict, look, IDEAS[step.technique], step, wrong=wrong, lost=position.lost
    )
