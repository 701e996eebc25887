"""The rule that no straight run of unshaded cells crosses two room borders.

It is one `Count` for each shortest stretch of cells that does cross two. A border that ends inside a room counts
like any other.
"""

from collections.abc import Container, Sequence
from itertools import chain, compress, count, pairwise
from operator import ne, or_
from typing import cast

from csp_puzzles.core.board import Board
from csp_puzzles.core.layout import Layout
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.declared.some_shaded import SomeShaded
from csp_puzzles.rules.grid_model import GridModel


class _Run(SomeShaded):
    __slots__ = ()

    rule, otherwise = "long-run", "would cross two room borders unshaded"

    def name(self, board: Board) -> str:
        return f"the run from {board.name(self.cells[0])} to {board.name(self.cells[-1])}"

    def requirement(self, board: Board, subject: str = "") -> str:
        return f"{self.name(board)} crosses two room borders, so it needs a shaded cell"

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        cells = cast("range", self.cells)  # a board has so many runs that this shortcut saves measurable time
        literals = range(cells.start + 1, cells.stop + 1, cells.step)
        model.clauses.append((-selector, *literals) if selector else literals)

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        message = f"the unshaded {self.name(board).removeprefix('the ')} crosses two room borders"
        return [BrokenRule(self.rule, board.cells(self.cells), message)]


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
    """Return unshaded cells in line with this one that cross two room borders, while rooms are still being placed."""
    rays = board.rays[cell]
    for back, forth in rays[:2], rays[2:]:
        run = [*reversed(_clear(back, shaded)), cell, *_clear(forth, shaded)]
        borders = [place for place in range(1, len(run)) if labels[run[place]] != labels[run[place - 1]]]
        if len(borders) > 1:
            return run[borders[0] - 1 : borders[1] + 1]
    return ()


def _clear(ray: range, shaded: Container[int]) -> range:
    return ray[: next((distance for distance, cell in enumerate(ray) if cell in shaded), len(ray))]
