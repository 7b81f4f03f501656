"""A proof checker for DRAT proofs that need only reverse unit propagation, as CaDiCaL's do.

A lemma is accepted if supposing it false makes unit propagation reach a conflict, so every
clause held follows from the formula. Deletions are ignored. Keeping a clause that follows can
never prove something false, whereas acting on deletions is where checkers go wrong.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from kakuro_sat.core.errors import InputError
from kakuro_sat.sat.dimacs import literals_in
from kakuro_sat.system.clock import Clock


class _Clauses:
    """Lists here are indexed by literal. Negative ones count from the end."""

    def __init__(self, variables: int) -> None:
        self.true = [False] * (2 * variables + 1)
        # Longer clauses are watched by their first two literals. Pairs are kept as implications.
        self.watching: list[list[list[int]]] = [[] for _ in self.true]
        self.implied: list[list[int]] = [[] for _ in self.true]
        self.refuted = False

    def add(self, clause: Iterable[int]) -> None:
        true = self.true
        left = []
        for literal in clause:
            if true[literal]:
                return
            if not true[-literal] and literal not in left:
                left.append(literal)
        if len(left) > 2:
            self.watching[left[0]].append(left)
            self.watching[left[1]].append(left)
        elif len(left) == 2:
            self.implied[-left[0]].append(left[1])
            self.implied[-left[1]].append(left[0])
        elif not left or self._conflict_from(left, []):
            self.refuted = True

    def follows(self, lemma: Sequence[int]) -> bool:
        if self.refuted:
            return True
        trail: list[int] = []
        conflict = self._conflict_from([-literal for literal in lemma], trail)
        for literal in trail:
            self.true[literal] = False
        return conflict

    def _conflict_from(self, supposed: Iterable[int], trail: list[int]) -> bool:
        """Make literals true and propagate. All that becomes true is added to `trail`."""
        true = self.true
        for literal in supposed:
            if true[-literal]:
                return True
            if not true[literal]:
                true[literal] = True
                trail.append(literal)
        for literal in trail:
            for unit in self.implied[literal]:
                if not true[unit]:
                    if true[-unit]:
                        return True
                    true[unit] = True
                    trail.append(unit)
            if self._conflict_among_watchers(-literal, trail):
                return True
        return False

    def _conflict_among_watchers(self, false: int, trail: list[int]) -> bool:
        true, watchers = self.true, self.watching[false]
        self.watching[false] = staying = []
        for seen, clause in enumerate(watchers):
            if clause[0] == false:
                clause[0], clause[1] = clause[1], false
            other = clause[0]
            if true[other]:
                staying.append(clause)
                continue
            for at in range(2, len(clause)):
                if not true[-clause[at]]:
                    clause[1], clause[at] = clause[at], false
                    self.watching[clause[1]].append(clause)
                    break
            else:
                if true[-other]:
                    staying += watchers[seen:]
                    return True
                staying.append(clause)
                true[other] = True
                trail.append(other)
        return False


def flaw_in(
    proof: Iterable[str], variables: int, formula: Iterable[Sequence[int]], clock: Clock
) -> str | None:
    """Why the proof's lines do not refute the formula, or None if they do."""
    clauses = _Clauses(variables)
    for number, clause in enumerate(formula):
        clauses.add(clause)
        if not number % 10_000:
            clock.check()
    needs_proof = not clauses.refuted  # unless propagation alone refutes the formula
    for number, line in enumerate(proof, 1):
        words = line.split()
        if not words or words[0] in ("c", "d"):
            continue
        try:
            *lemma, end = literals_in(words, number, line)
        except InputError:
            return f"line {number} of the proof is not DRAT text (a binary proof needs --checker)"
        if end != 0 or not all(0 < abs(literal) <= variables for literal in lemma):
            return f"line {number} of the proof is not one clause over the formula's variables"
        if not clauses.follows(lemma):
            return f"line {number} of the proof does not follow by unit propagation"
        if not lemma:
            return None
        clauses.add(lemma)
        if not number % 64:
            clock.check(f"line {number:,}")
    return "the proof ends before it reaches the empty clause" if needs_proof else None
