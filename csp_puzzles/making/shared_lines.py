"""Orders in which to put numbers back, so that each shares its row or its column with another."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator

from csp_puzzles.core.board import Board
from csp_puzzles.making.placement import Orbits


class SharedLines:
    """The rows and columns of one board. A number is *isolated* if it is the only one in both of its lines."""

    def __init__(self, board: Board) -> None:
        self._lines = [(row, ~column) for row, column in board.coordinates]

    def isolated(self, numbered: Collection[int]) -> list[int]:
        counts = Counter([line for cell in numbered for line in self._lines[cell]])
        return [cell for cell in numbered if all(counts[line] == 1 for line in self._lines[cell])]

    def partners_first(self, numbered: Collection[int], candidates: Orbits) -> Orbits:
        """Return the candidate orbits, with those first that are in line with the most isolated numbers."""
        wanting = self._lines_of(self.isolated(numbered))
        return sorted(candidates, key=lambda cells: -len(wanting & self._lines_of(cells))) if wanting else candidates

    def in_turn(self, numbered: Callable[[], Collection[int]], candidates: Orbits) -> Iterator[tuple[int, ...]]:
        """Yield partners while any number is isolated, and then the orbits that would not be isolated themselves."""
        while candidates and self.isolated(numbered()):
            first, *candidates = self.partners_first(numbered(), candidates)
            yield first
        taken = self._lines_of(numbered())
        yield from (cells for cells in candidates if not taken.isdisjoint(self._lines_of(cells)))

    def _lines_of(self, cells: Collection[int]) -> set[int]:
        return {line for cell in cells for line in self._lines[cell]}
