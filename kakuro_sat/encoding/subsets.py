"""A decision diagram over the digits used so far. See encodings/subsets.md."""

from collections.abc import Sequence

from kakuro_sat.core.digits import BIT, DIGITS, digit_sets, mask_of
from kakuro_sat.core.words import braced
from kakuro_sat.encoding.formula import Choices, Encoding, Formula, homes

Edge = tuple[int, int]  # the set used so far, and the next cell's digit


def _starts(mask: int) -> str:
    return f"starts with {braced(DIGITS[mask])}"


def _goes_on(edge: Edge) -> str:
    return f"starts with {braced(DIGITS[edge[0]])} then {edge[1]}"


def _layers(total: int, cells: Sequence[Choices]) -> list[list[Edge]]:
    """Each cell's edges that lie on a path from the empty set to a set with the right sum."""
    layers = []
    reached = {0}
    for cell in cells:
        layer = [(used, d) for used in sorted(reached) for d in cell if not used & BIT[d]]
        reached = {used | BIT[digit] for used, digit in layer}
        layers.append(layer)
    needed = set(digit_sets(total, len(cells), mask_of(homes(cells))))
    for layer in reversed(layers):
        layer[:] = [(used, digit) for used, digit in layer if (used | BIT[digit]) in needed]
        needed = {used for used, _ in layer}
    return layers


def add_sum(formula: Formula, run: int, total: int, cells: Sequence[Choices]) -> None:
    clauses = formula.clauses
    nodes = formula.group(run, _starts, [0])
    clauses.append((nodes[0],))
    for cell, layer in zip(cells, _layers(total, cells), strict=True):
        edges = formula.group(run, _goes_on, layer)
        ends = formula.group(run, _starts, sorted({used | BIT[digit] for used, digit in layer}))
        # Each node and each digit is true only if one of its edges is.
        support = {
            variable: [-variable] for part in (nodes, ends, cell) for variable in part.values()
        }
        for (used, digit), edge in edges.items():
            for variable in nodes[used], ends[used | BIT[digit]], cell[digit]:
                clauses.append((-edge, variable))
                support[variable].append(edge)
        clauses += support.values()
        nodes = ends


ENCODING = Encoding("subsets", 1, add_sum)
