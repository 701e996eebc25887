"""What a genre's `cases` module gives: boards on which solvers of that genre go wrong, for `crosscheck`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import Protocol

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.making.drawing.rooms import grown_rooms, halved_rooms


class Draw(Protocol):
    """One try at a case. Its methods give None where the try does not turn out to be what is asked for."""

    side: int
    dice: Dice

    def unique(
        self, width: int = 0, height: int = 0, percent: int | None = None, odd_rooms: bool = False
    ) -> Puzzle | None:
        """With no spare number and its answer stored; `percent` is how many cells are shaded."""

    def spoilt(self, answers: int, spoil: Callable[[Puzzle, int], Puzzle | None]) -> Puzzle | None:
        """A unique puzzle, changed at one numbered cell so that it has this many answers (2 stands for several)."""

    def having(self, answers: int, puzzle: Puzzle | None) -> Puzzle | None: ...


Kind = Callable[[Draw], Puzzle | None]


class Cases(ABC):
    kinds: Mapping[str, Kind] = {}
    """Beside those that all genres have."""
    left_out: Collection[str] = ()
    """The common kinds that this genre cannot have."""
    with_odd_rooms: Collection[str] = ("odd-rooms",)
    """The kinds that `--no-odd-rooms` leaves out."""
    reshaped = False
    """Whether a fully numbered board is so seldom unique that it must be reshaped until it is."""

    def rooms(self, board: Board, dice: Dice, odd: bool) -> list[int]:
        """For a genre that has them."""
        return grown_rooms(board, dice) if odd else halved_rooms(board, dice)

    @abstractmethod
    def numbered(self, empty: Puzzle, shaded: Shading, dice: Dice) -> Puzzle | None:
        """With every place numbered to fit this shading, which need not be connected, and that shading stored."""


def has_odd_room(puzzle: Puzzle) -> bool:
    """Whether any room is a single cell or no rectangle."""
    for room in puzzle.room_cells:
        rows, cols = zip(*puzzle.board.cells(room))
        if len(room) == 1 or len(set(rows)) * len(set(cols)) != len(room):
            return True
    return False


def odd_rooms(draw: Draw) -> Puzzle | None:
    puzzle = draw.unique(odd_rooms=True)
    return puzzle if puzzle and has_odd_room(puzzle) else None


def unique_where(holds: Callable[[Puzzle], object]) -> Kind:
    return lambda draw: puzzle if (puzzle := draw.unique()) and holds(puzzle) else None
