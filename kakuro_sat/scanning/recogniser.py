"""How likely a word of ink is to be each number, by PP-OCR's recognition model.

The model is a file in the rapidocr package. That package is never imported, since it would
download a model that it found missing.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from kakuro_sat.core.errors import MissingExtraError
from kakuro_sat.scanning.pages import Pixels

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read on import

import onnxruntime

_HEIGHT = 48
_STROKE, _BLANK = 10, 11  # after the ten digits
_LOOKALIKES = {0: "Oo", 1: "lI", 2: "Zz", 5: "Ss", 8: "B", 9: "gq", 6: "b", _STROKE: "\\/"}
_ARROWS = "\u2192\u2193\u2190\u2191>-_.,'` "
_BATCH = 8
_ONE_LOOK = 0.99  # a chance under this calls for closer looks
# A reading needs half of its sums legible. Of 16, one with two thirds has 7 nearly always.
_TRIED_FIRST, _LEGIBLE, _LEAST_LEGIBLE = 16, 0.3, 0.4
_HOPELESS = 0.2  # ink that two looks have not found this likely to be any number gets no more
_UNCONFIRMED = 0.85  # the most chance for a word that missed its looks, so that it is doubted
_MOST_REMEMBERED = 4000  # looks at words, of about a kilobyte each


class _Look(NamedTuple):
    """Between digits that we print ourselves, the model stops taking a 7 for a letter.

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
_remembered: dict[tuple[_Look, tuple[int, ...], bytes], Pixels] = {}


@cache
def _model() -> tuple[Any, Pixels, Pixels]:
    """The session, the classes that we read, and what each of them counts as."""
    package = find_spec("rapidocr")
    folders = (package and package.submodule_search_locations) or []
    files = [path for folder in folders for path in sorted(Path(folder).glob("models/*rec*.onnx"))]
    if not files:
        raise MissingExtraError.of("Reading pictures", "scan")
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = min(4, os.cpu_count() or 1)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(files[-1], options, ["CPUExecutionProvider"])
    letters = ["", *session.get_modelmeta().custom_metadata_map["character"].split("\n"), " "]
    counts = dict.fromkeys(["", *_ARROWS], _BLANK)
    counts |= {letter: kind for kind, some in _LOOKALIKES.items() for letter in some}
    counts |= {letter: d for d in range(10) for letter in (str(d), chr(0xFF10 + d))}
    counts |= {chr(0x245F + d): d for d in range(1, 10)}  # circled
    classes = [at for at, letter in enumerate(letters) if letter in counts]
    kinds = np.eye(_BLANK + 1, dtype=np.float32)[[counts[letters[at]] for at in classes]]
    return session, np.array(classes), kinds


@cache
def _printed(text: str, height: int) -> Pixels:
    if not text:
        return np.zeros((height, 0), np.float32)
    picture = Image.new("L", (200, 100))
    ImageDraw.Draw(picture).text((10, 10), text, 255, ImageFont.load_default(64), stroke_width=1)
    ink = np.pad(np.asarray(picture.crop(picture.getbbox()), np.float32) / 255, ((3, 3), (7, 7)))
    return _scaled(ink, height, 1.1)


def _scaled(ink: Pixels, height: int, stretch: float) -> Pixels:
    width = int(np.clip(round(ink.shape[1] * height / ink.shape[0] * stretch), 2, 300))
    how = cv2.INTER_AREA if height < ink.shape[0] else cv2.INTER_CUBIC
    return cv2.resize(ink.astype(np.float32), (width, height), interpolation=how)


def _line(ink: Pixels, look: _Look) -> Pixels:
    height = look.height
    sharp = np.clip((_scaled(ink, height, look.stretch) - 0.2) / 0.7, 0, 1)
    text = np.hstack([_printed(look.before, height), sharp, _printed(look.after, height)])
    line = np.zeros((_HEIGHT, (text.shape[1] + 44) // 32 * 32), np.float32)
    top, left = (_HEIGHT - height) // 2, (line.shape[1] - text.shape[1]) // 2
    line[top : top + height, left : left + text.shape[1]] = text
    return np.repeat(1 - 2 * line.clip(0, 1)[None], 3, axis=0)


def _run(lines: Sequence[Pixels]) -> list[Pixels]:
    found: dict[int, Pixels] = {}
    for shape in {line.shape for line in lines}:
        session, classes, kinds = _model()
        alike = [at for at, line in enumerate(lines) if line.shape == shape]
        for start in range(0, len(alike), _BATCH):
            batch = alike[start : start + _BATCH]
            (chances,) = session.run(None, {"x": np.stack([lines[at] for at in batch])})
            found.update(zip(batch, chances[:, :, classes] @ kinds, strict=True))
    return [found[at] for at in range(len(lines))]


def _frames(inks: Sequence[Pixels], look: _Look) -> list[Pixels]:
    """For each word, from left to right: the chance of each digit, of a stroke and of nothing.

    They are remembered, since each way to colour a grid asks about nearly the same words.
    """
    keys = [(look, ink.shape, blake2b(ink.tobytes()).digest()) for ink in inks]
    found = {key: frames for key in keys if (frames := _remembered.get(key)) is not None}
    new = {key: ink for key, ink in zip(keys, inks, strict=True) if key not in found}
    found.update(zip(new, _run([_line(ink, look) for ink in new.values()]), strict=True))
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.clear()
    _remembered.update(found)
    return [found[key] for key in keys]


@cache
def _states(texts: tuple[str, ...], look: _Look) -> tuple[Pixels, Pixels]:
    """Each text as this look frames it, with a blank round every character, and their lengths."""
    framed = [look.before + text + look.after for text in texts]
    lengths = np.array([2 * len(text) + 1 for text in framed])
    states = np.full((len(texts), lengths.max() + 2), _BLANK)
    for row, text in enumerate(framed):
        states[row, 3 : 2 * len(text) + 2 : 2] = ["0123456789\\".index(one) for one in text]
    return states, lengths


def _chances(frames: Pixels, states: Pixels, lengths: Pixels) -> Pixels:
    """The CTC forward sum for each text. If no text has a backslash, strokes count as nothing."""
    frames = frames.astype(float)
    if _STROKE not in states:
        frames[:, _BLANK] += frames[:, _STROKE]
    may_skip = states[:, 2:] != states[:, :-2]
    reached = np.zeros(states.shape)
    reached[:, 2] = 1
    for frame in frames:
        arriving = reached[:, 2:] + reached[:, 1:-1] + reached[:, :-2] * may_skip
        reached[:, 2:] = arriving * frame[states[:, 2:]]
    rows = np.arange(len(states))
    return np.asarray(reached[rows, lengths + 1] + reached[rows, lengths])


def _looked_at(inks: Sequence[Pixels], texts: Sequence[str], look: _Look) -> list[Pixels]:
    states, lengths = _states(tuple(texts), look)
    return [_chances(frames, states, lengths) for frames in _frames(inks, look)]


def _studied(inks: Sequence[Pixels], texts: Sequence[str], looks: Sequence[_Look]) -> list[Pixels]:
    """A glance at each word, and closer looks at those that are unsure, the clearest first."""
    glances = _looked_at(inks, texts, _GLANCE)
    closer: dict[int, list[Pixels]] = {
        at: [] for at, chances in enumerate(glances) if chances.max() < _ONE_LOOK
    }
    unsure = sorted(closer, key=lambda at: -glances[at].max())
    for look in looks:
        fruitless = 0
        for start in range(0, len(unsure), _BATCH):
            batch = unsure[start : start + _BATCH]
            seen = _looked_at([inks[at] for at in batch], texts, look)
            for at, chances in zip(batch, seen, strict=True):
                closer[at].append(chances)
            fruitless += len([chances for chances in seen if chances.max() < _ONE_LOOK])
            if fruitless >= look.patience:
                break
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
    if not closer or glance[best] < 0.5:
        return False
    return all(chances[best] > _ONE_LOOK for chances in closer)


def recognise(inks: Sequence[Pixels], texts: Sequence[str]) -> list[Pixels]:
    """For each word, the chance of each text.

    A few words are tried first. If hardly any of those is legible, as when a picture is on its side
    or is no puzzle, then the rest are not read, and no text has any chance.
    """
    if len(inks) > 2 * _TRIED_FIRST:
        tried = _studied(inks[:: len(inks) // _TRIED_FIRST], texts, _CLOSER[:1])
        if np.mean([chances.max() > _LEGIBLE for chances in tried]) < _LEAST_LEGIBLE:
            return [np.zeros(len(texts)) for _ in inks]
    return _studied(inks, texts, _CLOSER)
