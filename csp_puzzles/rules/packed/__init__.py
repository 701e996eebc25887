"""A unit is a room, or a run: the shortest stretch of a row or column that crosses two room borders."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain, pairwise

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.words import counted
from csp_puzzles.engines.cnf import add_as_clauses
from csp_puzzles.engines.model import ALWAYS, Sum
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.unit import BrokenRule, CountingRules, Unit, number_name

# Packing a room tightly is a counting argument, which solvers find far sooner in adders than in a sum of their own.
# Adders grow with the cells times the number, so small rooms and vast ones go without.
_FEWEST_CELLS_ADDED, _MOST_ADDER_WORK = 20, 100_000


class HeyawakeRules(CountingRules):
    def units(self, puzzle: Puzzle) -> list[Unit]:
        board, labels = puzzle.board, puzzle.room_labels
        units = [Unit("room", room, room[:1]).numbered(puzzle.numbers) for room in puzzle.room_cells]
        for line in chain(board.rows, board.columns):
            rooms = labels[line.start : line.stop : line.step]
            borders = [place for place in range(1, len(line)) if rooms[place] != rooms[place - 1]]
            units += [Unit("run", line[first - 1 : second + 1]) for first, second in pairwise(borders)]
        return units

    def broken(self, board: Board, unit: Unit, shaded: Shading) -> Iterator[BrokenRule]:
        if unit.kind == "run" and shaded.isdisjoint(unit.cells):
            message = f"the unshaded run {run_ends(board, unit)} crosses two room borders"
            yield BrokenRule("long-run", board.cells(unit.cells), message)
        for cell, value in unit.numbers:
            if (count := len(shaded.intersection(unit.cells))) != value:
                message = f"the room of {number_name(board, cell, value)} has {counted(count, 'shaded cell')}"
                yield BrokenRule("count", board.cells(unit.cells), message)

    def constrain(self, model: GridModel, unit: Unit) -> None:
        if unit.kind == "run":
            model.clauses.append([cell + 1 for cell in unit.cells])
        for place, value in unit.numbers:
            total = Sum([cell + 1 for cell in unit.cells], value, value, model.present.get(place, ALWAYS))
            if len(unit.cells) >= _FEWEST_CELLS_ADDED and 0 < len(unit.cells) * value <= _MOST_ADDER_WORK:
                add_as_clauses(model, total)
            else:
                model.sums.append(total)

    def values(self, puzzle: Puzzle, cell: int) -> range:
        room = puzzle.room_of(cell)
        return range(len(room) - len(room) // 5 + 1)  # a cell has four neighbours, so one in five is unshaded

    def places(self, puzzle: Puzzle) -> Sequence[int]:
        return [room[0] for room in puzzle.room_cells]

    def plain_fault(self, puzzle: Puzzle) -> str | None:
        for cell, value in puzzle.numbers.items():
            if value not in self.values(puzzle, cell):
                size = counted(len(puzzle.room_of(cell)), "cell")
                return f"{number_name(puzzle.board, cell, value)} cannot be met in a room of {size}"
        return None

    def name(self, puzzle: Puzzle, unit: Unit) -> str:
        if unit.kind == "run":
            return f"the run {run_ends(puzzle.board, unit)}"
        return number_name(puzzle.board, *unit.numbers[0]) if unit.numbers else super().name(puzzle, unit)

    def count(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> int:
        return len([other for other in puzzle.room_of(cell) if other in shaded])

    def counters(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> Sequence[int]:
        return puzzle.room_of(cell)[:1]

    def counted(self, puzzle: Puzzle, shaded: Container[int], place: int) -> Sequence[int]:
        return puzzle.room_of(place)


def run_ends(board: Board, run: Unit) -> str:
    return f"from {board.name(run.cells[0])} to {board.name(run.cells[-1])}"


RULES = HeyawakeRules()
