"""Put the moves of a route into words, and make them on the marks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from kakuro_sat.core.board import Cell
from kakuro_sat.core.digits import BIT, DIGITS, ONLY, mask_of
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.words import listed
from kakuro_sat.logic.marks import Deduction, Marks, briefly, cells_text, either
from kakuro_sat.logic.routes import Move
from kakuro_sat.logic.techniques import in_run

_MOST_WORDS = 110


@dataclass(frozen=True)
class Step:
    """One deduction. `cells` are those of the runs that it looks at."""

    technique: str
    text: str
    placed: Mapping[Cell, int]
    removed: Mapping[Cell, tuple[int, ...]]
    cells: tuple[Cell, ...]


class Teller:
    def __init__(self, marks: Marks, pencilled: Mapping[int, int]) -> None:
        self._marks = marks
        self._pencil = dict(pencilled)  # what the reader has in each cell, with nothing struck out

    def tell(self, move: Move) -> Step:
        marks, place = self._marks, self._marks.layout.place
        deduction = self._barest(move)
        left = {cell: marks.candidates[cell] & move.deduction.keep[cell] for cell in move.cells}
        placed = {cell: ONLY[mask] for cell, mask in left.items() if ONLY[mask]}
        removed = {c: marks.candidates[c] ^ mask for c, mask in left.items() if c not in placed}
        outcomes = [(marks.name(c), briefly(mask, marks.candidates[c])) for c, mask in left.items()]
        sentences = [deduction.reason(), *(self._last_doubts(cell, deduction) for cell in placed)]
        text = ". ".join([*filter(None, sentences), f"So {cells_text(outcomes)}."])
        for cell, mask in left.items():
            marks.candidates[cell] = self._pencil[cell] = mask
        for cell, digit in placed.items():
            marks.write(cell, digit)
        seen = {cell for run in deduction.runs for cell in marks.layout.runs[run]}
        return Step(
            move.technique.name,
            text,
            FrozenMap((place(cell), digit) for cell, digit in placed.items()),
            FrozenMap((place(cell), DIGITS[gone]) for cell, gone in removed.items() if gone),
            tuple(map(place, sorted(seen))),
        )

    def _barest(self, move: Move) -> Deduction:
        """The same outcome, from today's marks, citing as few of them as it can."""
        marks, best = self._marks, move.deduction

        def will_do(other: Deduction) -> bool:
            keep = move.deduction.keep
            return all(
                marks.candidates[c] & other.keep.get(c, -1) == marks.candidates[c] & keep[c]
                for c in move.cells
            )

        if not (look := move.technique.in_run):
            return again if (again := best.again()) and will_do(again) else best
        (run,) = best.runs
        cells = marks.open[run]
        rest = marks.rest(run)._replace(wanted=tuple(map(cells.index, move.cells)))
        if (fresh := in_run(look, marks, run, rest)) and will_do(fresh):
            best = fresh
        # A list of whole arrangements only grows longer without the marks.
        for at in (
            ()
            if move.technique.name == "arrangements"
            else sorted(range(len(cells)), key=lambda at: cells[at] not in move.cells)
        ):
            looser = rest._replace(masks=(*rest.masks[:at], rest.free, *rest.masks[at + 1 :]))
            if (found := in_run(look, marks, run, looser)) and will_do(found):
                rest, best = looser, found
        return best

    def _last_doubts(self, cell: int, deduction: Deduction) -> str:
        """Why the cell takes no other digit that the deduction would allow."""
        marks = self._marks
        options = deduction.keep[cell] & marks.every & ~deduction.needs.get(cell, 0)
        if options != marks.every:  # the reason has told of the digits written in its runs
            runs = set(deduction.runs).intersection(marks.runs_of(cell))
            options &= ~mask_of(digit for run in runs for digit in marks.written[run])
        if ONLY[options]:
            return ""
        pencil = self._pencil.get(cell, marks.every)
        holders = {
            marks.fill[peer]: marks.name(peer)
            for peer in marks.layout.peers(cell)
            if BIT[marks.fill[peer]] & options & pencil
        }
        taken = listed(f"{name} has the {digit}" for digit, name in sorted(holders.items()))
        if len(holders) > 2:
            taken = f"{marks.name(cell)} shares a run with {listed(sorted(holders))}"
        if ONLY[options & ~mask_of(holders)]:
            return taken
        marked = f"{marks.name(cell)} is marked {either(pencil)}"
        return f"{marked}, but {taken}" if taken else marked


def in_parts(step: Step) -> Iterator[Step]:
    """A long contradiction as several steps. Only the last of them removes anything."""
    opening, *lines = step.text.split("\n")
    part = [opening]
    for at, line in enumerate(lines[:-1]):
        # The verdict stays with the last link.
        coming = lines[at:] if at == len(lines) - 2 else [line]
        if part[1:] and len(" ".join(part + coming).split()) > _MOST_WORDS:
            yield Step("supposition", "\n".join(part), FrozenMap(), FrozenMap(), step.cells)
            part = [opening.replace("Suppose", "Go on supposing")]
        part.append(line)
    yield replace(step, text="\n".join(part + lines[-1:]))
