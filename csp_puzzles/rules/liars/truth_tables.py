"""Bit-parallel truth tables for numbers that share open cells.

A row is one way to shade those cells, and a set of rows is an integer.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

# A table has 2 ** n rows. Numbers that share more open cells than this are each read on their own.
_MAX_CELLS = 18
_MAX_CELLS_UNSPLIT = 9


class Number(NamedTuple):
    """A number's `cell`, the `open` cells beside it, and its `need`: how many of those it says are shaded."""

    cell: int
    open: int
    need: int

    @property
    def is_false(self) -> bool:
        return not 0 <= self.need <= self.open.bit_count()

    def settled(self, shade: int, unshade: int) -> int:
        """Return those of these cells that the number alone forces to this shade, if it is true."""
        if not self.need:
            return self.open & unshade
        return self.open & shade if self.need == self.open.bit_count() else 0


class Table(NamedTuple):
    """A truth table: the rows that shade each open cell, the rows with no false number, and those with exactly one."""

    columns: dict[int, int]
    no_liar: int
    one_liar: int

    def agreed(self, rows: int) -> tuple[int, int]:
        """Return the cells that all these rows shade, and those that none does."""
        shade = unshade = 0
        for cell, column in self.columns.items():
            if not (shading := rows & column):
                unshade |= cell
            elif shading == rows:
                shade |= cell
        return shade, unshade


def table_of(numbers: Sequence[Number]) -> Table:
    places: dict[int, int] = {}
    wanted = [
        (tuple([places.setdefault(cell, len(places)) for cell in _each(open_cells)]), need)
        for _, open_cells, need in numbers
    ]
    size = len(places)
    no_liar, one_liar = (1 << (1 << size)) - 1, 0
    for columns, need in wanted:
        true = _rows_where(size, columns, need)
        no_liar, one_liar = no_liar & true, one_liar & true | no_liar & ~true
    return Table(dict(zip(places, _columns(size))), no_liar, one_liar)


def linked(numbers: Sequence[Number]) -> Iterator[Sequence[Number]]:
    """Yield the numbers in groups that share no open cell. A group too large for a table is yielded singly."""
    sets: list[tuple[list[Number], int]] = []
    seen = 0
    for number in numbers:
        seen |= number.open
    if seen.bit_count() <= _MAX_CELLS_UNSPLIT:
        yield numbers
        return
    seen = 0
    for number in numbers:
        members, cells, shared, place = [number], number.open, number.open & seen, len(sets)
        seen |= cells
        while shared:
            place -= 1
            if shared & sets[place][1]:
                others, theirs = sets.pop(place)
                members, cells, shared = others + members, cells | theirs, shared & ~theirs
        sets.append((members, cells))
    for members, cells in sets:
        yield from [members] if cells.bit_count() <= _MAX_CELLS else zip(members)


@lru_cache(maxsize=2**12)
def _each(cells: int) -> list[int]:
    """Split a bitboard into one for each cell."""
    return [cells & -cells, *_each(cells & cells - 1)] if cells else []


@cache
def _columns(size: int) -> list[int]:
    if not size:
        return []
    half = 1 << size - 1
    return [*[column | column << half for column in _columns(size - 1)], (1 << half) - 1 << half]


@lru_cache(maxsize=2**13)
def _rows_where(size: int, columns: tuple[int, ...], need: int) -> int:
    """Return the rows that shade exactly `need` of these columns."""
    counts = [(1 << (1 << size)) - 1]
    for place in columns:
        shaded = _columns(size)[place]
        counts = [same & ~shaded | fewer & shaded for same, fewer in zip([*counts, 0], [0, *counts])]
    return counts[need] if 0 <= need < len(counts) else 0
