"""Enumeration of the shadings of a few cells, so that a rule on a small area needs no cut loop and no guessing."""

from collections.abc import Collection
from functools import lru_cache
from math import inf

from csp_puzzles.core.bitboard import bitboard_of, cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.rules.grid_model import GridModel, Separator

MAX_WAYS = 256  # enough for every shading of a 3×4 room
_MAX_CELLS = 13  # any larger area has more shadings than that
MAX_CELLS_ENCODED = 9
"""The size up to which a rule is encoded eagerly, by all its cuts."""


@lru_cache(maxsize=2**13)
def ways_to_shade(board: Board, cells: int) -> list[int] | None:
    """Return each subset of these cells in which no two touch, or None if there are too many."""
    if cells.bit_count() > _MAX_CELLS:
        return None
    ways = _independent_sets(board, cells, MAX_WAYS)
    return ways if len(ways) <= MAX_WAYS else None


@lru_cache(maxsize=1024)
def has_at_most_ways(board: Board, cells: int, limit: int) -> bool:
    return len(_independent_sets(board, cells, limit)) <= limit


def _independent_sets(board: Board, cells: int, limit: float = inf) -> list[int]:
    """Return each subset of these cells in which no two touch, or some of them once there are over `limit`."""
    ways, beside = [0], bitboard_of(board).next_to
    for cell in cells_in(cells):
        touching = beside(1 << cell)
        ways += [way | 1 << cell for way in ways if not way & touching]
        if len(ways) > limit:
            break
    return ways


def corner_of(board: Board, cells: Collection[int]) -> int:
    """Return the top left corner of these cells' bounding box. Subtracting it normalises a room's position."""
    width = board.width
    return min(cells) // width * width + min([cell % width for cell in cells])


def every_cut(board: Board, area: int, cuts: Separator) -> list[list[int]]:
    """Return the cuts that any way to shade a small area violates, which together encode the rule."""
    found: list[tuple[int, int, list[int]]] = []
    for way in _independent_sets(board, area):
        if not [cut for cells, shaded, cut in found if way & cells == shaded]:
            for cut in cuts(board, frozenset(cells_in(way))):
                cells = sum([1 << abs(literal) - 1 for literal in cut])
                found.append((cells, way & cells, cut))
    return [cut for _, _, cut in found]


def add_moved(model: GridModel, cuts: list[list[int]], corner: int, selector: int) -> None:
    """Add clauses that were made for the board's first corner, moved to this corner and under this selector."""
    unless = [-selector] if selector else []
    model.clauses += [unless + [each + corner if each > 0 else each - corner for each in cut] for cut in cuts]
