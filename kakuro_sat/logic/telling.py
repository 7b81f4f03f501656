"""From all the inferences that were drawn to the few that a reader needs, in a good order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kakuro_sat.core.board import Board, Cell
from kakuro_sat.core.digits import BIT, DIGITS, SIZE
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.words import listed
from kakuro_sat.logic.deducer import Inference
from kakuro_sat.logic.marks import Marks, cells_text, either

_GENTLE = 5  # past this rank, a reader is trusted to strike out written digits


@dataclass(frozen=True)
class Step:
    """One deduction. `cells` are those of the runs that it looks at."""

    technique: str
    text: str
    placed: Mapping[Cell, int]
    removed: Mapping[Cell, tuple[int, ...]]
    cells: tuple[Cell, ...]


class Telling:
    def __init__(
        self, board: Board, inferences: Sequence[Inference], unsettled: Mapping[int, int]
    ) -> None:
        """Keeps what lies behind each placed digit, and behind the candidates of `unsettled`."""
        self._board = board
        self._inferences = inferences
        self._marks = marks = Marks(board)
        # When each digit was written, and which inferences rule something out of each cell.
        self._written_at = {
            cell: (at, digit)
            for at, inference in enumerate(inferences)
            for cell, digit in inference.placed.items()
        }
        self._written_at |= {cell: (-1, digit) for cell, digit in board.givens.items()}
        self._history: dict[int, list[int]] = defaultdict(list)
        for at, inference in enumerate(inferences):
            for cell in inference.deduction.keep:
                self._history[cell].append(at)
        self._used: dict[int, set[int]] = defaultdict(set)  # by inference: the cells it is told for
        self._sources: dict[int, set[int]] = defaultdict(set)
        # By inference and cell: digits that are out because a run that it does not quote has them.
        self._crossed: dict[int, dict[int, set[int]]] = defaultdict(dict)
        for cell, mask in unsettled.items():
            self._account_for(cell, marks.every & ~mask, len(inferences))
        for at in reversed(range(len(inferences))):
            inference = inferences[at]
            for cell, digit in inference.placed.items():
                self._used[at].add(cell)
                self._account_for(
                    cell, inference.deduction.keep[cell] & marks.every & ~BIT[digit], at
                )
            if at in self._used:
                for cell, digits in inference.deduction.needs.items():
                    self._account_for(cell, digits, at)

    def _digits_read(self, now: int, cell: int) -> list[int]:
        """The digits that a inference's own text shows to be written in the cell's runs."""
        runs = set(self._marks.runs_of(cell)).intersection(self._inferences[now].deduction.runs)
        written = (
            self._written_at.get(c, (now, 0)) for r in runs for c in self._board.layout.runs[r]
        )
        return [digit for at, digit in written if at < now]

    def _account_for(self, cell: int, digits: int, now: int) -> None:
        """Keep enough earlier inferences to show that the cell cannot hold these digits."""
        for peer in self._board.layout.peers(cell):
            at, digit = self._written_at.get(peer, (now, 0))
            if at < now and digits & BIT[digit]:
                digits ^= BIT[digit]
                if now < len(self._inferences) and digit not in self._digits_read(now, cell):
                    self._crossed[now].setdefault(cell, set()).add(digit)
        ruled_out = {
            at: ~self._inferences[at].deduction.keep[cell] for at in self._history[cell] if at < now
        }
        while digits:
            helpful = [at for at, mask in ruled_out.items() if mask & digits]
            at = max(
                helpful,
                key=lambda at: (cell in self._used.get(at, ()), SIZE[ruled_out[at] & digits]),
            )
            self._used[at].add(cell)
            self._sources[now].add(at)
            digits &= ~ruled_out[at]

    def _cells_seen(self, at: int) -> set[int]:
        runs = self._board.layout.runs
        return {cell for run in self._inferences[at].deduction.runs for cell in runs[run]}

    def _order(self) -> list[int]:
        """Digits are placed in their order. Each removal waits until a step depends on it, or
        would change what it says."""
        told = sorted(self._used)
        follows: dict[int, set[int]] = {}
        readers: dict[int, list[int]] = defaultdict(list)
        writer: dict[int, int] = {}
        for at in told:
            seen = self._cells_seen(at)
            follows[at] = {writer[cell] for cell in seen if cell in writer} | self._sources[at]
            for cell in self._inferences[at].placed:
                follows[at].update(readers.pop(cell, ()))
            for cell in seen.union(*map(self._board.layout.peers, self._used[at])):
                readers[cell].append(at)
            writer |= dict.fromkeys(self._inferences[at].placed, at)
        order: dict[int, None] = {}
        for goal in [at for at in told if self._inferences[at].placed] + told:
            wanted = [goal]
            for at in wanted:
                wanted += [before for before in follows.pop(at, ()) if before not in order]
            order |= dict.fromkeys(sorted(wanted))
        return list(order)

    def steps(self) -> Iterator[Step]:
        marks, place = self._marks, self._board.layout.place
        pencil = [marks.every] * len(marks.fill)  # what the steps alone have left in each cell
        numbers: dict[int, int] = {}
        for at in self._order():
            technique, deduction, placed, _ = self._inferences[at]
            removed = {}
            outcomes = [(marks.name(cell), str(digit)) for cell, digit in placed.items()]
            for cell in sorted(self._used[at] - placed.keys()):
                if gone := marks.candidates[cell] & ~deduction.keep[cell]:
                    removed[place(cell)] = DIGITS[gone]
                    pencil[cell] = left = marks.candidates[cell] = marks.candidates[cell] ^ gone
                    short = SIZE[left] <= max(3, SIZE[gone])
                    outcomes.append(
                        (marks.name(cell), either(left) if short else f"not {either(gone)}")
                    )
            if not outcomes:
                continue
            reason = deduction.reason() or self._why_single(min(placed), pencil)
            if self._crossed[at] and technique.rank <= _GENTLE:
                held = (
                    f"{listed(sorted(d))} for {marks.name(c)}" for c, d in self._crossed[at].items()
                )
                reason += f". Digits in crossing runs rule out {'; '.join(held)}"
            for cell, digit in placed.items():
                marks.write(cell, digit)
            sources = sorted(numbers[source] for source in self._sources[at] if source in numbers)
            numbers[at] = len(numbers) + 1
            see = f" (Uses step{'s' * (len(sources) > 1)} {listed(sources)}.)" if sources else ""
            yield Step(
                technique.name,
                f"{reason}. So {cells_text(outcomes)}.{see}",
                FrozenMap((place(cell), digit) for cell, digit in placed.items()),
                FrozenMap(removed.items()),
                tuple(map(place, sorted(self._cells_seen(at)))),
            )

    def _why_single(self, cell: int, pencil: list[int]) -> str:
        marks = self._marks
        taken = {
            marks.fill[peer]: peer
            for peer in self._board.layout.peers(cell)
            if BIT[marks.fill[peer]] & pencil[cell]
        }
        holders = listed(
            f"{marks.name(peer)} has the {digit}" for digit, peer in sorted(taken.items())
        )
        return f"{marks.name(cell)} could be {either(pencil[cell])}" + (
            f", but {holders}" if taken else ""
        )
