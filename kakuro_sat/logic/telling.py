"""Put the moves of a route into words, and make them on the marks.

A step's text has up to three parts: the technique's reason; for a cell that gets its digit, why no
other digit that the reason allows will do; and the outcome, which starts with "So". Together they
are its conclusion. A contradiction has its links before that, one on each line.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from kakuro_sat.core.board import Cell
from kakuro_sat.core.digits import BIT, DIGITS, ONLY, mask_of
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.words import listed
from kakuro_sat.logic.marks import ChainLine, Deduction, Marks, Rest
from kakuro_sat.logic.phrases import briefly, cells_text, either
from kakuro_sat.logic.techniques import in_run
from kakuro_sat.logic.waves import Move

# A chain is split into steps of about a paragraph, so that each fits under a picture of the grid.
_MOST_WORDS = 110
# Up to so many cells are named as holding a digit. Beyond that, only the digits are.
_MOST_HOLDERS = 2


@dataclass(frozen=True)
class Link:
    """One line of a contradiction: the cells to look at, and what it assumes some to be."""

    text: str
    cells: tuple[Cell, ...]
    assumed: Mapping[Cell, tuple[int, ...]]


@dataclass(frozen=True)
class Step:
    """One deduction. `cells` are those of the runs that it looks at.

    The step that ends a contradiction has all of it in `links`, from the assumption on, and
    `conclusion` is the text that follows them. `relies_on` has the cells whose candidates it uses.
    """

    technique: str
    text: str
    placed: Mapping[Cell, int]
    removed: Mapping[Cell, tuple[int, ...]]
    cells: tuple[Cell, ...]
    links: tuple[Link, ...] = field(default=(), repr=False, compare=False)
    conclusion: str = field(default="", repr=False, compare=False)
    relies_on: tuple[Cell, ...] = field(default=(), repr=False, compare=False)


class Teller:
    """Tells moves in order, and keeps track of the marks that a reader would have made.

    Without `quotes_marks`, it says what a cell is known to be, and not what it is marked. That
    suits a reader whose own marks may say more.
    """

    def __init__(
        self, marks: Marks, pencilled: Mapping[int, int], quotes_marks: bool = True
    ) -> None:
        self._marks = marks
        self._is_marked = "is marked" if quotes_marks else "is known to be"
        self._pencil = dict(pencilled)  # what the reader has in each cell, with nothing struck out

    def tell(self, move: Move) -> Step:
        marks, place = self._marks, self._marks.layout.place
        deduction = self._with_fewest_marks(move)
        before = {cell: marks.candidates[cell] for cell in move.cells}
        left = {cell: mask & move.deduction.keep[cell] for cell, mask in before.items()}
        placed = {cell: ONLY[mask] for cell, mask in left.items() if ONLY[mask]}
        removed = {cell: before[cell] & ~mask for cell, mask in left.items() if cell not in placed}
        outcomes = [(marks.name(cell), briefly(mask, before[cell])) for cell, mask in left.items()]
        sentences = [deduction.reason(), *(self._why_no_other(cell, deduction) for cell in placed)]
        conclusion = ". ".join([*filter(None, sentences), f"So {cells_text(outcomes)}."])
        chain = deduction.chain()
        links = tuple(map(self._link, chain))
        cited = [cell for line in chain for cell in line.cited] if chain else deduction.needs
        for cell, mask in left.items():
            marks.candidates[cell] = self._pencil[cell] = mask
        for cell, digit in placed.items():
            marks.write(cell, digit)
        seen = {cell for run in deduction.runs for cell in marks.layout.runs[run]}
        return Step(
            move.technique.name,
            "\n".join([*_lines_of(links), conclusion]),
            FrozenMap((place(cell), digit) for cell, digit in placed.items()),
            FrozenMap((place(cell), DIGITS[gone]) for cell, gone in removed.items() if gone),
            tuple(map(place, sorted(seen))),
            links,
            conclusion,
            tuple(map(place, sorted({*cited, *move.cells}))),
        )

    def _link(self, line: ChainLine) -> Link:
        place = self._marks.layout.place
        assumed = FrozenMap((place(cell), DIGITS[mask]) for cell, mask in line.candidates.items())
        return Link(line.text, tuple(map(place, line.cells)), assumed)

    def _rest_to_tell(self, run: int, move: Move) -> Rest:
        """What is left of the run, with all that the words need beyond what a search does."""
        marks = self._marks
        cells, crossing = marks.open[run], marks.layout.crossing(run)
        return marks.rest(run)._replace(
            wanted=tuple(map(cells.index, move.cells)),
            crossed=tuple(mask_of(marks.written[crossing[cell]]) for cell in cells),
            crossed_way=marks.layout.direction(crossing[cells[0]]),
        )

    def _with_fewest_marks(self, move: Move) -> Deduction:
        """The same outcome, from the marks as they stand, citing as few of them as it can."""
        marks, best = self._marks, move.deduction

        def will_do(other: Deduction) -> bool:
            for cell in move.cells:
                candidates = marks.candidates[cell]
                wanted = candidates & move.deduction.keep[cell]
                if (candidates & other.keep.get(cell, candidates)) != wanted:
                    return False
            return True

        look = move.technique.in_run
        if not look:
            again = best.again()
            return again if again and will_do(again) else best
        (run,) = best.runs
        cells = marks.open[run]
        rest = self._rest_to_tell(run, move)
        if (fresh := in_run(look, marks, run, rest)) and will_do(fresh):
            best = fresh
        if move.technique.cites_all_marks:
            return best
        # Forget one cell's marks at a time, starting with the cells that the move narrows, and go
        # on without them if the technique still finds the same.
        for at in sorted(range(len(cells)), key=lambda at: cells[at] not in move.cells):
            looser = rest._replace(masks=(*rest.masks[:at], rest.free, *rest.masks[at + 1 :]))
            if (found := in_run(look, marks, run, looser)) and will_do(found):
                rest, best = looser, found
        return best

    def _why_no_other(self, cell: int, deduction: Deduction) -> str:
        """Why the cell takes no other digit that the deduction would allow."""
        marks = self._marks
        options = deduction.keep[cell] & marks.every & ~deduction.needs.get(cell, 0)
        if options != marks.every:  # the reason has told of the digits written in its runs
            runs = set(deduction.runs).intersection(marks.runs_of(cell))
            options &= ~mask_of(digit for run in runs for digit in marks.written[run])
        if ONLY[options]:
            return ""
        pencil = self._pencil.get(cell, marks.every)
        # For each digit still in doubt that is written in one of the cell's runs: where it is.
        holders = {
            marks.fill[peer]: marks.name(peer)
            for peer in marks.layout.peers(cell)
            if BIT[marks.fill[peer]] & options & pencil
        }
        taken = listed(f"{name} has the {digit}" for digit, name in sorted(holders.items()))
        if len(holders) > _MOST_HOLDERS:
            taken = f"{marks.name(cell)} shares a run with {listed(sorted(holders))}"
        if ONLY[options & ~mask_of(holders)]:
            return taken
        marked = f"{marks.name(cell)} {self._is_marked} {either(pencil)}"
        return f"{marked}, but {taken}" if taken else marked


def _lines_of(links: Sequence[Link]) -> list[str]:
    """The assumption, and under it a list of what follows from it."""
    return [f"  - {link.text}" if at else link.text for at, link in enumerate(links)]


def in_parts(step: Step) -> Iterator[Step]:
    """Split a long contradiction into several steps. Only the last of them removes anything."""
    if not step.links:
        yield step
        return
    ((cell, (digit,)),) = step.links[0].assumed.items()
    opening, *lines = _lines_of(step.links)
    lines[-1] += f"\n{step.conclusion}"  # so that it stays with the last link
    part = [opening]
    for line in lines:
        has_a_link = len(part) > 1
        if has_a_link and len(" ".join([*part, line]).split()) > _MOST_WORDS:
            yield Step("assumption", "\n".join(part), FrozenMap(), FrozenMap(), step.cells)
            part = [f"Go on assuming that {cell} is {digit}."]
        part.append(line)
    yield replace(step, text="\n".join(part))
