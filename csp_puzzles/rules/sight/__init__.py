"""A unit is one number."""

from collections.abc import Collection, Container, Iterable, Iterator

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.model import ALWAYS, Ladder, Sum
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.unit import BrokenRule, CountingRules, Unit, number_name


class KuromasuRules(CountingRules):
    def units(self, puzzle: Puzzle) -> list[Unit]:
        return [
            Unit("number", (cell,), (cell,), ((cell, clue),) if isinstance(clue, int) else ())
            for cell, clue in puzzle.clues.items()
        ]

    def broken(self, board: Board, unit: Unit, shaded: Shading) -> Iterator[BrokenRule]:
        for cell, value in unit.numbers:
            if cell not in shaded and (seen := 1 + len(_in_sight(board, shaded, cell))) != value:
                yield BrokenRule("count", board.cells([cell]), f"{number_name(board, cell, value)} sees {seen}")

    def constrain(self, model: GridModel, unit: Unit) -> None:
        for cell, value in unit.numbers:
            rays, when = model.board.rays[cell], model.present.get(cell, ALWAYS)
            # Numbered cells right beside it are seen whatever happens.
            sure = [_leading(ray, model.unshaded) for ray in rays]
            rest = value - 1 - sum(sure)
            ladders = [_ladder(model, ray, seen, seen + rest, when) for ray, seen in zip(rays, sure) if rest >= 0]
            model.sums.append(Sum(ladders, rest, rest, when))

    def values(self, puzzle: Puzzle, cell: int) -> range:
        return range(1, puzzle.width + puzzle.height)

    def unshaded_with(self, puzzle: Puzzle, units: Iterable[Unit]) -> Collection[int]:
        return [unit.cells[0] for unit in units]

    def plain_fault(self, puzzle: Puzzle) -> str | None:
        board = puzzle.board
        least, most = max(1, board.size - 2) if board.thin else 2, board.width + board.height - 1
        for cell, value in puzzle.numbers.items():
            if not least <= value <= most:
                return f"{number_name(board, cell, value)} cannot be met: a cell here sees from {least} to {most}"
        return None

    def name(self, puzzle: Puzzle, unit: Unit) -> str:
        return number_name(puzzle.board, unit.cells[0], puzzle.clues[unit.cells[0]])

    def count(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> int:
        return 1 + len(_in_sight(puzzle.board, shaded, cell))

    def counters(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> list[int]:
        return _in_sight(puzzle.board, shaded, cell)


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


def _ladder(model: GridModel, ray: range, sure: int, reach: int, when: int) -> Ladder:
    """How many cells past the `sure` ones are in sight. None past `reach` may be."""
    unshaded, certain, clear = model.unshaded, model.certain, list[int]()
    for distance, cell in enumerate(ray[sure:], sure + 1):
        if cell in certain and certain[cell] <= reach:
            reach = certain[cell] - 1  # a number that is in sight sees this whole stretch too
        if distance > reach:
            ladder = Ladder(model, clear)
            too_far = (-when, -ladder.rungs[-1] if clear else ALWAYS, ALWAYS if cell in unshaded else cell + 1)
            model.clauses.append([literal for literal in too_far if literal])
            return ladder
        clear.append(ALWAYS if cell in unshaded else ~cell)
    return Ladder(model, clear)


RULES = KuromasuRules()
