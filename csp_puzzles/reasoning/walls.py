"""Explanations for the rule that unshaded cells connect."""

from collections.abc import Iterator

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.connectivity import can_shade, violated_cuts
from csp_puzzles.rules.chains import cell_names
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason


def wall_reason(board: Board, shaded: int, cell: int) -> Reason:
    """Return why shading this cell would split the board, citing the shortest cycle that it would close."""
    one = 1 << cell
    cuts = violated_cuts(board, set(cells_in(bitboard_of(board).wall(one, shaded)[0])))
    shortest = min((cut for cut in cuts if cell in cut), key=len)
    return Reason(one, "shading it would cut the unshaded cells in two", mask_of(shortest) ^ one, "wall")


def wall_failure(board: Board, shaded: int) -> Reason | None:
    """Return the contradiction that these cells, of which no two touch, split the board, if they do."""
    if not (cuts := violated_cuts(board, cells_in(shaded))):
        return None
    wall = min(map(mask_of, cuts), key=int.bit_count)
    return Reason(0, f"the shaded {cell_names(board, wall)} would cut the unshaded cells in two", wall)


class WallSteps(Propagator):
    """The wall steps as a propagator, for a `Refuter`. A `Reasoner` takes them far more quickly by itself."""

    def __init__(self, board: Board) -> None:
        self._board, self._bits, self.scope = board, bitboard_of(board), bitboard_of(board).all

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if wall_failure(self._board, shaded):
            return None
        bits, walls = self._bits, set(cells_in(shaded))
        near = (bits.all if self._board.thin else bits.diagonal_to(shaded)) & ~(
            shaded | unshaded | bits.next_to(shaded)
        )
        return 0, mask_of([cell for cell in cells_in(near) if not can_shade(self._board, walls, cell)]), False

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        return (wall_reason(self._board, shaded, cell) for cell in cells_in(unshade))

    def failure(self, shaded: int, unshaded: int) -> Reason:
        failure = wall_failure(self._board, shaded)
        assert failure
        return failure
