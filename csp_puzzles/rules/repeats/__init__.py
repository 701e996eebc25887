"""A unit is a row or a column."""

from collections.abc import Collection, Iterator
from itertools import combinations

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.words import joined
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.unit import BrokenRule, Rules, Unit


class HitoriRules(Rules):
    def units(self, puzzle: Puzzle) -> list[Unit]:
        return [
            Unit(kind, line, line).numbered(puzzle.numbers)
            for kind, lines in (("row", puzzle.board.rows), ("column", puzzle.board.columns))
            for line in lines
        ]

    def broken(self, board: Board, unit: Unit, shaded: Shading) -> Iterator[BrokenRule]:
        shown = [value for cell, value in unit.numbers if cell not in shaded]
        if len(set(shown)) == len(shown):
            return
        for repeated in sorted({value for value in shown if shown.count(value) > 1}):
            cells = [cell for cell, value in unit.numbers if value == repeated and cell not in shaded]
            message = f"the {repeated}s at {joined(map(board.name, cells))} are unshaded in one {unit.kind}"
            yield BrokenRule("repeat", board.cells(cells), message)

    def constrain(self, model: GridModel, unit: Unit) -> None:
        present = model.present
        for cells in twins(unit).values():
            model.clauses += [
                (one + 1, other + 1, *[-present[cell] for cell in (one, other) if cell in present])
                if present
                else (one + 1, other + 1)
                for one, other in combinations(cells, 2)
            ]

    def values(self, puzzle: Puzzle, cell: int) -> range:
        return range(1, max(puzzle.width, puzzle.height) + 1)

    def remark(self, puzzle: Puzzle, differing: Collection[int]) -> str | None:
        repeated = {cell for line in self.units(puzzle) for cells in twins(line).values() for cell in cells}
        if not repeated.isdisjoint(differing):
            return None
        return "they differ only in shading a number that is not repeated, which the rules allow"

    def name(self, puzzle: Puzzle, unit: Unit) -> str:
        return line_name(puzzle.board, unit)


def twins(line: Unit) -> dict[int, list[int]]:
    """The cells of each number that the line repeats."""
    first: dict[int, int] = {}
    repeated: dict[int, list[int]] = {}
    for cell, value in line.numbers:
        if value in first:
            repeated.setdefault(value, [first[value]]).append(cell)
        else:
            first[value] = cell
    return repeated


def line_name(board: Board, line: Unit) -> str:
    return f"{line.kind} {board.cell(line.cells[0])[line.kind == 'column'] + 1}"


RULES = HitoriRules()
