"""Rivals: shadings other than the answer that keep the two shared rules.

Any rival that the numbers fail to rule out is a second answer, so knowing many saves solves.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from csp_puzzles.core.board import Shading
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import genre_of


class Rival(NamedTuple):
    """What a rival does to the answer's unshaded cells: those that it shades, and the counts that it changes."""

    shades: Sequence[int]
    counts: Mapping[int, int]

    @property
    def witnesses(self) -> list[int]:
        """The cells where a true number rules this rival out."""
        return [*self.shades, *self.counts]


class Rivals:
    def __init__(self, puzzle: Puzzle, answer: Shading) -> None:
        self._board, self._genre, self._answer = puzzle.board, genre_of(puzzle), answer
        self.counters = [self._genre.counters(self._board, answer, cell) for cell in range(self._board.size)]
        self._true_count = cache(partial(self._genre.count, self._board, answer))
        self._group = {cell: group[0] for group in self._genre.groups(puzzle) for cell in group}
        self._hidden = puzzle.clues.keys() - puzzle.numbers.keys()  # a ? has no count to get wrong
        self._scratch = set(answer)

    def one_flip_away(self) -> Iterator[tuple[int, Sequence[int]]]:
        """Each cell that gives a rival when flipped alone, with that rival's witnesses."""
        for cell, counters in enumerate(self.counters):
            if self._hidden:
                counters = [other for other in counters if other not in self._hidden]
            if cell in self._answer:
                yield cell, counters
            elif can_shade(self._board, self._answer, cell):
                yield cell, [cell, *counters]

    def flipping(self, cells: Collection[int]) -> Rival | None:
        """The rival that differs in just these cells; None if that breaks a shared rule."""
        board, answer, shaded, count = self._board, self._answer, self._scratch, self._genre.count
        shades = [cell for cell in cells if cell not in answer]
        shaded.symmetric_difference_update(cells)
        try:
            if not all(can_shade(board, shaded, cell) for cell in shades):
                return None
            near = {other for cell in cells for other in self.counters[cell]}.difference(cells, answer, self._hidden)
            counts = {cell: count(board, shaded, cell) for cell in near}
            return Rival(shades, {cell: n for cell, n in counts.items() if n != self._true_count(cell)})
        finally:
            shaded.symmetric_difference_update(cells)

    def harvest(self, shaded: Shading, connected: bool, numbered: Collection[int]) -> list[Rival]:
        """The rivals in a solver's shading. Each meets the `numbered` cells if the shading does.

        A large board is often ambiguous in many places at once, and one solve then shows them all. A
        connected shading always yields at least one rival.
        """
        parts = [self.flipping(part) for part in self._independent_parts(shaded, numbered)]
        if connected and None in parts:
            parts.append(self.flipping(shaded ^ self._answer))
        return [part for part in parts if part is not None]

    def _independent_parts(self, shaded: Shading, numbered: Collection[int]) -> Iterator[list[int]]:
        """The differing cells, in sets that do not touch and that bear on no common group of numbers."""
        board, changed = self._board, shaded ^ self._answer
        links: dict[int, list[int]] = {}
        linked: dict[int, list[int]] = {}
        for cell in changed:
            near = [*self.counters[cell], *self._genre.counters(board, shaded, cell)]
            touching = [other for other in board.neighbours[cell] + board.diagonals[cell] if other in changed]
            links[cell] = [cell, *touching, *[~self._group[other] for other in near if other in numbered]]
            for link in links[cell]:
                linked.setdefault(link, []).append(cell)
        while links:
            start, queue = links.popitem()
            part = [start]
            for link in queue:
                for cell in linked.pop(link, ()):
                    if cell in links:
                        part.append(cell)
                        queue += links.pop(cell)
            yield part
