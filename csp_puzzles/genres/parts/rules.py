"""The rules that all genres share, as a plain checker and as constraints."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from csp_puzzles.core.board import Board, Cell, Shading
from csp_puzzles.core.connectivity import smallest_cuts
from csp_puzzles.core.puzzle import Clue, Puzzle
from csp_puzzles.engines.model import Model

Number = tuple[int, int, int]
"""A cell, its value, and the literal that says whether it is on the board (or ALWAYS)."""

RULES = (
    "Shade some cells. Shaded cells never share an edge, a cell with a number is never shaded, "
    "and all unshaded cells join up through their edges."
)


@dataclass(frozen=True)
class BrokenRule:
    rule: str
    cells: tuple[Cell, ...]
    message: str


def broken_rules(puzzle: Puzzle, shaded: Shading) -> Iterator[BrokenRule]:
    board = puzzle.board
    for cell in sorted(shaded):
        if cell in puzzle.clues:
            yield BrokenRule("shaded-number", board.cells([cell]), f"{board.name(cell)} is numbered and shaded")
        for other in board.neighbours[cell]:
            if other > cell and other in shaded:
                message = f"the shaded cells {board.name(cell)} and {board.name(other)} share an edge"
                yield BrokenRule("adjacent", board.cells([cell, other]), message)
    # A flood fill, so that this check owes nothing to the cuts that the solvers are given.
    regions = board.regions(set(range(board.size)) - shaded)
    for region in sorted(regions, key=len, reverse=True)[1:]:
        message = f"the unshaded cells at {board.name(region[0])} are cut off from the others"
        yield BrokenRule("disconnected", board.cells(region), message)


class GridModel(Model):
    """A model in which variable `cell + 1` says that the cell is shaded.

    The `fixed` numbers are on the board for good, so their cells are left out of other constraints.
    """

    def __init__(self, board: Board, fixed: Mapping[int, Clue]) -> None:
        super().__init__(board.size)
        self.board, self.fixed = board, fixed
        known = frozenset(fixed)
        self.clauses += [(~cell,) for cell in known]
        self.clauses += [
            (~cell, ~other)
            for cell, around in enumerate(board.neighbours)
            if cell not in known
            for other in around
            if other > cell and other not in known
        ]
        self.forbid(filter(known.isdisjoint, smallest_cuts(board)))

    def forbid(self, cuts: Iterable[Iterable[int]]) -> None:
        self.clauses += [[~cell for cell in cut] for cut in cuts]

    def optional_number(self, cell: int) -> int:
        """A new literal that says whether this cell is numbered."""
        literal = self.new_literal()
        self.clauses.append((-literal, ~cell))
        return literal
