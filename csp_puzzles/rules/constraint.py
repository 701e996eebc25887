"""A unit is what is judged together: a number, a room, a run or a line. Each subclass is a kind of rule."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from csp_puzzles.core.board import Board, Cell
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator

Shaded = set[int] | frozenset[int]
Numbers = Mapping[int, Any]
"""By cell. Only a number's own kind of rule looks into it: it is an `int`, or text where it has an arrow."""
PlacedNumbers = tuple[tuple[int, Any], ...]
"""Numbers, each after its cell."""


@dataclass(frozen=True)
class BrokenRule:
    rule: str
    cells: tuple[Cell, ...]
    message: str


class Constraint:
    __slots__ = ("cells", "numbers", "places")

    needs_number = ""
    """For a kind that cannot be met with no number: what it needs one for."""

    def __init__(self, cells: Sequence[int], places: Sequence[int] = (), numbers: PlacedNumbers = ()) -> None:
        """`places` are the cells whose numbers it judges. A unit that has none reads no cell but its `cells`."""
        self.cells, self.places, self.numbers = cells, places, numbers

    def numbered(self, numbers: Numbers) -> Self:
        """The same unit on a board that has these numbers."""
        return self.with_numbers(placed(self.places, numbers)) if self.places else self

    def with_numbers(self, numbers: PlacedNumbers) -> Self:
        return type(self)(self.cells, self.places, numbers)

    def name(self, board: Board) -> str:
        """As the subject of a sentence."""
        raise NotImplementedError

    def holds(self, board: Board, shaded: Shaded) -> bool:
        """The plain check, which shares no code with the encoding."""
        raise NotImplementedError

    def violations(self, board: Board, shaded: Shaded) -> list[BrokenRule]:
        """For a shading under which it does not hold."""
        raise NotImplementedError

    def plain_fault(self, board: Board) -> str | None:
        """Return why no shading can meet this constraint, if that can be seen without solving."""
        return None

    def encode(self, model: GridModel) -> None:
        """The encoding. Each number counts only under its `model.condition`."""
        raise NotImplementedError

    def propagator(self, board: Board) -> Propagator | None:
        """The step; None for a unit that never settles anything."""
        raise NotImplementedError

    def as_data(self, board: Board) -> dict[str, Any]:
        """For its twin in the page, which `kind` names."""
        raise NotImplementedError

    def encode_unfinished(self, model: GridModel) -> list[int]:
        """Like `encode`, for a unit that may still gain numbers. Each literal that it returns stands for one."""
        self.encode(model)
        return []

    @property
    def only_wants_shade(self) -> bool:
        """Whether no further shaded cell can ever break it."""
        return False


def placed(places: Iterable[int], numbers: Numbers) -> PlacedNumbers:
    return tuple([(cell, value) for cell in places if (value := numbers.get(cell)) is not None])


def constraints_by_cell(constraints: Iterable[Constraint]) -> dict[int, list[Constraint]]:
    found: dict[int, list[Constraint]] = {}
    for constraint in constraints:
        for cell in constraint.cells:
            found.setdefault(cell, []).append(constraint)
    return found


def number_name(board: Board, cell: int, value: object) -> str:
    return f"the {value} at {board.name(cell)}"
