"""`Model`, the solver-neutral form in which rules are encoded, and the protocol of an engine.

A literal is a variable's number, from 1, or its negative, as in DIMACS. A model holds clauses, exactly-one constraints
and cardinality constraints. It only grows, and an engine loads what is new at each solve.
"""

from collections.abc import Iterable, Sequence
from operator import index
from typing import Final, NamedTuple, Protocol

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError

MAX_LITERALS = 8_000_000
"""The limit that keeps a solve within about 2 GB."""

CLAUSES_PER_SLICE, CARDINALITIES_PER_SLICE = 20_000, 50
"""The number of constraints that an engine loads between two checks of the deadline."""

_CONSTRAINTS_BETWEEN_COUNTS = 200  # counting literals after each small constraint would slow every verdict

ALWAYS = 0
"""A stand-in for a literal that is known to be true, such as the selector of an unconditional constraint."""

Clause = Sequence[int]


class UnaryCount:
    """The number of true literals before the first false one in a sequence, in the order encoding.

    Bit k is the conjunction of the first k + 1 literals, so each bit implies the one before. Any literal but the first
    may be `ALWAYS`.
    """

    __slots__ = ("bits",)

    def __init__(self, model: "Model", literals: Iterable[int]) -> None:
        bits, top = [], ALWAYS
        for literal in literals:
            if not top:
                if not (top := literal):
                    raise EngineError("a unary count begins with no literal")
            elif literal:
                model.variables = gate = model.variables + 1
                model.clauses += ((-gate, top), (-gate, literal), (gate, -top, -literal))
                top = gate
            bits.append(top)
        self.bits: Final[Sequence[int]] = bits


class Cardinality(NamedTuple):
    """A cardinality constraint: if `selector` is true, the terms add up to between `least` and `most`."""

    terms: Sequence[int | UnaryCount]
    least: int
    most: int
    selector: int = ALWAYS

    @property
    def literals(self) -> list[int]:
        """The terms as a flat list of literals. The sum is the number of these that are true."""
        literals: list[int] = []
        for term in self.terms:
            literals += term.bits if isinstance(term, UnaryCount) else (index(term),)
        return literals


class Model:
    """A growing formula. A solution reports its first `outputs` variables, and the rest are auxiliary."""

    def __init__(self, outputs: int, deadline: Deadline, start: "Model | None" = None) -> None:
        """Begin with `start`, clauses over the outputs that many models share, so an engine may keep them loaded."""
        self.outputs = self.variables = outputs
        self.deadline, self.start = deadline, start
        self.clauses: list[Clause] = list(start.clauses) if start else []
        self.exactly_ones: list[Sequence[int]] = []
        self.cardinalities: list[Cardinality] = []
        self.phase_hints: list[int] = []
        """Phase hints for the first solve. No result depends on them."""
        self.conditions: list[int] = []
        """The auxiliary variables whose values a solution also reports."""

        self._uncounted, self._literals, self._next_count = Reader(len(self.clauses)), 0, 0

    def check_limits(self) -> None:
        """Raise `UndecidedError` if the time is up or the model holds too many literals. Call it while building."""
        self.deadline.check()
        if (constraints := len(self.clauses) + len(self.exactly_ones) + len(self.cardinalities)) < self._next_count:
            return
        self._next_count = constraints + _CONSTRAINTS_BETWEEN_COUNTS
        clauses, exactly_ones, cardinalities = self._uncounted.unread(self)
        self._literals += sum(map(len, [*clauses, *exactly_ones, *[each.terms for each in cardinalities]]))
        if self._literals > MAX_LITERALS:
            raise UndecidedError(f"the model passed the limit of {MAX_LITERALS:,} literals")

    def exactly_one(self, literals: Sequence[int], selector: int = ALWAYS) -> None:
        if selector:
            self.cardinalities.append(Cardinality(literals, 1, 1, selector))
        else:
            self.exactly_ones.append(literals)

    def new_literal(self) -> int:
        self.variables += 1
        return self.variables


class Reader:
    """A cursor that returns each constraint of a growing model once."""

    def __init__(self, clauses_read: int = 0) -> None:
        self._read = clauses_read, 0, 0

    def unread(self, model: Model) -> tuple[list[Clause], list[Sequence[int]], list[Cardinality]]:
        clauses, ones, cardinalities = self._read
        self._read = len(model.clauses), len(model.exactly_ones), len(model.cardinalities)
        return model.clauses[clauses:], model.exactly_ones[ones:], model.cardinalities[cardinalities:]


class Solution(NamedTuple):
    true: frozenset[int]
    """The outputs that are true. Output `i` is variable `i + 1`."""
    conditions: frozenset[int] = frozenset()
    """Those of the model's `conditions` that are true."""
    hint: Sequence[int] = ()
    """A literal for every variable, if the solution comes from the incremental engine.

    Given such a complete hint, CP-SAT only has to check it.
    """


class Engine(Protocol):
    def solve(self, assume: Sequence[int] = (), prefer: Sequence[int] = ()) -> Solution | None:
        """Return a solution of the model as it now stands, or None if it provably has none.

        The literals of `assume` hold for this solve alone, and those of `prefer` are phase hints. A solve that is cut
        short raises, so it cannot be taken for a proof.
        """
