"""What one Kuromasu number allows, given the cells known."""

from collections.abc import Iterator, Sequence

from csp_puzzles.core.board import Board
from csp_puzzles.core.words import counted
from csp_puzzles.logic.position import SHADED, UNSHADED, Finding, Rule

_DIRECTIONS = ("to its left", "to its right", "above it", "below it")


class SightRule(Rule):
    """A set of lengths or totals is an integer here, with bit n set if n is in it."""

    def __init__(self, board: Board, cell: int, value: int) -> None:
        self._board, self._cell, self._value = board, cell, value
        self._rays = [ray[:value] for ray in board.rays[cell]]
        super().__init__([cell], [other for ray in self._rays for other in ray])

    def _work_out(self, cells: bytearray) -> Sequence[Finding] | None:
        found = []
        for ray, lengths in zip(self._rays, self._allowed(cells)):
            if not lengths:
                return None
            least = lengths[0]
            found += [(cell, UNSHADED) for cell in ray[:least] if not cells[cell]]
            if len(lengths) == 1 and least < len(ray) and not cells[ray[least]]:
                found.append((ray[least], SHADED))
        return found

    def _possible(self, cells: bytearray) -> list[list[int]]:
        """How far it could see in each direction, whatever its value."""
        possible = []
        for ray in self._rays:
            lengths = []
            for length, cell in enumerate(ray):
                if (state := cells[cell]) != UNSHADED:
                    lengths.append(length)
                    if state == SHADED:
                        break
            else:
                lengths.append(len(ray))
            possible.append(lengths)
        return possible

    def _allowed(self, cells: bytearray) -> Iterator[list[int]]:
        """The lengths in each direction that the other three can make up to the number."""
        possible = self._possible(cells)
        needs = [1 << self._value >> 1]  # what the first k directions could have to add up to
        for lengths in possible[:0:-1]:
            before, after = needs[-1], 0
            for length in lengths:
                after |= before >> length
            needs.append(after)
        totals = 1  # what the directions so far can add up to
        for lengths in possible:
            need, before, totals = needs.pop(), totals, 0
            yield [length for length in lengths if before << length & need]
            for length in lengths:
                totals |= before << length

    def explain(self, cells: bytearray, finding: Finding | None) -> str:
        number = f"the {self._value} at {self._board.name(self._cell)}"
        possible = self._possible(cells)
        least, most = 1 + sum(map(min, possible)), 1 + sum(map(max, possible))
        if finding is None:
            if least > self._value:
                return f"{number} would see too many cells"
            if most < self._value:
                return f"{number} would see no more than {counted(most, 'cell')}"
            return f"{number} could not see exactly {counted(self._value, 'cell')}"
        cell, state = finding
        side = next(side for side, ray in enumerate(self._rays) if cell in ray)
        if state == SHADED and least == self._value:
            return f"{number} already sees {counted(least, 'cell')}"
        if state == UNSHADED and most == self._value:
            return f"{number} needs every cell that it can still see"
        length = list(self._allowed(cells))[side][0]
        how_far = "exactly" if state == SHADED else "at least"
        if not length:
            return f"{number} could not come out right if it saw any cell {_DIRECTIONS[side]}"
        return f"{number} comes out right only if it sees {how_far} {counted(length, 'cell')} {_DIRECTIONS[side]}"
