"""Propagation of one room's number, as a table constraint over the ways to place its shaded cells."""

from collections.abc import Iterator
from functools import cached_property

from csp_puzzles.core.bitboard import bitboard_of, cells_in, mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.rules.constraint import Constraint, number_name
from csp_puzzles.rules.independent_sets import max_independent_set, placement_columns
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason


class RoomCountPropagator(Propagator):
    def __init__(self, board: Board, constraint: Constraint) -> None:
        ((self._cell, self._value),) = constraint.numbers
        self._board, self._bits, self.scope = board, bitboard_of(board), mask_of(constraint.cells)
        columns, self._placements = placement_columns(board, constraint.cells, self._value) or ([], 0)
        self._columns = [(1 << cell, column) for cell, column in zip(constraint.cells, columns)]

    @property
    def name(self) -> str:
        return number_name(self._board, self._cell, self._value)

    @cached_property
    def _chequered(self) -> int:
        return mask_of([cell for cell in cells_in(self.scope) if sum(self._board.cell(cell)) % 2])

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if not self._columns:
            return self._by_counting(shaded & self.scope, unshaded)
        ways, open_cells = self._placements, []
        for cell, column in self._columns:
            if unshaded & cell:
                ways &= ~column
            elif shaded & cell:
                ways &= column
            else:
                open_cells.append((cell, column))
        if not ways:
            return None
        shade = unshade = 0
        for cell, column in open_cells:
            if not (shading := ways & column):
                unshade |= cell
            elif shading == ways:
                shade |= cell
        return shade, unshade, not ways & ways - 1

    def _by_counting(self, shaded: int, unshaded: int) -> Deduction:
        """Propagate a room that is too large for a table, by asking only whether enough cells that do not touch are
        left.
        """
        need, left = self._value - shaded.bit_count(), self.scope & ~(shaded | unshaded | self._bits.next_to(shaded))
        if need <= 0:
            return None if need else (0, self.scope ^ shaded, True)
        if max((left & self._chequered).bit_count(), (left & ~self._chequered).bit_count()) > need:
            return 0, 0, False
        most, always = max_independent_set(self._board, cells_in(left))
        return None if most < need else (mask_of(always) if most == need else 0, 0, False)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        need = self._value - (shaded & self.scope).bit_count()
        if not need:
            done = "already has enough shaded cells" if self._value else "allows no shaded cell"
            yield Reason(unshade, f"{self.name} {done}", shaded & self.scope | 1 << self._cell, "room-full")
        elif need == (self.scope & ~(shaded | unshaded)).bit_count():
            yield Reason(shade, f"{self.name} needs every unsettled cell of its room shaded", self.scope, "packing")
        else:
            for cells, does in (shade, "shades it"), (unshade, "leaves it unshaded"):
                if cells:
                    yield Reason(cells, f"every way to fit {self.name} into its room {does}", self.scope, "packing")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        if (shaded & self.scope).bit_count() > self._value:
            words = f"the room of {self.name} would have too many shaded cells"
            return Reason(0, words, shaded & self.scope | 1 << self._cell)
        return Reason(0, f"{self.name} would not fit into its room", self.scope)
