"""The definition of a `Group`'s value, and its computation under a complete shading by breadth-first search.

A *member* is a cell that has the group's shade. The rule checker and the cuts use this search. The propagator and the
test of cuts use `flood.py`, which shares no code with it.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

from csp_puzzles.core.board import Board


class Walk(NamedTuple):
    """The result of the search from one start."""

    value: int
    parents: dict[int, int]
    """The parent of each member that was reached. The start is its own parent."""
    touched: dict[int, int]
    """For each cell of `reaching` that the group touches, a member that touches it."""
    boundary: list[int]
    """The cells that stopped the group only because of their shade."""


class Shape(NamedTuple):
    """The arguments of a `Group`, without its allowed numbers."""

    starts: tuple[int, ...]
    shaded: bool
    within: frozenset[int] | None
    reaching: frozenset[int] | None

    def links(self, board: Board) -> tuple[tuple[int, ...], ...]:
        """Return the cells that each cell joins."""
        return board.diagonals if self.shaded else board.neighbours

    def highest(self, board: Board) -> int:
        """Return an upper bound on the value. A start does not count itself among the cells that it reaches."""
        if self.reaching is not None:
            return len(self.reaching) - (bool(self.starts) and self.reaching.issuperset(self.starts))
        return board.size if self.within is None else len(self.within)

    def member(self, cell: int) -> int:
        """Return the literal which says that this cell is a member."""
        return cell + 1 if self.shaded else ~cell

    def value(self, board: Board, shading: Container[int], enough: int) -> int:
        """Return the value under this shading, or any from `enough` up if it is at least that."""
        return max([walk.value for walk in self.walks(board, shading, enough)], default=0)

    def walks(self, board: Board, shading: Container[int], enough: int) -> Iterator[Walk]:
        """Yield a walk for each group that holds a start. Each stops once its value is `enough`."""
        walked: set[int] = set()
        for start in self.starts:
            if (start in shading) == self.shaded and start not in walked:
                walk = self._walk(board, shading, start, enough)
                yield walk
                if not self.reaching or start not in self.reaching:  # or it has joined groups that lie apart
                    walked.update(walk.parents)

    def _walk(self, board: Board, shading: Container[int], start: int, enough: int) -> Walk:
        _, shaded, within, reaching = self
        links, members, seen = self.links(board), [start], {start}
        parents, touched, boundary = {start: start}, dict[int, int](), list[int]()
        counted, targets = (parents, ()) if reaching is None else (touched, reaching)
        for cell in members:
            for other in links[cell]:
                if other in seen:
                    continue
                if len(counted) >= enough:
                    return Walk(len(counted), parents, touched, boundary)
                seen.add(other)
                if other in targets:
                    touched[other] = cell
                elif within is not None and other not in within:
                    continue
                elif (other in shading) == shaded:
                    parents[other] = cell
                    members.append(other)
                else:
                    boundary.append(other)
        return Walk(len(counted), parents, touched, boundary)
