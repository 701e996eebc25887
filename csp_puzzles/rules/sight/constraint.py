"""This module checks and encodes sight: a number is how many unshaded cells it sees in line, itself included.

Each number is one constraint. Its encoding counts the clear cells in each direction in unary, and bounds their sum.
"""

from collections.abc import Collection, Container
from typing import Any

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import ALWAYS, Cardinality, UnaryCount
from csp_puzzles.rules.clue_rule import Measure
from csp_puzzles.rules.constraint import BrokenRule, Constraint, Shaded, number_name
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator
from csp_puzzles.rules.sight.propagator import SightPropagator


class Sight(Constraint):
    __slots__ = ()

    is_leaned_on = True

    def name(self, board: Board) -> str:
        return number_name(board, self.cells[0], self.numbers[0][1] if self.numbers else HIDDEN)

    def holds(self, board: Board, shaded: Shaded) -> bool:
        for cell, value in self.numbers:
            if cell not in shaded and 1 + len(_in_sight(board, shaded, cell)) != value:
                return False
        return True

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        seen = 1 + len(_in_sight(board, shaded, self.cells[0]))
        return [BrokenRule("count", board.cells(self.cells), f"{self.name(board)} sees {seen}")]

    def plain_fault(self, board: Board) -> str | None:
        least, most = max(1, board.size - 2) if board.thin else 2, board.width + board.height - 1
        if self.numbers and not least <= self.numbers[0][1] <= most:
            return f"{self.name(board)} cannot be met: a cell here sees from {least} to {most}"
        return None

    def encode(self, model: GridModel) -> None:
        for cell, value in self.numbers:
            rays, unshaded, when = model.board.rays[cell], model.unshaded, model.condition(cell, value)
            # Numbered cells right beside it are seen whatever happens.
            sure = [_leading(ray, unshaded) if ray and ray[0] in unshaded else 0 for ray in rays]
            rest = value - 1 - sum(sure)
            counts = [_seen_count(model, ray, seen, seen + rest, when) for ray, seen in zip(rays, sure) if rest >= 0]
            model.cardinalities.append(Cardinality(list(filter(None, counts)), rest, rest, when))

    def propagator(self, board: Board) -> Propagator | None:
        return SightPropagator(board, *self.numbers[0]) if self.numbers else None

    def as_data(self, board: Board) -> dict[str, Any]:
        return {"kind": "sight", "cell": self.cells[0]}


class SightRule(Measure):
    monotone = True

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        return [
            Sight((cell,), (cell,), () if clue == HIDDEN else ((cell, clue),)) for cell, clue in puzzle.clues.items()
        ]

    def values(self, puzzle: Puzzle, cell: int) -> range:
        return range(1, puzzle.width + puzzle.height)

    def too_few(self, empty: Puzzle, numbers: Collection[int], values: Collection[int]) -> str | None:
        return super().too_few(empty, numbers, set(values) - {1})  # a 1 would be cut off

    def true_value(self, puzzle: Puzzle, shaded: Container[int], place: int) -> int:
        return 1 + len(_in_sight(puzzle.board, shaded, place))

    def places_reading(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> list[int]:
        return _in_sight(puzzle.board, shaded, cell)

    def cells_read_by(self, puzzle: Puzzle, shaded: Container[int], place: int) -> list[int]:
        return _in_sight(puzzle.board, shaded, place)


def _in_sight(board: Board, shaded: Container[int], cell: int) -> list[int]:
    seen = []
    for ray in board.rays[cell]:
        for other in ray:
            if other in shaded:
                break
            seen.append(other)
    return seen


def _leading(ray: range, cells: Container[int]) -> int:
    for distance, cell in enumerate(ray):
        if cell not in cells:
            return distance
    return len(ray)


def _seen_count(model: GridModel, ray: range, sure: int, reach: int, when: int) -> UnaryCount | None:
    """Return the count of the cells in sight past the `sure` ones, if any can be, and forbid sight past `reach`."""
    unshaded, certain, clear = model.unshaded, model.unconditional_numbers[Sight], list[int]()
    for distance, cell in enumerate(ray[sure:] if sure else ray, sure + 1):
        if cell in certain and certain[cell] <= reach:
            reach = certain[cell] - 1  # a number that is in sight sees this whole stretch too
        if distance > reach:
            count = UnaryCount(model, clear) if clear else None
            too_far = (-when, -count.bits[-1] if count else ALWAYS, ALWAYS if cell in unshaded else cell + 1)
            model.clauses.append(tuple(filter(None, too_far)))
            return count
        clear.append(ALWAYS if cell in unshaded else ~cell)
    return UnaryCount(model, clear) if clear else None


SIGHT = SightRule()
