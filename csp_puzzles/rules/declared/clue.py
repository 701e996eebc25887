"""The constraint of one declared number: the rules that the `clue` function returns for it."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN, Clue
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.traits import Traits
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Constraint, PlacedNumbers, Shaded, number_name
from csp_puzzles.rules.declared.clue_propagator import DeclaredCluePropagator
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator, Technique


class DeclaredClue(Constraint):
    __slots__ = ("_ask", "_rules", "_traits")

    def __init__(
        self, ask: Callable[[int, Clue], Sequence[Rule]], cell: int, numbers: PlacedNumbers, traits: Traits
    ) -> None:
        super().__init__((cell,), (cell,), numbers)
        self._ask, self._traits = ask, traits
        self._rules: Sequence[Rule] | None = None

    def with_numbers(self, numbers: PlacedNumbers) -> Self:
        return type(self)(self._ask, self.cells[0], numbers, self._traits)

    @property
    def rules(self) -> Sequence[Rule]:
        """The number's rules. `clue` is called once, on first use, when the time limit is being checked."""
        if self._rules is None:
            self._rules = self._ask(*self.numbers[0]) if self.numbers else ()
        return self._rules

    def without_claim(self) -> Self:
        plain = self.with_numbers(self.numbers)
        plain._rules = [rule.without_claim() for rule in self.rules]
        return plain

    def name(self, board: Board) -> str:
        return number_name(board, self.cells[0], self.numbers[0][1] if self.numbers else HIDDEN)

    def requirement(self, board: Board) -> str:
        clauses = [rule.requirement(board, self.name(board)) for rule in self.rules]
        return joined(filter(None, clauses)) or f"the cell of {self.name(board)} has the shade of a numbered cell"

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return all(rule.holds(board, shaded) for rule in self.rules)

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        return [
            BrokenRule(fault.rule, tuple(sorted({*fault.cells, *board.cells(self.cells)})), fault.message)
            for rule in self.rules
            if not rule.holds(board, shaded)
            for fault in rule.violations(board, shaded, self.name(board))
        ]

    def plain_fault(self, board: Board) -> str | None:
        return next(filter(None, (rule.plain_fault(board, self.name(board)) for rule in self.rules)), None)

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        for rule in self.rules:
            rule.encode(model, selector)

    def propagator(self, board: Board) -> Propagator | None:
        if not self.rules:
            return None
        own = 0 if self._traits.numbers_rooms else 1 << self.cells[0]
        return DeclaredCluePropagator(board, own, self._traits.numbers_settle_cells, self.name(board), self.rules)

    @property
    def techniques(self) -> Sequence[Technique]:
        found = [name for rule in self.rules for name in rule.techniques]
        if found and not (self._traits.numbers_settle_cells or self._traits.numbers_rooms):
            found += "count", "either-way"  # these settle its own cell, or hold either way
        return [*found, "pattern"] if found else []

    def as_data(self, board: Board) -> dict[str, Any]:
        parts = [rule.as_data(board, self.name(board)) for rule in self.rules]
        return {"kind": "clue", "cell": self.cells[0], "parts": parts}
