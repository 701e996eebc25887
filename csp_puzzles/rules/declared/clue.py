"""Numbers whose meaning is declared: a function gives the `Count` and `Same` rules of each. A unit is one number."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any, Self

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import ARROWS, HIDDEN, Clue, arrow_in, clue_of, number_in
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.rules.clue_rule import ClueRule
from csp_puzzles.rules.constraint import BrokenRule, Constraint, PlacedNumbers, Shaded, number_name, placed
from csp_puzzles.rules.declared.callbacks import Declaration, rules_from
from csp_puzzles.rules.declared.count import Rule
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.preferences import Preferences

if TYPE_CHECKING:
    from csp_puzzles.rules.numbering import Numbering
    from csp_puzzles.rules.propagator import Propagator


class DeclaredRule(ClueRule):
    monotone = True  # each number is judged alone

    def __init__(self, clue: Declaration, numbers: Sequence[int], arrows: bool) -> None:
        self.clue, self._numbers, self.arrows = clue, tuple(numbers), arrows

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        return [DeclaredClue(self, cell, placed((cell,), puzzle.numbers)) for cell in puzzle.clues]

    def values(self, puzzle: Puzzle, cell: int) -> Sequence[Clue]:
        """A `?` that has an arrow keeps it."""
        return self.values_at(puzzle.board, cell, arrow_in(puzzle.clues[cell]) if cell in puzzle.hidden else "")

    def values_at(self, board: Board, cell: int, arrow: str = "") -> Sequence[Clue]:
        return _with_arrows(self, self._numbers, board, cell, arrow) if self.arrows else self._numbers

    def numbering(self, preferences: Preferences) -> "Numbering":
        from csp_puzzles.rules.declared.clue_rule import HoldingNumbering

        return HoldingNumbering(self, preferences)

    def holds(self, board: Board, cell: int, clue: Clue, shaded: Shaded) -> bool:
        for rule in rules_of(self, board, cell, clue):  # noqa: SIM110  (the making of puzzles lives in this loop)
            if not rule.holds(board, shaded):
                return False
        return True


@lru_cache(maxsize=2**16)
def rules_of(clue_rule: DeclaredRule, board: Board, cell: int, clue: Clue) -> Sequence[Rule]:
    if not clue_rule.arrows:
        return rules_from(clue_rule.clue, board, cell, clue)
    if arrow := arrow_in(clue):
        return rules_from(clue_rule.clue, board, cell, number_in(clue), board.rays[cell][ARROWS.index(arrow)])
    return ()  # it has lost its arrow, and says nothing


@lru_cache(maxsize=2**14)
def _with_arrows(
    clue_rule: DeclaredRule, numbers: Sequence[int], board: Board, cell: int, arrow: str
) -> Sequence[Clue]:
    """A number that can never be true says "shade me". Setters write those, but none that is larger than the board."""
    arrows = [arrow] if arrow else [each for each, ray in zip(ARROWS, board.rays[cell]) if ray]
    return [
        clue_of(number, each)
        for number, each in product(numbers, arrows)
        if number <= max(board.width, board.height)
        or not any(rule.asks_too_many for rule in rules_of(clue_rule, board, cell, clue_of(number, each)))
    ]


class DeclaredClue(Constraint):
    __slots__ = ("_clue_rule",)

    def __init__(self, clue_rule: DeclaredRule, cell: int, numbers: PlacedNumbers) -> None:
        super().__init__((cell,), (cell,), numbers)
        self._clue_rule = clue_rule

    def with_numbers(self, numbers: PlacedNumbers) -> Self:
        return type(self)(self._clue_rule, self.cells[0], numbers)

    def rules(self, board: Board) -> Sequence[Rule]:
        return rules_of(self._clue_rule, board, *self.numbers[0]) if self.numbers else ()

    def name(self, board: Board) -> str:
        return number_name(board, self.cells[0], self.numbers[0][1] if self.numbers else HIDDEN)

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return not self.numbers or self._clue_rule.holds(board, *self.numbers[0], shaded)

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        return [
            BrokenRule(fault.rule, tuple(sorted({*fault.cells, *board.cells(self.cells)})), fault.message)
            for rule in self.rules(board)
            if not rule.holds(board, shaded)
            for fault in rule.violations(board, shaded, self.name(board))
        ]

    def plain_fault(self, board: Board) -> str | None:
        return next(filter(None, (rule.plain_fault(board, self.name(board)) for rule in self.rules(board))), None)

    def encode(self, model: GridModel) -> None:
        for cell, clue in self.numbers:
            for rule in rules_of(self._clue_rule, model.board, cell, clue):
                rule.encode(model, model.condition(cell, clue))

    def propagator(self, board: Board) -> "Propagator | None":
        from csp_puzzles.rules.declared.clue_propagator import DeclaredCluePropagator

        return DeclaredCluePropagator(board, self) if self.rules(board) else None

    def as_data(self, board: Board) -> dict[str, Any]:
        parts = [rule.as_data(board, self.name(board)) for rule in self.rules(board)]
        return {"kind": "clue", "cell": self.cells[0], "parts": parts}
