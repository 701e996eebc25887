"""Boards on which solvers go wrong. Each meaning that numbers can have brings some, beside those that all have."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import Protocol

from csp_puzzles.core.board import Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.genre import Genre


class Draw(Protocol):
    """One try at a case. Its methods give None where the try does not turn out to be what is asked for."""

    genre: Genre
    side: int
    rng: Rng

    def unique(
        self, width: int = 0, height: int = 0, percent: int | None = None, odd_rooms: bool = False
    ) -> Puzzle | None:
        """With no spare number and its answer stored; `percent` is how many cells are shaded."""

    def spoilt(self, answers: int, spoil: Callable[[Puzzle, int], Puzzle | None]) -> Puzzle | None:
        """A unique puzzle, changed at one numbered cell so that it has this many answers (2 stands for several)."""

    def having(self, answers: int, puzzle: Puzzle | None) -> Puzzle | None: ...


Trap = Callable[[Draw], Puzzle | None]


class Traps(ABC):
    kinds: Mapping[str, Trap] = {}
    """Beside those that all genres have."""
    left_out: Collection[str] = ()
    """The common kinds that this genre cannot have."""
    with_odd_rooms: Collection[str] = ("odd-rooms",)
    """The kinds that `--no-odd-rooms` leaves out."""
    most_tries: int | None = None
    """For rules of which it is not known that they allow each kind of case."""
    reshaped = False
    """Whether a fully numbered board is so seldom unique that it must be reshaped until it is."""

    @abstractmethod
    def numbered(self, empty: Puzzle, shaded: Shading, rng: Rng) -> Puzzle | None:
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


def unique_where(holds: Callable[[Puzzle], object]) -> Trap:
    return lambda draw: puzzle if (puzzle := draw.unique()) and holds(puzzle) else None
