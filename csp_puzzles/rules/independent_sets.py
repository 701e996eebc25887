"""Independent sets of the grid: the ways to pack shaded cells, which never touch, into a set of cells."""

from collections.abc import Sequence
from functools import lru_cache

from csp_puzzles.core.board import Board, board_of
from csp_puzzles.core.connectivity import can_shade

# Past these limits, a room's placements are not enumerated. Changing them changes levels and generated puzzles.
_MAX_CELLS, _MAX_PLACEMENTS = 30, 2000


def placement_columns(board: Board, room: Sequence[int], count: int) -> tuple[list[int], int] | None:
    """List the ways to shade `count` cells of a room that keep both shared rules by themselves.

    The result is a bit-parallel table with one bit for each way: for each cell, the ways that shade it, and then all
    the ways. It is None where there are too many to list.
    """
    if len(room) > _MAX_CELLS:
        return None
    # All that matters of the board is which of its sides the room touches, so rooms share their lists.
    rows, cols = zip(*map(board.cell, room))
    top, left = max(0, min(rows) - 1), max(0, min(cols) - 1)
    width, height = min(board.width, max(cols) + 2) - left, min(board.height, max(rows) + 2) - top
    return _columns(width, height, tuple([(row - top) * width + col - left for row, col in zip(rows, cols)]), count)


@lru_cache(maxsize=4096)
def _columns(width: int, height: int, room: tuple[int, ...], count: int) -> tuple[list[int], int] | None:
    board, shaded, found = board_of(width, height), set[int](), 0
    columns = dict.fromkeys(room, 0)
    most_from = [max_independent_set(board, room[start:])[0] for start in range(len(room))]

    def extend(start: int) -> None:
        nonlocal found
        if len(shaded) == count:
            for cell in shaded:
                columns[cell] |= 1 << found
            found += 1
            return
        for place in range(start, len(room)):
            if len(shaded) + most_from[place] < count or found > _MAX_PLACEMENTS:
                return
            if can_shade(board, shaded, room[place]):
                shaded.add(room[place])
                extend(place + 1)
                shaded.remove(room[place])

    extend(0)
    return (list(columns.values()), (1 << found) - 1) if found <= _MAX_PLACEMENTS else None


def max_independent_set(board: Board, cells: Sequence[int]) -> tuple[int, set[int]]:
    """Return how many of these cells can be shaded with none touching, and those that every such choice shades.

    A grid is bipartite, so by Kőnig's theorem the size is the number of cells less that of a maximum matching. A cell
    is in every maximum independent set if some maximum matching leaves it unmatched.
    """
    inside, partner = set(cells), max_matching(board, cells)
    always = set[int]().union(*[_augment(board, inside, partner, cell) for cell in cells if cell not in partner])
    return len(cells) - len(partner) // 2, always


def max_matching(board: Board, cells: Sequence[int]) -> dict[int, int]:
    """Return a maximum matching of neighbouring cells, as each matched cell's partner.

    It is found by augmenting paths.
    """
    inside, partner = set(cells), dict[int, int]()
    for cell in cells:
        if cell not in partner:
            _augment(board, inside, partner, cell)
    return partner


def _augment(board: Board, inside: set[int], partner: dict[int, int], start: int) -> set[int]:
    """Match `start` along an augmenting path. If there is none, return the cells that could be unmatched instead."""
    came_from, queue = dict[int, int](), [start]
    for cell in queue:
        for other in board.neighbours[cell]:
            if other in inside and other not in came_from:
                came_from[other] = cell
                if other in partner:
                    queue.append(partner[other])
                    continue
                while other >= 0:
                    cell = came_from[other]
                    partner[other], partner[cell], other = cell, other, partner.get(cell, -1)
                return set()
    return set(queue)
