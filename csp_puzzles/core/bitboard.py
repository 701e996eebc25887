"""Sets of cells as bitboards: integers in which bit `cell` stands for that cell."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from csp_puzzles.core.board import Board

EVERYWHERE = -1
"""The bitboard with every bit set, whatever the size of the board."""


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_in(mask: int) -> list[int]:
    """Return the cells of a bitboard in reading order."""
    cells = []
    while mask:
        cell = mask.bit_length() - 1
        cells.append(cell)
        mask ^= 1 << cell
    cells.reverse()
    return cells


class Bitboard:
    """One board's geometry, computed on whole sets of cells at once by shifts and masks."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.width, self.all = board.width, (1 << board.size) - 1
        self.border = mask_of(board.border)
        first_column = mask_of(range(0, board.size, board.width))
        self._has_left, self._has_right = self.all ^ first_column, self.all ^ first_column << board.width - 1

    @cached_property
    def beside(self) -> list[int]:
        """The neighbours of each cell. On a large board, only reasoning repays the cost of building this table."""
        return list(map(mask_of, self._board.neighbours))

    @cached_property
    def diagonal(self) -> list[int]:
        return list(map(mask_of, self._board.diagonals))

    def around(self, cells: int, distance: int = 1) -> int:
        """Return these cells and all that are within this many king's moves of them."""
        for _ in range(distance):
            cells |= (cells & self._has_left) >> 1 | (cells & self._has_right) << 1
            cells = (cells | cells << self.width | cells >> self.width) & self.all
        return cells

    def next_to(self, cells: int) -> int:
        """Return the cells that share an edge with one of these."""
        across = (cells & self._has_left) >> 1 | (cells & self._has_right) << 1
        return (across | cells << self.width | cells >> self.width) & self.all

    def diagonal_to(self, cells: int) -> int:
        """Return the cells that share a corner, and no edge, with one of these."""
        across = (cells & self._has_left) >> 1 | (cells & self._has_right) << 1
        return (across << self.width | across >> self.width) & self.all

    def flooded(self, start: int, among: int) -> int:
        """Return the cells of `among` that a flood fill over edges reaches from `start`."""
        while (more := start | self.next_to(start) & among) != start:
            start = more
        return start

    def without_loose_ends(self, shaded: int) -> int:
        """Return the 2-core of the graph that links shaded cells diagonally, and border cells to the outside."""
        width, before = self.width, -1
        while shaded != before:
            left, right = (shaded & self._has_left) >> 1, (shaded & self._has_right) << 1
            either, both = left | right, left & right
            below, above, before = either << width, either >> width, shaded
            shaded &= both << width | both >> width | below & above | (below | above) & self.border
        return shaded

    def wall(self, start: int, shaded: int) -> tuple[int, int, int]:
        """Return the wall of `shaded` that `start` belongs to, the cells that touch it, and those that touch it twice.

        A wall is a group of shaded cells that are joined at their corners.
        """
        width, wall = self.width, start
        while True:
            left, right = (wall & self._has_left) >> 1, (wall & self._has_right) << 1
            either = left | right
            below, above = either << width, either >> width
            touching = below | above
            if not (more := touching & shaded & ~wall):
                both = left & right
                return wall, touching & self.all, (both << width | both >> width | below & above) & self.all
            wall |= more


bitboard_of = lru_cache(maxsize=32)(Bitboard)
