"""What a genre's `rules` module gives: its units, each with a plain check and with constraints."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from csp_puzzles.core.board import Board, Cell, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.rules.grid_model import GridModel


@dataclass(frozen=True)
class BrokenRule:
    rule: str
    cells: tuple[Cell, ...]
    message: str


class Unit(NamedTuple):
    """What is judged together: a number, a room, a run or a line."""

    kind: str
    cells: Sequence[int]
    places: Sequence[int] = ()
    """The cells whose numbers it judges, if they have any."""
    numbers: tuple[tuple[int, int], ...] = ()
    """Those numbers, each as its cell and its value."""

    def numbered(self, numbers: Mapping[int, int]) -> Self:
        own = tuple([(cell, numbers[cell]) for cell in self.places if cell in numbers])
        return type(self)(self.kind, self.cells, self.places, own)


class Rules(ABC):
    monotone = True
    """Whether taking a number away can only ever add answers."""
    has_lies = False
    """Whether each unit needs a false number. It then has `false_numbers` and `constrain_with_lie`."""

    @abstractmethod
    def units(self, puzzle: Puzzle) -> list[Unit]: ...

    @abstractmethod
    def broken(self, board: Board, unit: Unit, shaded: Shading) -> Iterator[BrokenRule]:
        """The plain check, which shares no code with the constraints."""

    @abstractmethod
    def constrain(self, model: GridModel, unit: Unit) -> None:
        """A number in `model.present` counts only where that literal holds."""

    @abstractmethod
    def values(self, puzzle: Puzzle, cell: int) -> range:
        """The numbers that are worth printing in this cell."""

    def places(self, puzzle: Puzzle) -> Sequence[int]:
        """The cells that may hold a number."""
        return range(puzzle.board.size)

    def unshaded_with(self, puzzle: Puzzle, units: Iterable[Unit]) -> Collection[int]:
        """The cells that stay unshaded for being numbered, were these the puzzle's only units."""
        return puzzle.never_shaded

    def plain_fault(self, puzzle: Puzzle) -> str | None:
        """A reason for having no answer that can be seen without solving."""
        return None

    def remark(self, puzzle: Puzzle, differing: Collection[int]) -> str | None:
        """For answers that differ in just these cells: what a reader may have overlooked."""
        return None

    def name(self, puzzle: Puzzle, unit: Unit) -> str:
        return f"the {unit.kind} at {puzzle.board.name(unit.cells[0])}"

    def false_numbers(self, puzzle: Puzzle, shaded: Shading) -> list[int]:
        """Those that are false under this shading."""
        return []

    def constrain_with_lie(self, model: GridModel, unit: Unit, lie: int) -> None:
        """Like `constrain`, with one more number, not yet chosen, that is false where this literal holds."""
        raise NotImplementedError

    def breaks(self, board: Board, unit: Unit, shaded: Shading) -> bool:
        return next(self.broken(board, unit, shaded), None) is not None


class CountingRules(Rules):
    """An optional shortcut, for numbers that count something: many rivals can then be judged with no solver."""

    @abstractmethod
    def count(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> int:
        """What a true number in this cell says."""

    @abstractmethod
    def counters(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> Sequence[int]:
        """The places whose count changes when this cell is flipped."""

    def counted(self, puzzle: Puzzle, shaded: Container[int], place: int) -> Sequence[int]:
        """The cells that a number in this place looks at."""
        return self.counters(puzzle, shaded, place)

    def true_numbers(self, puzzle: Puzzle, shaded: Shading) -> dict[int, int]:
        """For every place that can hold a number under this shading."""
        barred = () if puzzle.kind.shades_numbers else shaded
        return {cell: self.count(puzzle, shaded, cell) for cell in self.places(puzzle) if cell not in barred}


def numberless_by_cell(units: Iterable[Unit]) -> dict[int, list[Unit]]:
    """For each cell, those of its units that judge no number."""
    found: dict[int, list[Unit]] = {}
    for unit in units:
        for cell in () if unit.places else unit.cells:
            found.setdefault(cell, []).append(unit)
    return found


def number_name(board: Board, cell: int, value: object) -> str:
    return f"the {value} at {board.name(cell)}"
