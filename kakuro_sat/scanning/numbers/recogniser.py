"""How likely a word of ink is to be each number, by PP-OCR's recognition model.

The model reads a line of text in narrow frames, from left to right. For each frame it gives the
chance of each character, and of a blank. A text is spelled by every sequence of frames that gives
it once repeats are merged and blanks are dropped: "1 1 - 7" and "- 1 7 7" both spell 17, while 11
needs a blank, as in "1 - 1 -". The chance of a text is the total over all such sequences, which is
the forward algorithm of connectionist temporal classification (CTC). We ask only about the texts
that a cell can hold, so the answer is a chance for each, and never a letter.

Each word gets a glance. One that is unsure gets up to three closer looks, at other sizes and
between digits that we print ourselves, and the chances of those looks are averaged.
"""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from kakuro_sat.scanning.numbers.model import model_file
from kakuro_sat.scanning.pages import Pixels

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read on import

import onnxruntime

# The kinds of character that we tell apart are the ten digits, a stroke and a blank.
_CHARACTERS = "0123456789\\"
_STROKE, _BLANK = 10, 11
_LOOKALIKES = {0: "Oo", 1: "lI", 2: "Zz", 5: "Ss", 8: "B", 9: "gq", 6: "b", _STROKE: "\\/"}
_IGNORED = "\u2192\u2193\u2190\u2191>-_.,'` "  # arrows that point to a run, and specks
_FULL_WIDTH_ZERO, _CIRCLED_ONE = 0xFF10, 0x2460  # in Unicode, where the other digits follow

# The line that the model is shown. Lengths are in its pixels.
_HEIGHT = 48  # as the model was trained
_WIDTH_STEP = 32  # widths are multiples of this
_LEAST_PADDING = 13
_WIDTHS_OF_A_WORD = 2, 300
_FAINT, _FAINT_TO_FULL = 0.2, 0.7  # ink under the first is dropped, and this much more is black
_OWN_FONT_SIZE, _OWN_STRETCH = 64, 1.1  # of the digits that we print
_OWN_MARGINS = (3, 3), (7, 7)  # above and below them, and at their sides

_MOST_THREADS = 4
_LOG_ERRORS_ONLY = 3
_LEAD = 2  # unused states before a text's own, so that each of those has two before it

_ONE_LOOK = 0.99  # a chance under this calls for closer looks
_LEGIBLE = 0.3  # the chance from which a word counts as some number
# A reading needs half of its sums legible. If two thirds are, then a sample of 16 words nearly
# always has 7 that are, which is over this share.
_TRIED_FIRST, _LEAST_LEGIBLE = 16, 0.4
_LIKELY = 0.5  # a glance that is less sure than this needs all of the closer looks
_HOPELESS = 0.2  # ink that two looks have not found this likely to be any number gets no more
_UNCONFIRMED = 0.85  # the most chance for a word that missed its looks, so that it is doubted
_MOST_REMEMBERED = 2000  # looks at words, of a few kilobytes each


class _Look(NamedTuple):
    """One way to show a word to the model: its height, its widening, and the text round it.

    Between digits that we print ourselves, the model stops taking a 7 for a letter.

    A look costs some 10 ms, so all looking stops once one has left `patience` words unsure. A
    picture with more of them than that is past reading exactly.
    """

    height: int
    stretch: float
    before: str = ""
    after: str = ""
    patience: int = 16


_GLANCE = _Look(34, 1.25)
_CLOSER = _Look(34, 1.3, "24", "0", patience=32), _Look(38, 1.1, "5", "8"), _Look(30, 1.5, "3", "6")


class _Model(NamedTuple):
    """Of the model's thousands of characters we read only the `classes`. `kinds` has a row for each
    of those, with a 1 under the kind that it counts as."""

    session: Any
    classes: Pixels
    kinds: Pixels


@cache
def _model() -> _Model:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _LOG_ERRORS_ONLY
    options.intra_op_num_threads = min(_MOST_THREADS, os.cpu_count() or 1)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model_file(), options, ["CPUExecutionProvider"])
    # The model's own list leaves out its first class, the blank, and its last, the space.
    letters = ["", *session.get_modelmeta().custom_metadata_map["character"].split("\n"), " "]
    kind_of = _kinds_by_letter()
    classes = [at for at, letter in enumerate(letters) if letter in kind_of]
    kinds = np.eye(_BLANK + 1, dtype=np.float32)[[kind_of[letters[at]] for at in classes]]
    return _Model(session, np.array(classes), kinds)


def _kinds_by_letter() -> dict[str, int]:
    kind_of = dict.fromkeys(["", *_IGNORED], _BLANK)
    for kind, letters in _LOOKALIKES.items():
        kind_of |= dict.fromkeys(letters, kind)
    for digit in range(10):
        kind_of[str(digit)] = kind_of[chr(_FULL_WIDTH_ZERO + digit)] = digit
    for digit in range(1, 10):
        kind_of[chr(_CIRCLED_ONE + digit - 1)] = digit
    return kind_of


@cache
def _printed(text: str, height: int) -> Pixels:
    if not text:
        return np.zeros((height, 0), np.float32)
    picture = Image.new("L", (200, 100))  # room to spare for two digits, which are cropped out
    font = ImageFont.load_default(_OWN_FONT_SIZE)
    ImageDraw.Draw(picture).text((10, 10), text, 255, font, stroke_width=1)
    ink = np.asarray(picture.crop(picture.getbbox()), np.float32) / 255
    return _scaled(np.pad(ink, _OWN_MARGINS), height, _OWN_STRETCH)


def _scaled(ink: Pixels, height: int, stretch: float) -> Pixels:
    width = int(np.clip(round(ink.shape[1] * height / ink.shape[0] * stretch), *_WIDTHS_OF_A_WORD))
    how = cv2.INTER_AREA if height < ink.shape[0] else cv2.INTER_CUBIC
    return cv2.resize(ink, (width, height), interpolation=how)


def _line(ink: Pixels, look: _Look) -> Pixels:
    """The model's input: three equal planes, in which paper is 1 and ink is -1."""
    height = look.height
    sharp = np.clip((_scaled(ink, height, look.stretch) - _FAINT) / _FAINT_TO_FULL, 0, 1)
    text = np.hstack([_printed(look.before, height), sharp, _printed(look.after, height)])
    width = ceil((text.shape[1] + _LEAST_PADDING) / _WIDTH_STEP) * _WIDTH_STEP
    line = np.zeros((_HEIGHT, width), np.float32)
    top, left = (_HEIGHT - height) // 2, (line.shape[1] - text.shape[1]) // 2
    line[top : top + height, left : left + text.shape[1]] = text
    return np.repeat(1 - 2 * line.clip(0, 1)[None], 3, axis=0)


def _run(line: Pixels) -> Pixels:
    """For each frame of a line, the chance of each digit, of a stroke and of nothing."""
    session, classes, kinds = _model()
    (chances,) = session.run(None, {"x": line[None]})
    return np.asarray(chances[0][:, classes] @ kinds)


@lru_cache(_MOST_REMEMBERED)
def _frames(ink: bytes, height: int, look: _Look) -> Pixels:
    """Run the model on a word. Each way to colour a grid asks about nearly the same words."""
    return _run(_line(np.frombuffer(ink, np.float32).reshape(height, -1), look))


@cache
def _states(texts: tuple[str, ...], look: _Look) -> tuple[Pixels, Pixels]:
    """A row of states for each text as this look frames it, and how many each has.

    The states of 17 are blank, 1, blank, 7, blank.
    """
    framed = [look.before + text + look.after for text in texts]
    lengths = np.array([2 * len(text) + 1 for text in framed])
    states = np.full((len(texts), _LEAD + lengths.max()), _BLANK)
    for row, text in enumerate(framed):
        characters = slice(_LEAD + 1, _LEAD + lengths[row], 2)
        states[row, characters] = [_CHARACTERS.index(one) for one in text]
    return states, lengths


def _chances(frames: Pixels, states: Pixels, lengths: Pixels) -> Pixels:
    """The CTC forward sum for each text. If no text has a backslash, strokes count as nothing."""
    frames = frames.astype(float)
    if _STROKE not in states:
        frames[:, _BLANK] += frames[:, _STROKE]
    # From frame to frame, a path stays in its state, steps to the next, or skips the blank between
    # two characters that differ. `reached` has the chance of all paths that end in each state.
    own = states[:, _LEAD:]
    may_skip = own != states[:, :-_LEAD]
    reached = np.zeros(states.shape)
    reached[:, _LEAD] = 1
    for frame in frames:
        staying, stepping = reached[:, _LEAD:], reached[:, 1:-1]
        skipping = np.where(may_skip, reached[:, :-_LEAD], 0)
        reached[:, _LEAD:] = (staying + stepping + skipping) * frame[own]
    # A path may end on the last character, or on the blank after it.
    rows, last = np.arange(len(states)), _LEAD + lengths - 1
    return np.asarray(reached[rows, last] + reached[rows, last - 1])


def _looked_at(ink: Pixels, texts: Sequence[str], look: _Look) -> Pixels:
    frames = _frames(ink.astype(np.float32).tobytes(), len(ink), look)
    return _chances(frames, *_states(tuple(texts), look))


def _studied(inks: Sequence[Pixels], texts: Sequence[str], looks: Sequence[_Look]) -> list[Pixels]:
    """Glance at each word, and look more closely at those that are unsure, the clearest first."""
    glances = [_looked_at(ink, texts, _GLANCE) for ink in inks]
    closer: dict[int, list[Pixels]] = {
        at: [] for at, chances in enumerate(glances) if chances.max() < _ONE_LOOK
    }
    unsure = sorted(closer, key=lambda at: -glances[at].max())
    for look in looks:
        fruitless = 0
        for at in unsure:
            if fruitless < look.patience:
                closer[at].append(_looked_at(inks[at], texts, look))
                fruitless += closer[at][-1].max() < _ONE_LOOK
        if fruitless >= look.patience:
            break
        unsure = [at for at in unsure if not _is_settled(glances[at], closer[at])]
        unsure = [at for at in unsure if np.max([glances[at], *closer[at]]) > _HOPELESS]
    found = list(glances)
    for at, seen in closer.items():
        if len(seen) == len(_CLOSER) or _is_settled(glances[at], seen):
            found[at] = np.mean(seen, axis=0)
        else:
            found[at] = _UNCONFIRMED * np.mean([glances[at], *seen], axis=0)
    return found


def _is_settled(glance: Pixels, closer: Sequence[Pixels]) -> bool:
    """Whether the closer looks so far leave no doubt of what the glance thought likeliest."""
    best = glance.argmax()
    if not closer or glance[best] < _LIKELY:
        return False
    return all(chances[best] > _ONE_LOOK for chances in closer)


def recognise(inks: Sequence[Pixels], texts: Sequence[str]) -> list[Pixels]:
    """For each word, the chance of each text.

    A few words are tried first. If hardly any of those is legible, as when a picture is on its side
    or is no puzzle, then the rest are not read, and no text has any chance.
    """
    if len(inks) > 2 * _TRIED_FIRST:
        tried = _studied(inks[:: len(inks) // _TRIED_FIRST], texts, _CLOSER[:1])
        legible = [chances for chances in tried if chances.max() > _LEGIBLE]
        if len(legible) / len(tried) < _LEAST_LEGIBLE:
            return [np.zeros(len(texts)) for _ in inks]
    return _studied(inks, texts, _CLOSER)
