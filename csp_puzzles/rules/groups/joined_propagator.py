"""Propagation of `Joined`, by the articulation points of the cells that are not shaded.

The neighbours of a shaded cell are unshaded. So shading an articulation point always splits the area, no further
shading mends a split, and of any two neighbours one stays unshaded.
"""

from collections.abc import Iterator
from functools import lru_cache

from csp_puzzles.core.bitboard import bitboard_of, cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason


class JoinedPropagator(Propagator):
    def __init__(self, board: Board, area: int, name: str) -> None:
        self._board, self._bits, self.scope, self._name = board, bitboard_of(board), area, name

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        left = self.scope & ~shaded
        # A cell that lies alone may yet be shaded. Any other part is sure to have an unshaded cell.
        lasting = left & (unshaded | self._bits.next_to(left | shaded))
        if not lasting:
            return 0, 0, not left & left - 1
        part, points = _part_and_points(self._board, left, lasting & -lasting)
        if lasting & ~part:
            return None
        return left ^ part, points, not part & ~(unshaded | points)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        if unshade:
            words = f"shading it would split the unshaded cells of {self._name}"
            yield Reason(unshade, words, shaded & self.scope, "joined")
        if shade:
            words = f"it could not join up with the other unshaded cells of {self._name}"
            yield Reason(shade, words, (shaded | unshaded) & self.scope, "joined")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        words = f"the unshaded cells of {self._name} could not join up within it"
        return Reason(0, words, (shaded | unshaded) & self.scope)


@lru_cache(maxsize=2**13)
def _part_and_points(board: Board, cells: int, start: int) -> tuple[int, int]:
    """Return the connected part of these cells that holds the bit `start`, and its articulation points (Tarjan)."""
    inside, root = set(cells_in(cells)), start.bit_length() - 1
    depth, low, points, children_of_root = {root: 0}, {root: 0}, 0, 0
    stack = [(root, iter(board.neighbours[root]))]
    while stack:
        cell, neighbours = stack[-1]
        other = next(neighbours, None)
        if other is None:
            stack.pop()
            if len(stack) > 1:
                parent = stack[-1][0]
                low[parent] = min(low[parent], low[cell])
                if low[cell] >= depth[parent]:
                    points |= 1 << parent
        elif other in depth:
            low[cell] = min(low[cell], depth[other])
        elif other in inside:
            depth[other] = low[other] = len(stack)
            children_of_root += cell == root
            stack.append((other, iter(board.neighbours[other])))
    if children_of_root > 1:
        points |= start
    return sum([1 << cell for cell in depth]), points
