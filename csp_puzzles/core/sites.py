"""Where a genre's clues may stand, which cells they settle, and what remains when one is removed.

The generator and `repair` ask this one object, so they need not know of circles, rooms' numbers or shaded numbers.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.traits import Traits


@dataclass(frozen=True)
class Sites:
    _traits: Traits
    are_all_numbered: bool = False
    """Whether every cell of a puzzle holds a number, so that none is ever added or removed."""

    @property
    def affect_other_clues(self) -> bool:
        """Whether the presence of a clue, even a `?`, changes what the other clues mean.

        Such clues are placed before any is numbered, and one whose number is removed remains as `?`.
        """
        return self._traits.has_circles

    @property
    def are_areas(self) -> bool:
        """Whether each place stands for several cells, so that more borders would give more places."""
        return self._traits.numbers_rooms

    def places(self, puzzle: Puzzle) -> Sequence[int]:
        """Return the cells that may hold a clue."""
        return [room[0] for room in puzzle.room_cells] if self.are_areas else range(puzzle.board.size)

    def cells_of(self, puzzle: Puzzle, place: int) -> Sequence[int]:
        """Return the cells that a place stands for."""
        return puzzle.room_of(place) if self.are_areas else [place]

    def can_hold(self, is_shaded: bool) -> bool:
        """Return whether a cell with this shading may hold a clue."""
        return self._traits.can_number(is_shaded)

    def settled_by(self, places: Collection[int]) -> int:
        """Return, as a bitboard, the cells whose shading follows from clues standing in these places."""
        return mask_of(places) if self._traits.numbers_settle_cells else 0
