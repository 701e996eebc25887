"""Kuromasu's rule: a number is how many unshaded cells it sees in line, itself included.

It is `Sees` for one number on the board's own rays, without the cost of a declaration.
"""

from collections.abc import Collection, Container, Iterable, Sequence
from typing import Any

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.phrases import counted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.clue_scheme import Measure
from csp_puzzles.rules.constraint import BrokenRule, Constraint, Shaded, number_name
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator, Technique
from csp_puzzles.rules.sight.encoding import encode_sight
from csp_puzzles.rules.sight.propagator import SightPropagator


class Sight(Constraint):
    __slots__ = ()

    limits_sight = True

    def name(self, board: Board) -> str:
        return number_name(board, self.cells[0], self.numbers[0][1] if self.numbers else HIDDEN)

    def requirement(self, board: Board) -> str:
        asks = f"must see {counted(self.numbers[0][1], 'cell')}" if self.numbers else "must be unshaded"
        return f"{self.name(board)} {asks}"

    def holds(self, board: Board, shaded: Shaded) -> bool:
        for cell, value in self.numbers:
            if cell not in shaded and 1 + len(in_sight(board.rays[cell], shaded)) != value:
                return False
        return True

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        seen = 1 + len(in_sight(board.rays[self.cells[0]], shaded))
        return [BrokenRule("count", board.cells(self.cells), f"{self.name(board)} sees {seen}")]

    def plain_fault(self, board: Board) -> str | None:
        least, most = max(1, board.size - 2) if board.thin else 2, board.width + board.height - 1
        if self.numbers and not least <= self.numbers[0][1] <= most:
            return f"{self.name(board)} cannot be met: a cell here sees from {least} to {most}"
        return None

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        for cell, value in self.numbers:
            encode_sight(model, model.board.rays[cell], ((value, value),), selector, model.sight_limits)

    def propagator(self, board: Board) -> Propagator | None:
        if not self.numbers:
            return None
        cell, value = self.numbers[0]
        return SightPropagator(board, cell, board.rays[cell], 1 << value)

    @property
    def techniques(self) -> Sequence[Technique]:
        return "full-view", "closed-view", "reach", "pattern"

    def as_data(self, board: Board) -> dict[str, Any]:
        return {"kind": "sight", "cell": self.cells[0]}


class SightScheme(Measure):
    is_additive = True

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        return [
            Sight((cell,), (cell,), () if clue == HIDDEN else ((cell, clue),)) for cell, clue in puzzle.clues.items()
        ]

    def values(self, puzzle: Puzzle, cell: int) -> range:
        return range(1, puzzle.width + puzzle.height)

    def too_few(self, empty: Puzzle, numbers: Collection[int], values: Collection[int]) -> str | None:
        return super().too_few(empty, numbers, set(values) - {1})  # a 1 would be cut off

    def true_value(self, puzzle: Puzzle, shaded: Container[int], place: int) -> int:
        return 1 + len(in_sight(puzzle.board.rays[place], shaded))

    def places_reading(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> list[int]:
        return in_sight(puzzle.board.rays[cell], shaded)

    def cells_read_by(self, puzzle: Puzzle, shaded: Container[int], place: int) -> list[int]:
        return in_sight(puzzle.board.rays[place], shaded)


def in_sight(rays: Iterable[Iterable[int]], shaded: Container[int]) -> list[int]:
    """Return the cells of each ray up to its first shaded one."""
    seen = []
    for ray in rays:
        for other in ray:
            if other in shaded:
                break
            seen.append(other)
    return seen


SIGHT = SightScheme()
