"""This module propagates one sight number, to generalised arc consistency.

In each of its four directions a number sees some length of cells, and the lengths add up to its value less one. The
known cells rule some lengths out. Of the rest, a length will do if the other three directions can make up the
difference. The cells short of the least length that will do are unshaded, and if it alone will, the next is shaded.

A set of lengths is an integer, with bit n set if n is in it. To add up such sets, each bit is spread to a digit of a
large number, like the coefficient of xⁿ: digit n of a product then counts the ways to make the total n.
"""

from collections.abc import Iterator
from functools import lru_cache

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import counted
from csp_puzzles.rules.constraint import number_name
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason

_DIRECTIONS = ("to its left", "to its right", "above it", "below it")
_MOST_SETS_KEPT = 2048
_DIGIT_BITS = 15  # enough to count the ways in which three directions of 100 cells make one total
_DIGIT = (1 << _DIGIT_BITS) - 1


class _Distances(dict[int, int]):
    """For rays of one shape, this memo maps a set of a ray's cells, shifted down, to the set of their distances."""

    def __init__(self, step: int, length: int) -> None:
        self._step, self._span = step, abs(step) * max(length - 1, 0) + 1
        self.firsts = [0]
        """Entry n holds the ray's first n cells."""
        for cell in range(0, self._span, abs(step))[:: 1 if step > 0 else -1][:length]:
            self.firsts.append(self.firsts[-1] | 1 << cell)

    def __missing__(self, cells: int) -> int:
        if len(self) == _MOST_SETS_KEPT:
            self.clear()
        self[cells] = distances = int(f"{cells:0{self._span}b}"[:: self._step], 2)
        return distances


_distances = lru_cache(maxsize=256)(_Distances)


class SightPropagator(Propagator):
    def __init__(self, board: Board, cell: int, value: int) -> None:
        self._board, self._cell, self._value = board, cell, value
        self._rays: list[tuple[int, int, int, _Distances]] = []
        """Each direction has its lowest cell, its cells shifted down by that, all its lengths, and its memo."""
        self.scope = 0
        for whole in board.rays[cell]:
            ray = whole[:value]
            line, lowest = _distances(ray.step, len(ray)), min(ray[0], ray[-1]) if ray else 0
            self._rays.append((lowest, line.firsts[-1], (2 << len(ray)) - 1, line))
            self.scope |= line.firsts[-1] << lowest

    @property
    def name(self) -> str:
        return number_name(self._board, self._cell, self._value)

    def _lengths(self, shaded: int, unshaded: int) -> list[int]:
        """Return the set of lengths that it could see in each direction, whatever its value.

        A length is out if the cell just past it is unshaded, or if a nearer cell is shaded: `stops ^ stops - 1` has the
        bits up to the nearest shaded one.
        """
        return [
            (lengths ^ line[unshaded >> lowest & cells]) & ((stops := line[shaded >> lowest & cells]) ^ stops - 1)
            for lowest, cells, lengths, line in self._rays
        ]

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if (allowed := _allowed(self._value, *self._lengths(shaded, unshaded))) is None:
            return None
        least, exact = allowed
        shade = unshade = 0
        for (lowest, _, _, line), length in zip(self._rays, least):
            if length:
                unshade |= line.firsts[length] << lowest
        for side in exact:
            lowest, _, _, line = self._rays[side]
            if (length := least[side]) + 1 < len(line.firsts):
                shade |= (line.firsts[length + 1] ^ line.firsts[length]) << lowest
        return shade, unshade, len(exact) == 4

    def entailing_cells(self, answer: int) -> int:
        reach = 0
        for lowest, cells, _, line in self._rays:
            stops = line[answer >> lowest & cells]
            reach |= line.firsts[(stops & -stops).bit_length() or -1] << lowest
        return reach

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        possible, rests_on = self._lengths(shaded, unshaded), self._rests_on(shaded, unshaded)
        least, most = _span(possible)
        if unshade and most == self._value:
            yield Reason(unshade, f"{self.name} needs every cell that it can still see", rests_on, "full-view")
            unshade = 0
        if shade and least == self._value:
            yield Reason(shade, f"{self.name} already sees enough cells", rests_on, "closed-view")
            shade = 0
        allowed = _allowed(self._value, *possible)
        assert allowed
        for (lowest, ray, _, _), length, side in zip(self._rays, allowed[0], _DIRECTIONS):
            for cells, how_far in (unshade & ray << lowest, "at least"), (shade & ray << lowest, "exactly"):
                if cells and length:
                    words = f"comes out right only if it sees {how_far} {counted(length, 'cell')} {side}"
                    yield Reason(cells, f"{self.name} {words}", rests_on, "reach")
                elif cells:
                    yield Reason(
                        cells, f"{self.name} could not come out right if it saw any cell {side}", rests_on, "reach"
                    )

    def failure(self, shaded: int, unshaded: int) -> Reason:
        least, most = _span(self._lengths(shaded, unshaded))
        if least > self._value:
            words = "would see too many cells"
        elif most < self._value:
            words = f"would see no more than {counted(most, 'cell')}"
        else:
            words = f"could not see exactly {counted(self._value, 'cell')}"
        return Reason(0, f"{self.name} {words}", self._rests_on(shaded, unshaded))

    def _rests_on(self, shaded: int, unshaded: int) -> int:
        return self.entailing_cells(shaded) & (shaded | unshaded) | 1 << self._cell


def _span(possible: list[int]) -> tuple[int, int]:
    """Return the fewest and the most cells that it could see.

    A length is its bit's place less 1.
    """
    return sum([(each & -each).bit_length() for each in possible]) - 3, sum(map(int.bit_length, possible)) - 3


@lru_cache(maxsize=2**16)
def _allowed(value: int, *possible: int) -> tuple[list[int], list[int]] | None:
    """Return each direction's least length that the others can make up to the value, and those with no other."""
    (a, left), (b, right), (c, up), (d, down) = map(_spread, possible)
    across, along, least, exact = a * b, c * d, [], []
    for side, others, lengths in (
        (0, b * along, left),
        (1, a * along, right),
        (2, across * d, up),
        (3, across * c, down),
    ):
        first = -1
        for length in lengths:
            if length < value and others >> _DIGIT_BITS * (value - 1 - length) & _DIGIT:
                if first >= 0:
                    break
                first = length
        else:
            if first < 0:
                return None
            exact.append(side)
        least.append(first)
    return least, exact


@lru_cache(maxsize=2**14)
def _spread(lengths: int) -> tuple[int, list[int]]:
    """Return a set of lengths as a polynomial with one digit for each, and as a list."""
    members = cells_in(lengths)
    return sum([1 << _DIGIT_BITS * length for length in members]), members
