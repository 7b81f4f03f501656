"""The puzzles on one page."""

from __future__ import annotations

import re
from itertools import islice

import cv2
import numpy as np

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.formats.pictures import CREATOR
from kakuro_sat.scanning.cells import Cells
from kakuro_sat.scanning.colouring import Place, colourings
from kakuro_sat.scanning.findings import Sighting
from kakuro_sat.scanning.lattice import Lattice, lattices
from kakuro_sat.scanning.pages import Page, Pixels
from kakuro_sat.scanning.reading import Attempt, reading_of

_MOST_LATTICES = 60


def sightings(page: Page, digits: int | None) -> list[Sighting]:
    """In reading order. A picture that reads badly is also tried on each of its other sides."""
    found = _readings(page, digits)
    if not page.text and not any(one.clarity > 0.7 for one in found):
        turned = (page._replace(pixels=np.rot90(page.pixels, turns).copy()) for turns in (1, 2, 3))
        tries = [found, *(_readings(other, digits) for other in turned)]
        found = max(tries, key=lambda some: max((one.clarity for one in some), default=0))
    return [one.sighting._replace(page=page.number) for one in found]


def _readings(page: Page, digits: int | None) -> list[Attempt]:
    found: list[tuple[Pixels, Attempt]] = []
    for lattice in islice(lattices(page.pixels), _MOST_LATTICES):
        taken = sum(
            cv2.pointPolygonTest(o, (x, y), False) > 0 for x, y in lattice.centres for o, _ in found
        )
        if taken < len(lattice.centres) / 3 and (one := _on_lattice(page, lattice, digits)):
            top, bottom, left, right = one.box
            corners = [[left, top], [right + 1, top], [right + 1, bottom + 1], [left, bottom + 1]]
            found.append((lattice.to_picture(np.array(corners) - 0.5).astype(np.float32), one))

    # A grid is in the same row as another if it starts above that one's middle.
    rows: list[list[tuple[Pixels, Attempt]]] = []
    for pair in sorted(found, key=lambda pair: pair[0][:, 1].min()):
        if not rows or pair[0][:, 1].min() > rows[-1][0][0][:, 1].mean():
            rows.append([])
        rows[-1].append(pair)
    return [one for row in rows for _, one in sorted(row, key=lambda pair: pair[0][:, 0].min())]


def _on_lattice(page: Page, lattice: Lattice, digits: int | None) -> Attempt | None:
    """Of the ways to colour it, the first that makes a sound puzzle, or else the nearest."""
    cells, typeset, best = Cells(lattice, page.pixels), _typeset(page, lattice), None
    if cells.has_only_digits:
        return None
    for colouring in colourings(cells):
        stated = digits or _stated_digits(page, lattice, colouring.box)
        one = reading_of(cells, colouring, typeset, stated, page.creator == CREATOR)
        if one and (not best or one.flaws < best.flaws):
            best = one
        if not best or not best.flaws or best.clarity < 0.5:
            break
    return best


def _typeset(page: Page, lattice: Lattice) -> dict[Place, list[tuple[str, Pixels]]]:
    found: dict[Place, list[tuple[str, Pixels]]] = {}
    for letter, at in zip(page.text, lattice.to_cells(page.places), strict=True):
        col, row = np.floor(at).astype(int)
        found.setdefault((row, col), []).append((letter, at - (col, row) - 0.5))
    return found


def _stated_digits(page: Page, lattice: Lattice, box: tuple[int, int, int, int]) -> int:
    """A PDF may say, just above a grid or just under it, that it has fewer digits."""
    x, y = lattice.to_cells(page.places).T
    near = (y > box[0] - 2) & (y < box[0]) | (y > box[1] + 1) & (y < box[1] + 1.6)
    near &= (x > box[2] - 4) & (x < box[3] + 5)
    stated = re.search("(?i)digits1(?:to|-)([2-9])", "".join(np.array([*page.text], str)[near]))
    return int(stated[1]) if stated else MAX_DIGITS
