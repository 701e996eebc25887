"""A model of a grid, with the shared rules but for connectivity."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from csp_puzzles.core.board import Board
from csp_puzzles.core.connectivity import smallest_cuts
from csp_puzzles.engines.model import Model


class GridModel(Model):
    """Variable `cell + 1` says that the cell is shaded, so `~cell` is the literal for unshaded."""

    def __init__(self, board: Board, unshaded: Collection[int] = (), certain: Mapping[int, int] | None = None) -> None:
        super().__init__(board.size)
        self.board = board
        self.unshaded = known = frozenset(unshaded)
        """These cells are unshaded for good, so other constraints leave them out."""
        self.certain = certain or {}
        """The numbers that are judged whatever else is, on which other numbers' constraints may lean."""
        self.present: dict[int, int] = {}
        """For each optional number, the literal that puts it on the board."""
        self.is_scouted = False
        """Whether a search has been through it, and so left the cuts that another will need."""
        self.clauses += [(~cell,) for cell in known]
        self.clauses += [(~a, ~b) for a, b in chain(*board.edges) if a not in known and b not in known]
        self.forbid(filter(known.isdisjoint, smallest_cuts(board)))

    def forbid(self, cuts: Iterable[Iterable[int]]) -> None:
        self.clauses += [[~cell for cell in cut] for cut in cuts]

    def make_optional(self, cell: int, unshades: bool) -> int:
        self.present[cell] = literal = self.new_literal()
        if unshades:
            self.clauses.append((-literal, ~cell))
        return literal
