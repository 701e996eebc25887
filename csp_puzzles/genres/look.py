"""How a genre's puzzles look when we make them, as measured on published ones."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import NamedTuple

from csp_puzzles.core.board import Board


class Look(NamedTuple):
    levels: Sequence[int] = range(1, 6)
    sides: range = range(6, 31)
    """Of boards that are made to a level."""
    shaded_percent: int = 25
    """To aim for; 100 is as many cells as can be."""
    numbered_percent: int = 25
    """Of the places for numbers."""
    keeps_every_number: bool = False
    """Its puzzles are then made and mended by changing numbers, never by adding or removing them."""
    weights: Mapping[int, int] = {}
    """How often each number is chosen, where several would hold. One that is not listed has the weight 1."""
    dull_below: int = 0
    """Numbers below this come up more often than setters use them, so they are the first to be taken away."""
    symmetric: bool = False
    """Whether, by default, a half turn leaves the numbered cells in place."""
    room_shapes: Mapping[tuple[int, int], int] = {(1, 2): 1, (1, 3): 1, (2, 2): 3, (2, 3): 3, (3, 3): 2, (2, 4): 1}
    """The weight of each rectangle, which may stand either way up."""
    wanted_by_rooms: Callable[[Board, Sequence[int], Container[int], int], Sequence[int]] | None = None
    """From a board's labels so far, a shading and a cell: cells of which one must be shaded and none is, if any.

    With it, the shading is mended as each room is laid, and no solver is needed to find rooms that have an answer.
    """

    def shaded_count(self, board: Board) -> int:
        return (board.size * self.shaded_percent + 50) // 100
