"""Each lesson of a book is held to the deducer, in its picture and in its sentences."""

import re
from collections import defaultdict
from itertools import permutations, product

import pypdf
import pypdfium2 as pdfium
import pytest

from kakuro_sat import book, loads
from kakuro_sat.books.lessons import EXAMPLES, examples_for
from kakuro_sat.books.pages.lessons import pictures_of
from kakuro_sat.core.digits import DIGITS, MAX_DIGITS, mask_of
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.drawing.parts import parts_of
from kakuro_sat.i18n.phrases import LANGUAGES, phrases_for
from kakuro_sat.logic.deducer import Deducer
from kakuro_sat.logic.grade import level_of
from kakuro_sat.logic.marks import Marks
from kakuro_sat.logic.techniques import NAMED, TECHNIQUES
from kakuro_sat.system.deadline import Deadline
from tests import running
from tests.support import ROOT

each_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda one: one.name)
ENGLISH = phrases_for("en")
# With few digits the table of combinations is short, and a book is quick to make.
PUZZLES = {
    "beginner": "# digits: 5\nX 5\\ 9\\\n\\9 . .\n\\5 . .",
    "easy": "# digits: 5\nX 5\\ 6\\ X\n\\4 . . 5\\\n\\6 . . .\nX \\6 . .",
    "expert": r"""# digits: 6
6 6
X X 10\ 6\ X X
X 11\8 . . 13\ 8\
\18 . . . . .
\3 . . 8\5 . .
\18 . . . . .
X X \4 . . X
""",
}


class Step:
    """The deducer's next step in an example's position, with cells by their letters."""

    def __init__(self, example, digits=MAX_DIGITS, hardest=TECHNIQUES[-1].rank):
        self.board = board = board_of(example.puzzle)._replace(digits=digits)
        self.letters = {board.layout.index(cell): name for name, cell in example.cells.items()}
        pencilled = {
            cell: mask_of(example.marks[name])
            for cell, name in self.letters.items()
            if name in example.marks
        }
        self.marks = Marks(board, pencilled)
        self.before = self.by_letter(self.marks.candidates)
        deducer = Deducer(board, Deadline(), hardest)
        deducer.marks.candidates[:] = self.marks.candidates
        self.inference = next(deducer.inferences(), None)
        if not self.inference:
            return
        self.runs = self.inference.deduction.runs
        self.clue = board.sums[self.runs[0]]
        after = self.by_letter(deducer.marks.candidates)
        self.result, self.gone = {}, {}
        for cell in self.inference.deduction.keep:
            name = self.letters[cell]
            if after[name] != self.before[name] or cell in self.inference.placed:
                self.result[name] = after[name]
                self.gone[name] = sorted(set(self.before[name]) - set(after[name]))

    def by_letter(self, masks):
        return {name: DIGITS[masks[cell]] for cell, name in self.letters.items()}

    def sets(self, run):
        return sorted(DIGITS[mask] for mask in self.marks.rest(run).sets())

    def sum_and_sets(self, run):
        return [self.board.sums[run], *joined(self.sets(run))]

    def only_change(self):
        ((name, left),) = self.result.items()
        return name, left


def joined(lists):
    return [item for items in lists for item in items]


def last_cell(step):
    name, (digit,) = step.only_change()
    written = step.marks.written[step.runs[0]]
    return [step.clue, *written, name, step.clue, *written, digit]


def magic(step):
    return [*step.sum_and_sets(step.runs[0]), *step.result]


def possible_digits(step):
    name, (digit,) = step.only_change()
    return [*joined(map(step.sum_and_sets, step.runs)), digit, name]


def single_candidate(step):
    name, (digit,) = step.only_change()
    (written,) = step.marks.written[step.runs[0]]
    return [name, *sorted([written, digit]), written, digit, name]


def bounds(step):
    name, left = step.only_change()
    least = {other: min(marks) for other, marks in step.before.items() if other != name}
    assert step.clue - sum(least.values()) == max(left)
    return [*joined(least.items()), name, step.clue, *least.values(), max(left), *step.gone[name]]


def one_home(step):
    name, (digit,) = step.only_change()
    return [*step.sum_and_sets(step.runs[0]), digit, name]


def pairing(step):
    name, left = step.only_change()
    (gone,) = step.gone[name]
    (other,) = step.before.keys() - {name}
    return [step.clue, gone, name, step.clue - gone, other, name, *left]


def fitting_sets(step):
    dropped, kept = step.sets(step.runs[0])
    (unmarked,) = set(dropped) - set(joined(step.before.values()))
    (gone,) = set(joined(step.gone.values()))
    return [step.clue, *dropped, *kept, unmarked, gone, *step.result]


def naked_group(step):
    pair = [step.letters[cell] for cell in step.inference.deduction.needs]
    (left,) = set(step.result.values())
    return [*pair, *step.before[pair[0]], *left, *step.result]


def hidden_group(step):
    (left,) = set(step.result.values())
    return [*step.sum_and_sets(step.runs[0]), *left, *step.result]


def arrangements(step):
    name, _ = step.only_change()
    orders = [
        order
        for order in product(*step.before.values())
        if sum(order) == step.clue and len(set(order)) == len(order)
    ]
    return [step.clue, *joined(orders), *step.gone[name], name]


def clues_and_totals(step):
    clues = {"across": [], "down": []}
    for run in step.runs:
        clues[step.board.layout.direction(run)].append(step.board.sums[run])
    across, down = sum(clues["across"]), sum(clues["down"])
    return [*clues["across"], across, *clues["down"], down], across, down


def area_totals(step):
    name, (digit,) = step.only_change()
    sums, across, down = clues_and_totals(step)
    return [name, *sums, name, across, down, digit]


def two_ways_out(step):
    sums, across, down = clues_and_totals(step)
    pairs = [pair for pair in product(*step.result.values()) if sum(pair) == across - down]
    return [*sums, *step.result, *step.result, across, down, across - down, *joined(pairs)]


def contradiction(step):
    name, _ = step.only_change()
    (gone,) = step.gone[name]
    _, in_the_row, *in_the_columns, broken = step.inference.deduction.chain()
    assert broken.text.endswith("A digit would repeat.")

    def forced(link):
        ((cell, mask),) = link.candidates.items()
        return [step.letters[cell], *DIGITS[mask]]

    told = [name, gone, *forced(in_the_row)]
    for run, link in zip(step.runs[1:], in_the_columns, strict=False):
        told += [step.board.sums[run], *forced(link)]
    return [*told, name, gone]


# For each example, the numbers and letters that its sentences must have, in order.
TOLD = {
    "last-cell": last_cell,
    "magic": magic,
    "possible-digits": possible_digits,
    "single-candidate": single_candidate,
    "bounds": bounds,
    "one-home": one_home,
    "pairing": pairing,
    "fitting-sets": fitting_sets,
    "naked-group": naked_group,
    "hidden-group": hidden_group,
    "arrangements": arrangements,
    "area-totals": area_totals,
    "two-ways-out": two_ways_out,
    "contradiction": contradiction,
}


def taught(levels):
    return {
        level: [example.technique for example in examples if not example.sequel]
        for level, examples in examples_for(levels).items()
    }


def test_every_technique_has_one_lesson():
    firsts = [example.technique for example in EXAMPLES if not example.sequel]
    assert sorted(firsts) == sorted(NAMED), (
        "Give the technique an example in books/lessons.py, and sentences in each language."
    )


@each_example
def test_the_deducer_takes_the_step_and_nothing_easier_does(example):
    technique = NAMED[example.technique]
    for digits in range(example.digits, MAX_DIGITS + 1):
        step = Step(example, digits)
        assert step.inference.technique is technique
        assert step.result == example.result
        assert not Step(example, digits, hardest=technique.rank - 1).inference


@each_example
def test_the_position_can_be_completed_and_the_step_loses_no_way_to_do_so(example):
    step = Step(example, example.digits)
    board, ways = step.board, 0
    for digits in product(*step.before.values()):
        fill = {**board.givens, **dict(zip(step.letters, digits, strict=True))}
        runs = [[fill[cell] for cell in run] for run in board.layout.runs]
        if all(
            len(set(run)) == len(run) and clue in (0, sum(run))
            for run, clue in zip(runs, board.sums, strict=True)
        ):
            ways += 1
            way = dict(zip(step.before, digits, strict=True))
            assert all(way[name] in left for name, left in example.result.items())
    assert ways
    assert max(joined([*example.marks.values(), *example.result.values()])) <= example.digits


@each_example
def test_the_numbers_and_letters_of_every_language_are_those_of_the_step(example):
    for digits in range(example.digits, MAX_DIGITS + 1):
        expected = [str(item) for item in TOLD[example.name](Step(example, digits))]
        for language in LANGUAGES:
            say = phrases_for(language).say
            # The English article is no cell, and a cell's letter is never followed by a digit.
            worked = re.sub(r"\bA (?=\d)", "", say(f"lessons.{example.name}.example"))
            assert re.findall(r"\d+|\b[A-F]\b", worked) == expected, language
            assert not re.search(r"\d", say(f"lessons.{example.name}.idea")), language


@each_example
def test_the_underlined_marks_are_those_that_the_assumption_forces(example):
    step = Step(example)
    forced = {}
    for link in step.inference.deduction.chain():
        forced |= {step.letters[cell]: DIGITS[mask] for cell, mask in link.candidates.items()}
    assert forced == {name: (digit,) for name, digit in example.assumed.items()}


@each_example
def test_the_picture_shows_the_position_and_then_the_result(example):
    def digits_by_letter(scene):
        letters, shown = {}, defaultdict(tuple)
        for part, cell, text in scene.stamps:
            assert part in parts_of("light")
            assert 1 <= cell.row <= scene.rows
            assert 1 <= cell.col <= scene.cols
            if part == "letter":
                letters[cell] = text
            elif part.startswith(("mark", "assumed mark", "found digit")):
                shown[cell] += (int(text),)
        return {letters[cell]: digits for cell, digits in shown.items()}

    before, after = map(digits_by_letter, pictures_of(example))
    assert before == example.marks
    assert after == example.marks | example.result


def test_each_level_brings_its_own_techniques():
    for level, names in taught(Level).items():
        assert set(names) == {one.name for one in TECHNIQUES if level_of(one.rank) == level}


def test_in_any_order_of_levels_a_technique_comes_once_and_before_it_is_needed():
    easiest_first = list(Level)
    for count in range(1, len(Level) + 1):
        for levels in permutations(Level, count):
            lessons, known, hardest = taught(levels), [], 0
            for level in levels:
                known += lessons.get(level, [])
                hardest = max(hardest, easiest_first.index(level))
                met = easiest_first[: hardest + 1]
                needed = [one.name for one in TECHNIQUES if level_of(one.rank) in met]
                assert sorted(known) == sorted(needed), levels


def test_the_first_lesson_says_how_to_read_the_pictures_whatever_its_level():
    _, text = outline(["easy", "expert"])
    easy, expert = text.split("Techniques: expert")
    assert "Here are the techniques" in easy and "a little more" not in easy
    assert "a little more" in expert and "Here are the techniques" not in expert


def test_an_example_with_more_digits_than_the_book_says_so():
    def notes(level):
        return re.findall(r"This example uses the digits 1 to (\d)", outline([level])[1])

    assert notes("easy") == notes("expert") == []
    kapenta = book([ROOT / "examples" / "kapenta.txt"])
    text = "".join(page.get_textpage().get_text_range() for page in pdfium.PdfDocument(kapenta))
    assert "This example uses the digits 1 to 5. The clue is 9" in text
    assert "digits 1 to 4. The only way" not in text


def outline(levels, **settings):
    """The headings of a book's lessons and puzzles, in the order of its pages."""
    data = book([loads(PUZZLES[level]) for level in levels], order="given", **settings)
    with pdfium.PdfDocument(data) as pages:
        texts = [page.get_textpage().get_text_range() for page in pages]
    found = [re.match(r"Techniques[:\w ]*|Puzzle \d", text) for text in texts]
    return ", ".join(heading[0] for heading in found if heading), "".join(texts)


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        (["beginner", "easy"], "Techniques: beginner, Puzzle 1, Techniques: easy, Puzzle 2"),
        (["easy", "beginner"], "Techniques: easy, Puzzle 1, Puzzle 2"),
        (["beginner", "easy", "beginner"], "Techniques, Puzzle 1, Puzzle 2, Puzzle 3"),
    ],
)
def test_where_a_book_has_its_lessons(levels, expected):
    found, text = outline(levels)
    assert found == expected
    for name, times in {"last-cell": 1, "bounds": 1, "pairing": 0}.items():
        assert text.count(ENGLISH.say(f"lessons.{name}.name")) == times


def test_a_book_can_go_without_lessons():
    found, _ = outline(["beginner", "easy"], lessons=False)
    assert found == "Puzzle 1, Puzzle 2"


def test_a_book_with_every_lesson_is_black_and_grey_and_passes_proofreading(tmp_path):
    path = tmp_path / "book.pdf"
    path.write_bytes(book([loads(PUZZLES["expert"])], page="6x9", language="de"))
    text = ""
    for page in pypdf.PdfReader(path).pages:
        text += page.extract_text() + "\n"
        assert not re.search(rb" (rg|RG)\s", page.get_contents().get_data())
    for example in EXAMPLES:
        assert text.splitlines().count(phrases_for("de").say(f"lessons.{example.name}.name")) == 1
    done = running.run("verify", "--strict", path)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("unique") == 1
