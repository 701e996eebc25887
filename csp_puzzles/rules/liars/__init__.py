"""A unit is one room."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.unit import BrokenRule, CountingRules, Unit


class UsowanRules(CountingRules):
    monotone = False
    has_lies = True

    def units(self, puzzle: Puzzle) -> list[Unit]:
        return [Unit("room", room, room).numbered(puzzle.numbers) for room in puzzle.room_cells]

    def broken(self, board: Board, unit: Unit, shaded: Shading) -> Iterator[BrokenRule]:
        liars = [cell for cell, value in unit.numbers if len(shaded.intersection(board.neighbours[cell])) != value]
        if not liars:
            message = f"the room at {board.name(unit.cells[0])} has no false number"
            yield BrokenRule("no-liar", board.cells(unit.cells), message)
        elif len(liars) > 1:
            message = f"one room has {len(liars)} false numbers: {', '.join(map(board.name, liars))}"
            yield BrokenRule("many-liars", board.cells(liars), message)

    def constrain(self, model: GridModel, unit: Unit) -> None:
        model.exactly_ones.append(self._lies(model, unit))

    def constrain_with_lie(self, model: GridModel, unit: Unit, lie: int) -> None:
        model.exactly_ones.append([*self._lies(model, unit), lie])

    def _lies(self, model: GridModel, unit: Unit) -> list[int]:
        """For each number, a literal that says that it is there and false."""
        lies, clauses = [], model.clauses
        for cell, value in unit.numbers:
            around = [other + 1 for other in model.board.neighbours[cell] if other not in model.unshaded]
            lies.append(lie := model.new_literal())
            absent = (-when,) if (when := model.present.get(cell)) else ()
            if when:
                clauses.append((when, -lie))
            if value > len(around):
                clauses.append((*absent, lie))
                continue
            # With four cells at most, naming the cases is smaller than a sum and propagates fully.
            clauses += [(*absent, lie, *some) for some in combinations([-each for each in around], value + 1)]
            clauses += [(*absent, lie, *some) for some in combinations(around, len(around) - value + 1)]
            clauses += [
                (-lie, *[-each if each in shaded else each for each in around])
                for shaded in combinations(around, value)
            ]
        return lies

    def values(self, puzzle: Puzzle, cell: int) -> range:
        return range(5)

    def plain_fault(self, puzzle: Puzzle) -> str | None:
        for room in puzzle.room_cells:
            if puzzle.numbers.keys().isdisjoint(room):
                return f"the room at {puzzle.board.name(room[0])} has no number that could be its false one"
        return None

    def false_numbers(self, puzzle: Puzzle, shaded: Shading) -> list[int]:
        return [cell for cell, value in puzzle.numbers.items() if self.count(puzzle, shaded, cell) != value]

    def count(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> int:
        return len([other for other in puzzle.board.neighbours[cell] if other in shaded])

    def counters(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> Sequence[int]:
        return puzzle.board.neighbours[cell]


RULES = UsowanRules()
