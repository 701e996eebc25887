"""Propagation of one sight number, to generalised arc consistency.

Along each ray a number sees some length of cells, and the lengths add up to an allowed count less one. The known cells
rule some lengths out. Of the rest, a length is supported if the other rays can make up the difference. The cells short
of the least supported length are unshaded, and if no other length is supported, the next cell is shaded.

A set of lengths is an integer, with bit n set if n is in it. To add up such sets, each bit is spread to a digit of a
large number, like the coefficient of xⁿ: digit n of a product then counts the ways to make the total n.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import repeat

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import counted
from csp_puzzles.rules.constraint import number_name
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason
from csp_puzzles.rules.sight.encoding import Ray

_DIRECTIONS = ("to its left", "to its right", "above it", "below it")
_MAX_SETS_KEPT = 2048
_MIN_DIGIT_BITS = 15  # enough for most numbers, which can then share their polynomials


class _Distances(dict[int, int]):
    """A memo for rays of one shape, from a set of a ray's cells, shifted down, to the set of their distances."""

    def __init__(self, ray: Ray) -> None:
        self._farthest_first = [1 << cell for cell in reversed(ray)]
        self.firsts = [0]
        """The ray's prefixes: entry n holds its first n cells."""
        for cell in ray:
            self.firsts.append(self.firsts[-1] | 1 << cell)

    def __missing__(self, cells: int) -> int:
        if len(self) == _MAX_SETS_KEPT:
            self.clear()
        distances = 0
        for cell in self._farthest_first:
            distances = distances + distances + 1 if cells & cell else distances + distances
        self[cells] = distances
        return distances


_distances = lru_cache(maxsize=512)(_Distances)


@lru_cache(maxsize=2**14)
def _line(ray: Ray) -> tuple[int, int, int, _Distances]:
    """Return a ray's lowest cell, its cells shifted down by that, the set of all its lengths, and its memo."""
    lowest = min(ray, default=0)
    memo = _distances(tuple([cell - lowest for cell in ray]))
    return lowest, memo.firsts[-1], (2 << len(ray)) - 1, memo


class SightPropagator(Propagator):
    """The propagator of a number whose own cell is unshaded. Bit n of `allowed` says that it may see n cells."""

    def __init__(self, board: Board, cell: int, rays: Sequence[Ray], allowed: int) -> None:
        self._board, self._cell, self._allowed, self._whole_rays = board, cell, allowed, rays
        self._most = allowed.bit_length() - 1
        # To see that many cells along one ray is already too many.
        within_reach = slice(max(0, self._most))
        self._rays = [_line(ray[within_reach]) for ray in rays]
        self.scope, ways = 0, 1
        for lowest, cells, lengths, _ in self._rays:
            self.scope |= cells << lowest
            ways *= lengths.bit_length()
        self._digit = max(_MIN_DIGIT_BITS, ways.bit_length())
        self._wanted = _digits_of(allowed >> 1, self._digit)

    @property
    def name(self) -> str:
        return number_name(self._board, self._cell, self._most)

    def _lengths(self, shaded: int, unshaded: int) -> list[int]:
        """Return the set of lengths that it could see along each ray, whatever its value.

        A length is out if the cell just past it is unshaded, or if a nearer cell is shaded: `stops ^ stops - 1` has the
        bits up to the nearest shaded one.
        """
        possible = []
        for lowest, cells, lengths, line in self._rays:
            stops = line[shaded >> lowest & cells]
            possible.append((lengths ^ line[unshaded >> lowest & cells]) & (stops ^ stops - 1))
        return possible

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        supported = _supported_lengths(self._wanted, self._digit, self._lengths(shaded, unshaded))
        if supported is None:
            return None
        least, exact = supported
        shade = unshade = 0
        for (lowest, _, _, line), length in zip(self._rays, least):
            if length:
                unshade |= line.firsts[length] << lowest
        for side in exact:
            lowest, _, _, line = self._rays[side]
            length = least[side]
            if length + 1 < len(line.firsts):
                shade |= (line.firsts[length + 1] ^ line.firsts[length]) << lowest
        return shade, unshade, len(exact) == len(least)

    def entailing_cells(self, answer: int) -> int:
        reach = 0
        for lowest, cells, _, line in self._rays:
            stops = line[answer >> lowest & cells]
            reach |= line.firsts[(stops & -stops).bit_length() or -1] << lowest
        return reach

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        rests_on = self._rests_on(shaded, unshaded)
        possible = self._lengths(shaded, unshaded)
        least, most = _bounds(possible)
        if unshade and not self._allowed >> least & (1 << most - least) - 1:
            yield Reason(unshade, f"{self.name} needs every cell that it can still see", rests_on, "full-view")
            unshade = 0
        if shade and not self._allowed >> least + 1:
            yield Reason(shade, f"{self.name} already sees enough cells", rests_on, "closed-view")
            shade = 0
        allowed = _supported_lengths(self._wanted, self._digit, possible)
        assert allowed
        for (lowest, ray, _, _), length, whole in zip(self._rays, allowed[0], self._whole_rays):
            for cells, how_far in (unshade & ray << lowest, "at least"), (shade & ray << lowest, "exactly"):
                if not cells:
                    continue
                if length:
                    words = f"comes out right only if it sees {how_far} {counted(length, 'cell')}"
                else:
                    words = "could not come out right if it saw any cell"
                yield Reason(cells, f"{self.name} {words} {self._direction(whole)}", rests_on, "reach")

    def _direction(self, ray: Ray) -> str:
        straight = self._board.rays[self._cell]
        if ray in straight:
            return _DIRECTIONS[straight.index(ray)]
        return f"along the line that starts at {self._board.name(ray[0])}"

    def failure(self, shaded: int, unshaded: int) -> Reason:
        least, most = _bounds(self._lengths(shaded, unshaded))
        if least > self._most:
            words = "would see too many cells"
        elif most < self._most:
            words = f"would see no more than {counted(most, 'cell')}"
        else:
            words = f"could not see exactly {counted(self._most, 'cell')}"
        return Reason(0, f"{self.name} {words}", self._rests_on(shaded, unshaded))

    def _rests_on(self, shaded: int, unshaded: int) -> int:
        return self.entailing_cells(shaded) & (shaded | unshaded) | 1 << self._cell


def _bounds(possible: list[int]) -> tuple[int, int]:
    """Return the fewest and the most cells that a number could see with these lengths, itself included."""
    least = most = 1
    for lengths in possible:
        least += (lengths & -lengths).bit_length() - 1
        most += lengths.bit_length() - 1
    return least, most


def _supported_lengths(wanted: int, digit: int, possible: list[int]) -> tuple[list[int], list[int]] | None:
    """Return each ray's least supported length, and the rays that have no other supported length.

    `wanted` masks the coefficients of the allowed totals. The arguments recur too seldom for a memo to pay.
    """
    rays, product = list(map(_polynomial, possible, repeat(digit))), 1
    for polynomial, _ in rays:
        product *= polynomial
    if not product & wanted:
        return None
    least: list[int] = []
    exact = []
    for polynomial, lengths in rays:
        others, first = product // polynomial, -1
        for length in lengths:
            if others << digit * length & wanted:
                if first >= 0:
                    break
                first = length
        else:
            exact.append(len(least))
        least.append(first)
    return least, exact


@lru_cache(maxsize=2**14)
def _polynomial(lengths: int, digit: int) -> tuple[int, list[int]]:
    """Return a set of lengths as a polynomial whose coefficients have so many bits each, and as a list."""
    members = cells_in(lengths)
    return sum([1 << digit * length for length in members]), members


@lru_cache(maxsize=1024)
def _digits_of(totals: int, digit: int) -> int:
    """Return the mask of a polynomial's coefficients for these totals."""
    return _polynomial(totals, digit)[0] * ((1 << digit) - 1)
