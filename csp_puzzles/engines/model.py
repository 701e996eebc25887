"""The vocabulary in which genres state their rules.

A literal is a variable's number, from 1, or its negative. A model only grows; an engine picks up
what is new at each solve.
"""

from collections.abc import Sequence
from typing import NamedTuple

from csp_puzzles.core.errors import UndecidedError

MAX_CLAUSES = 3_000_000
"""Keeps a solve within about 2 GB."""

ALWAYS = 0
"""In place of a literal: no condition."""

Clause = Sequence[int]


class Sum(NamedTuple):
    """When `when` holds, exactly `total` of the literals in `ladders` are true.

    A ladder is a number in unary: the other constraints make each rung imply the one before it.
    A literal may stand on several rungs in a row, and then counts that many times.
    """

    ladders: Sequence[Sequence[int]]
    total: int
    when: int = ALWAYS


class Model:
    def __init__(self, outputs: int) -> None:
        self.outputs = self.variables = outputs
        self.clauses: list[Clause] = []
        self.exactly_ones: list[Sequence[int]] = []
        self.sums: list[Sum] = []
        self.last_solution: Sequence[int] = ()
        """A literal for every variable, as the scout left it. CP-SAT takes so full a hint after a mere check."""

    def check_size(self) -> None:
        if len(self.clauses) > MAX_CLAUSES:
            raise UndecidedError(f"the model passed the limit of {MAX_CLAUSES:,} clauses")

    def new_literal(self) -> int:
        self.variables += 1
        return self.variables

    def both(self, one: int, other: int) -> int:
        """A new literal that is true exactly when these two are."""
        self.variables = gate = self.variables + 1
        self.clauses += ((-gate, one), (-gate, other), (gate, -one, -other))
        return gate


class Reader:
    """Hands out each constraint of a growing model once."""

    def __init__(self, model: Model) -> None:
        self._model, self._read = model, (0, 0, 0)

    def unread(self) -> tuple[list[Clause], list[Sequence[int]], list[Sum]]:
        model, (clauses, ones, sums) = self._model, self._read
        self._read = len(model.clauses), len(model.exactly_ones), len(model.sums)
        return model.clauses[clauses:], model.exactly_ones[ones:], model.sums[sums:]
