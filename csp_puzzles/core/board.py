"""The geometry of a grid. Inside the package, a cell is its index in reading order."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from csp_puzzles.core.errors import InputError

MAX_SIDE = 100

Cell = tuple[int, int]
"""A cell as users see it: its row and column, counted from 0."""
Edge = tuple[int, int]
"""A pair of neighbouring cells, the earlier first."""
Shading = frozenset[int]
T = TypeVar("T")


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise InputError("the board has no cells")
    if max(width, height) > MAX_SIDE:
        raise InputError(f"the board is {width}x{height}, past the limit of {MAX_SIDE} cells a side")


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_named(name: str) -> Cell | None:
    match = re.fullmatch(r"r([0-9]{1,9})c([0-9]{1,9})", name.strip(), re.IGNORECASE)
    return (int(match[1]) - 1, int(match[2]) - 1) if match else None


def rows_of(cells: Sequence[T], width: int) -> tuple[tuple[T, ...], ...]:
    return tuple([tuple(cells[start : start + width]) for start in range(0, len(cells), width)])


class Board:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.size = width, height, width * height
        self.thin = min(width, height) == 1

    def __reduce__(self) -> tuple[Callable[[int, int], "Board"], tuple[int, int]]:
        return _shared_board, (self.width, self.height)  # its tables are not worth sending to a worker

    def cell(self, index: int) -> Cell:
        return divmod(index, self.width)

    def cells(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(map(self.cell, sorted(indices)))

    def index(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def name(self, index: int) -> str:
        return f"r{index // self.width + 1}c{index % self.width + 1}"

    def holds_cells(self, value: object) -> bool:
        """Return whether the value is a list of (row, column) pairs that lie on the board."""
        return isinstance(value, list | tuple) and all(
            isinstance(cell, list | tuple)
            and list(map(type, cell)) == [int, int]
            and 0 <= cell[0] < self.height
            and 0 <= cell[1] < self.width
            for cell in value
        )

    # The tables are immutable, since they are shared by all puzzles of a size and passed to users' rules.
    @cached_property
    def coordinates(self) -> tuple[Cell, ...]:
        return tuple(map(self.cell, range(self.size)))

    @cached_property
    def rows(self) -> tuple[range, ...]:
        return tuple(range(start, start + self.width) for start in range(0, self.size, self.width))

    @cached_property
    def columns(self) -> tuple[range, ...]:
        return tuple(range(start, self.size, self.width) for start in range(self.width))

    @cached_property
    def edges(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        """All pairs of horizontal neighbours, followed by all pairs of vertical ones."""
        across = tuple((cell, cell + 1) for cell in range(self.size) if (cell + 1) % self.width)
        return across, tuple((cell, cell + self.width) for cell in range(self.size - self.width))

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        return self._all_around((-1, 0), (0, -1), (0, 1), (1, 0))

    @cached_property
    def diagonals(self) -> tuple[tuple[int, ...], ...]:
        return self._all_around((-1, -1), (-1, 1), (1, -1), (1, 1))

    @cached_property
    def border(self) -> frozenset[int]:
        return frozenset(index for index, around in enumerate(self.neighbours) if len(around) < 4)

    @cached_property
    def rays(self) -> tuple[tuple[range, range, range, range], ...]:
        """The cells left of, right of, above and below each cell, nearest first."""
        width = self.width
        return tuple(
            (
                range(index - 1, index - index % width - 1, -1),
                range(index + 1, index - index % width + width),
                range(index - width, -1, -width),
                range(index + width, self.size, width),
            )
            for index in range(self.size)
        )

    def around(self, cell: int, steps: Iterable[Cell]) -> tuple[int, ...]:
        """Return the cells at these (row, column) offsets, leaving out those off the board."""
        if not 0 <= cell < self.size:
            raise IndexError(f"the cell {cell} is off the {self.width}x{self.height} board")
        (row, col), width, height = self.cell(cell), self.width, self.height
        return tuple([cell + a * width + b for a, b in steps if 0 <= row + a < height and 0 <= col + b < width])

    def blocks(self, width: int, height: int) -> list[tuple[int, ...]]:
        """Return the cells of each rectangle of this size."""
        first = [row * self.width + col for row in range(height) for col in range(width)]
        corners = (start for row in self.rows[: max(0, self.height - height + 1)] for start in row)
        return [
            tuple([start + cell for cell in first]) for start in corners if start % self.width + width <= self.width
        ]

    def regions(self, cells: Iterable[int], joined: Callable[[int, int], bool] | None = None) -> list[list[int]]:
        """Return the edge-connected components of these cells, in reading order of their first cells."""
        left, regions = set(cells), []
        for start in sorted(left):
            if start not in left:
                continue
            left.remove(start)
            region = [start]
            for cell in region:
                for other in self.neighbours[cell]:
                    if other in left and (joined is None or joined(cell, other)):
                        left.remove(other)
                        region.append(other)
            regions.append(region)
        return regions

    def _all_around(self, *steps: Cell) -> tuple[tuple[int, ...], ...]:
        """Return `around` for every cell, for offsets of at most one. Only border cells need a bounds check."""
        offsets, width = [a * self.width + b for a, b in steps], self.width
        return tuple(
            tuple([cell + each for each in offsets])
            if width < cell < self.size - width and 0 < cell % width < width - 1
            else self.around(cell, steps)
            for cell in range(self.size)
        )


board_of = lru_cache(maxsize=64)(Board)


def _shared_board(width: int, height: int) -> Board:
    return board_of(width, height)
