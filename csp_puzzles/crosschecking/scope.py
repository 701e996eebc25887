"""The sorts of board that a solver need not handle, and the options that leave them out."""

from collections.abc import Callable
from dataclasses import dataclass

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of


def _has_hidden_number(puzzle: Puzzle) -> bool:
    """Return whether there is a `?`, or an empty cell in a genre whose cells are all numbered."""
    is_incomplete = genre_of(puzzle).sites.are_all_numbered and len(puzzle.clues) < puzzle.board.size
    return bool(puzzle.hidden) or is_incomplete


def has_odd_room(puzzle: Puzzle) -> bool:
    """Return whether any room is a single cell or no rectangle."""
    for room in puzzle.room_cells:
        rows, cols = zip(*puzzle.board.cells(room))
        if len(room) == 1 or len(set(rows)) * len(set(cols)) != len(room):
            return True
    return False


SORTS: dict[str, Callable[[Puzzle], bool]] = {
    "hidden": _has_hidden_number,
    "thin": lambda puzzle: puzzle.board.thin,
    "oblong": lambda puzzle: puzzle.width != puzzle.height,
    "odd-rooms": has_odd_room,
}
"""The test for each sort of board. The option `--no-SORT` leaves it out."""


def sorts_of(puzzle: Puzzle) -> frozenset[str]:
    return frozenset([sort for sort, is_of_sort in SORTS.items() if is_of_sort(puzzle)])


@dataclass(frozen=True)
class Scope:
    """The boards that a solver claims to handle: those of no `excluded` sort, up to `max_size` a side."""

    excluded: frozenset[str] = frozenset()
    max_size: int | None = None

    def admits(self, puzzle: Puzzle) -> bool:
        is_small_enough = max(puzzle.width, puzzle.height) <= (self.max_size or MAX_SIDE)
        return is_small_enough and not any(SORTS[sort](puzzle) for sort in self.excluded)
