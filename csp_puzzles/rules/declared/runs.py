"""This module holds the rule that no straight run of unshaded cells crosses two room borders.

It is one `Count` for each shortest stretch of cells that does cross two. A border that ends inside a room counts
like any other.
"""

from collections.abc import Container, Sequence
from functools import cache
from itertools import chain, compress, count, pairwise
from operator import ne, or_

from csp_puzzles.core.board import Board
from csp_puzzles.core.layout import Layout
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.grid_model import GridModel


class _Run(Count):
    """A run is a `Count` that skips the general set-up, since a board has many and nothing in them needs checking."""

    __slots__ = ()

    cells: range
    places = numbers = ()
    if_shaded = if_unshaded = None
    rule, where, otherwise = "long-run", "", "would cross two room borders unshaded"

    def __init__(self, cells: range) -> None:
        self.cells = self.among = cells
        self.allowed, self.spans = _one_or_more(len(cells))

    def name(self, board: Board) -> str:
        return f"the run from {board.name(self.cells[0])} to {board.name(self.cells[-1])}"

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return not shaded.isdisjoint(self.cells)

    def encode(self, model: GridModel, when: int = ALWAYS) -> None:
        cells = self.cells
        literals = range(cells.start + 1, cells.stop + 1, cells.step)
        model.clauses.append((-when, *literals) if when else literals)

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        message = f"the unshaded {self.name(board).removeprefix('the ')} crosses two room borders"
        return [BrokenRule(self.rule, board.cells(self.cells), message)]


@cache
def _one_or_more(size: int) -> tuple[range, tuple[tuple[int, int]]]:
    return range(1, size + 1), ((1, size),)


def runs(board: Layout, rooms: Sequence[Sequence[int]]) -> list[Count]:
    labels, found = [0] * board.size, list[Count]()
    for label, room in enumerate(rooms):
        for cell in room:
            labels[cell] = label
    for line in chain(board.rows, board.columns):
        own = labels[line.start : line.stop : line.step]
        has_border = map(ne, own, own[1:])
        if board.loose_edges:
            has_border = map(or_, has_border, map(board.loose_edges.__contains__, pairwise(line)))
        borders = compress(count(1), has_border)
        found += [_Run(line[first - 1 : second + 1]) for first, second in pairwise(borders)]
    return found


def long_run(board: Board, labels: Sequence[int], shaded: Container[int], cell: int) -> Sequence[int]:
    """Return unshaded cells in line with this one that cross two room borders, on a board that is still being cut."""
    rays = board.rays[cell]
    for back, forth in rays[:2], rays[2:]:
        run = [*reversed(_clear(back, shaded)), cell, *_clear(forth, shaded)]
        borders = [place for place in range(1, len(run)) if labels[run[place]] != labels[run[place - 1]]]
        if len(borders) > 1:
            return run[borders[0] - 1 : borders[1] + 1]
    return ()


def _clear(ray: range, shaded: Container[int]) -> range:
    return ray[: next((distance for distance, cell in enumerate(ray) if cell in shaded), len(ray))]
