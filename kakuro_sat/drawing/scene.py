"""Which part goes on which cell, for a puzzle and whatever is shown on it.

A scene is a list of stamps, and has no sizes or colours. A clue of 16 across in r2c1 is two stamps:
the part "clue", and over it the part "across" with the text "16". parts.py says how each part
looks, and svg.py and pdf.py draw the stamps in order.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kakuro_sat.core.board import Cell, Solution, as_fill
from kakuro_sat.core.digits import DIGITS, MAX_DIGITS, mask_of
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle, board_of
from kakuro_sat.core.rules import check
from kakuro_sat.logic.marks import Marks

if TYPE_CHECKING:
    from kakuro_sat.core.edits import Clue
    from kakuro_sat.diagnosis.findings import Diagnosis
    from kakuro_sat.i18n.phrases import Phrases
    from kakuro_sat.logic.hint import Hint
    from kakuro_sat.logic.position import PencilMarks
    from kakuro_sat.logic.telling import Step

# A caption names up to so many clues of a conflict. The picture marks them all.
_MOST_NAMED = 12


class Stamp(NamedTuple):
    """A part, by its name in parts.py, on a cell. `text` is for the part's label."""

    part: str
    cell: Cell
    text: str = ""


class Scene(NamedTuple):
    """Stamps are drawn in order."""

    rows: int
    cols: int
    stamps: list[Stamp]
    titles: Sequence[str] = ()  # ever shorter ones, of which the first with fewest lines is drawn
    caption: str = ""
    name: str = ""  # what a file of it calls itself, which is not drawn


def _squares(puzzle: Puzzle) -> Iterator[tuple[Cell, Black | int]]:
    for r, row in enumerate(puzzle.grid, 1):
        for c, square in enumerate(row, 1):
            yield Cell(r, c), square


def _grid(
    puzzle: Puzzle, under: Sequence[Stamp] = (), over: Sequence[Stamp] = (), caption: str = ""
) -> Scene:
    """The puzzle in layers: its cells, `under`, its clues, givens and emblems, and `over`."""
    ground, numbers = [], []
    marked = {(stamp.part, stamp.cell) for stamp in under}
    for cell, square in _squares(puzzle):
        if isinstance(square, int):
            ground.append(Stamp("white", cell))
            if square:
                numbers.append(Stamp("given", cell, str(square)))
            continue
        ground.append(Stamp("block" if square == BLOCK else "clue", cell))
        for side, total in square._asdict().items():
            # A conflict mark brings its own number.
            if total and (f"conflict {side}", cell) not in marked:
                numbers.append(Stamp(side, cell, str(total)))
    for cell, part in puzzle.highlights:
        ground.append(Stamp("highlighted white" if part == "cell" else f"highlighted {part}", cell))
    ground += [*_seams(puzzle), *_frame(puzzle)]
    numbers += [Stamp(f"{part} emblem", cell) for cell, part in puzzle.highlights]
    return Scene(puzzle.rows, puzzle.cols, [*ground, *under, *numbers, *over], caption=caption)


def title_of(puzzle: Puzzle, phrases: Phrases) -> str:
    """The puzzle's title and its author, as far as it has them."""
    if puzzle.title and puzzle.author:
        return phrases.say("puzzle.title_and_author", title=puzzle.title, author=puzzle.author)
    return puzzle.title or puzzle.author


def titled(scene: Scene, puzzle: Puzzle, phrases: Phrases, label: str, may_shorten: bool) -> Scene:
    """Put the puzzle's title and a label above the grid, and name any unusual digits below."""

    def labelled(title: str) -> str:
        if title and label:
            return phrases.say("puzzle.title_and_label", title=title, label=label)
        return title or label

    titles = [labelled(title_of(puzzle, phrases))]
    if may_shorten:
        titles += filter(None, [labelled(puzzle.title), label])
    caption = scene.caption
    if puzzle.digits != MAX_DIGITS:
        caption = f"{phrases.say('puzzle.digits', digits=puzzle.digits)} {caption}".strip()
    name = titles[0] or phrases.say("puzzle.untitled")
    return scene._replace(titles=titles, caption=caption, name=name)


def _seams(puzzle: Puzzle) -> Iterator[Stamp]:
    """The edges at which two black cells meet."""
    black = {cell for cell, square in _squares(puzzle) if isinstance(square, Black)}
    for cell in sorted(black):
        if Cell(cell.row, cell.col + 1) in black:
            yield Stamp("right seam", cell)
        if Cell(cell.row + 1, cell.col) in black:
            yield Stamp("lower seam", cell)


def _frame(puzzle: Puzzle) -> Iterator[Stamp]:
    for row in range(1, puzzle.rows + 1):
        yield from (Stamp("left edge", Cell(row, 1)), Stamp("right edge", Cell(row, puzzle.cols)))
    for col in range(1, puzzle.cols + 1):
        yield from (Stamp("top edge", Cell(1, col)), Stamp("bottom edge", Cell(puzzle.rows, col)))


def moved(stamps: Sequence[Stamp], down: int, right: int) -> list[Stamp]:
    return [Stamp(part, Cell(row + down, col + right), text) for part, (row, col), text in stamps]


def _labelled(scene: Scene) -> Scene:
    """Add a margin of row and column names, for a caption that names cells."""
    stamps = moved(scene.stamps, 1, 1)
    stamps += [Stamp("row label", Cell(r + 1, 1), f"r{r}") for r in range(1, scene.rows + 1)]
    stamps += [Stamp("column label", Cell(1, c + 1), f"c{c}") for c in range(1, scene.cols + 1)]
    return scene._replace(rows=scene.rows + 1, cols=scene.cols + 1, stamps=stamps)


def plain(puzzle: Puzzle) -> Scene:
    return _grid(puzzle)


def _digits(puzzle: Puzzle, rows: Solution, part: str = "digit") -> list[Stamp]:
    """The digits that `rows` has in the cells that the puzzle leaves empty."""
    stamps = []
    for cell, square in _squares(puzzle):
        if square == 0 and (digit := rows[cell.row - 1][cell.col - 1]):
            stamps.append(Stamp(part, cell, str(digit)))
    return stamps


def solved(puzzle: Puzzle, rows: Solution, part: str = "digit") -> Scene:
    """The puzzle with its solution written in, each digit as this `part`."""
    if faults := check(puzzle, rows).faults:
        raise InputError(f"the solution does not fit the puzzle: {faults[0].text}")
    return _grid(puzzle, over=_digits(puzzle, rows, part))


def answer_key(puzzle: Puzzle, rows: Solution, has_seams: bool) -> Scene:
    """Digits and blocks only, which stays legible at a small size.

    Seams would make a maze of a newspaper's tiny answer. A book's answers are larger and stand
    close together, and proofreading needs the seams to see where each one ends.
    """
    digits = [(cell, rows[cell.row - 1][cell.col - 1]) for cell, _ in _squares(puzzle)]
    stamps = [Stamp("white" if digit else "block", cell) for cell, digit in digits]
    # With no sums, a clue's dot would look like a speck of dirt.
    circled = [cell for cell, part in puzzle.highlights if part == "cell"]
    stamps += [
        Stamp(part, cell) for part in ("highlighted white", "cell emblem") for cell in circled
    ]
    if has_seams:
        stamps += _seams(puzzle)
    stamps += _frame(puzzle)
    stamps += [Stamp("answer", cell, str(digit)) for cell, digit in digits if digit]
    return Scene(puzzle.rows, puzzle.cols, stamps)


def diagnosed(puzzle: Puzzle, found: Diagnosis, phrases: Phrases) -> Scene:
    """The clues that conflict, or else the solution with the candidates of any open cells."""
    if found.conflict:
        marks = [
            Stamp(f"conflict {clue.kind}", clue.cell, str(clue.value)) for clue in found.conflict
        ]
        caption = phrases.say("puzzle.conflict", clues=_named(found.conflict, phrases))
        return _labelled(_grid(puzzle, marks, caption=caption))
    digits = _digits(puzzle, found.solution) if found.solution else []
    over = [stamp for stamp in digits if stamp.cell not in found.open]
    for cell, options in found.open.items():
        over += [Stamp(f"candidate {digit}", cell, str(digit)) for digit in options]
    if found.open:
        caption = phrases.say("puzzle.open_cells")
        if not found.complete:
            caption += " " + phrases.say("puzzle.out_of_time")
        return _grid(puzzle, [Stamp("focus", cell) for cell in found.open], over, caption)
    if found.reason:  # it may name cells
        return _labelled(_grid(puzzle, over=over, caption=found.reason))
    return _grid(puzzle, over=over, caption=phrases.say("puzzle.unique"))


def _named(clues: Sequence[Clue], phrases: Phrases) -> str:
    names = [f"{clue.cell} {phrases.say(f'puzzle.{clue.kind}')} {clue.value}" for clue in clues]
    if len(names) > _MOST_NAMED + 1:  # "1 more" would be no shorter than its name
        more = phrases.say("puzzle.more_clues", count=len(names) - _MOST_NAMED)
        names = [*names[:_MOST_NAMED], more]
    return phrases.listed(names)


def at_step(
    puzzle: Puzzle, steps: Sequence[Step], answer: Solution | None, pencilled: PencilMarks
) -> Scene:
    """The last of the steps, on the grid as the answer and the other steps leave it."""
    *earlier, step = steps
    board = board_of(puzzle)
    index = board.layout.index
    written = {cell: digit for cell, digit in enumerate(as_fill(answer or ())) if digit}
    board = board._replace(givens={**written, **board.givens})
    masks = {index(cell): mask_of(digits) for cell, digits in pencilled.items() if digits}
    marks = Marks(board, masks)
    # Candidates are shown only where the step looks, or where the reader has had cause to mark.
    shown = {*step.removed, *pencilled, *step.cells}
    for done in earlier:
        shown.update(done.removed)
        for cell, digits in done.removed.items():
            marks.candidates[index(cell)] &= ~mask_of(digits)
        for cell, digit in done.placed.items():
            marks.write(index(cell), digit)
    candidates = {
        cell: DIGITS[marks.candidates[index(cell)]] for cell in shown if not marks.fill[index(cell)]
    }
    rows = marks.layout.as_rows(marks.fill)
    return _stepped(puzzle, step, rows, candidates, f"Step {len(steps)}. {step.text}")


def hinted(puzzle: Puzzle, hint: Hint, answer: Solution | None, pencilled: PencilMarks) -> Scene:
    if not hint.step:
        return _grid(puzzle, over=_digits(puzzle, answer) if answer else (), caption=hint.look)
    caption = f"{hint.step.text} {hint.outlook}".strip()
    # A hint tells of its first mistake only.
    wrong = [*hint.wrong, *hint.lost][:1]
    return _stepped(puzzle, hint.step, answer, {**pencilled, **hint.candidates}, caption, wrong)


def _stepped(
    puzzle: Puzzle,
    step: Step,
    rows: Solution | None,
    candidates: PencilMarks,
    caption: str,
    wrong: Sequence[Cell] = (),
) -> Scene:
    """One step: its runs picked out, its digits placed, and what it removes struck through."""
    over = _digits(puzzle, rows) if rows else []
    over += [Stamp("new digit", cell, str(digit)) for cell, digit in step.placed.items()]
    for cell in sorted(candidates.keys() - step.placed.keys()):
        for digit in candidates[cell]:
            kind = "removed" if digit in step.removed.get(cell, ()) else "candidate"
            over.append(Stamp(f"{kind} {digit}", cell, str(digit)))
    under = [Stamp("wrong" if cell in wrong else "focus", cell) for cell in step.cells]
    return _labelled(_grid(puzzle, under, over, caption))
