"""Separation of connectivity cuts: the search for the cuts that a shading violates.

Shaded cells never share an edge, so they split the unshaded ones exactly when they close a diagonal ring, or a diagonal
chain from border to border. A cut is the clause that the cells of such a cycle are not all shaded.
"""

from collections.abc import Collection, Container, Iterator, Sequence

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board

_OUTSIDE = -1


def smallest_cuts(board: Board) -> Sequence[tuple[int, ...]]:
    """Return the cuts that are worth having before the first solve. A board one cell wide has no others.

    They are the cuts around a single cell and, at the corners, those around a cell together with its neighbours.
    """
    if board.thin:
        return [(cell,) for cell in range(1, board.size - 1)]
    around, last = board.neighbours, board.size - 1
    corners = (0, board.width - 1, last - board.width + 1, last) if min(board.width, board.height) > 4 else ()
    regions = [{cell, *around[cell]} for corner in corners for cell in (corner, *around[corner])]
    return [*around, *[tuple({other for cell in each for other in around[cell]} - each) for each in regions]]


def violated_cuts(board: Board, shaded: Collection[int]) -> list[tuple[int, ...]]:
    """Return one cut for each diagonal step that closes a cycle, so none if the unshaded cells are connected."""
    if board.thin:
        return [cut for cut in smallest_cuts(board) if cut[0] in shaded]
    # Most shaded cells lie on no cycle, and are far quicker to drop all at once than to walk.
    if not (shaded := set(cells_in(bitboard_of(board).without_loose_ends(mask_of(shaded))))):
        return []
    diagonals, cuts = board.diagonals, []
    parent = dict.fromkeys(sorted(board.border.intersection(shaded)), _OUTSIDE)

    def roots() -> Iterator[list[int]]:
        yield list(parent)
        for cell in shaded:
            if cell not in parent:
                parent[cell] = _OUTSIDE
                yield [cell]

    done = set()
    for queue in roots():  # breadth first, which keeps the cycles short
        for cell in queue:
            done.add(cell)
            for other in diagonals[cell]:
                if other not in shaded or other in done:
                    continue
                if other in parent:
                    cuts.append(_cycle(parent, cell, other))
                else:
                    parent[other] = cell
                    queue.append(other)
    return cuts


def _cycle(parent: dict[int, int], one: int, other: int) -> tuple[int, ...]:
    """Return the cycle that an edge closes in the search tree, by climbing from both ends until they meet."""
    first, second = [], []
    while one != _OUTSIDE:
        first.append(one)
        one = parent[one]
    while other != _OUTSIDE and other not in first:
        second.append(other)
        other = parent[other]
    return (*(first if other == _OUTSIDE else first[: first.index(other) + 1]), *second)


def splits(board: Board, shaded: Container[int], start: int) -> bool:
    """Return whether shading `start` closes a ring, or joins border to border."""
    if board.thin:
        return 0 < start < board.size - 1
    diagonals, border = board.diagonals, board.border
    if len([other for other in diagonals[start] if other in shaded]) + (start in border) < 2:
        return False  # a cycle through the cell would need two links
    parent, cells, at_border = {start: start}, [start], False
    for cell in cells:
        if cell in border:
            if at_border:
                return True
            at_border = True
        for other in diagonals[cell]:
            if other in shaded and other != parent[cell]:
                if other in parent:
                    return True
                parent[other] = cell
                cells.append(other)
    return False


def can_shade(board: Board, shaded: set[int] | frozenset[int], cell: int) -> bool:
    """Return whether a shading that keeps the two shared rules still does with this cell added."""
    return shaded.isdisjoint(board.neighbours[cell]) and not splits(board, shaded, cell)
