"""Counterexamples to uniqueness, and the places that distinguish each from the intended answer.

A place is a cell that may hold a number. A counterexample is a shading, other than the answer, that keeps every rule
that involves no number. Its *distinguishing places* are those where the answer's true number would rule it out. So a
puzzle is unique exactly when every counterexample has a number in one of its distinguishing places.

They are found here with no solver, for genres that have a `measure`.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

from csp_puzzles.core.board import Shading
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import constraints_by_cell

Counterexample = list[int]
"""A counterexample, recorded as its distinguishing places."""


def free_flips(puzzle: Puzzle, answer: Shading) -> list[int]:
    """Return some of the cells that give a second answer when flipped alone."""
    return [cell for cell, numbers in single_flip_counterexamples(puzzle, answer) if not numbers]


def single_flip_counterexamples(puzzle: Puzzle, answer: Shading) -> Iterator[tuple[int, set[int]]]:
    """Yield some cells whose flip alone gives a counterexample, each with the clues that may rule it out."""
    if genre_of(puzzle).measure:
        clues = frozenset(puzzle.clues)
        yield from ((cell, set(each) & clues) for cell, each in Counterexamples(puzzle, answer).one_flip_away())


class Counterexamples:
    """A finder of counterexamples to one answer, for a genre in which a shading gives each place one true number."""

    def __init__(self, puzzle: Puzzle, answer: Shading) -> None:
        genre = genre_of(puzzle)
        assert genre.measure
        self._puzzle, self._board, self._measure, self._answer = puzzle, puzzle.board, genre.measure, answer
        self._readers = [self._measure.places_reading(puzzle, answer, cell) for cell in range(self._board.size)]
        self._true_value = cache(partial(self._measure.true_value, puzzle, answer))
        constraints = genre.constraints(puzzle)
        self._constraint_at = {place: index for index, each in enumerate(constraints) for place in each.places}
        self._numberless = constraints_by_cell(self._board, (each for each in constraints if not each.places))
        self._hidden = puzzle.hidden  # a ? has no count to get wrong
        self._shades_numbers = puzzle.traits.shades_numbers
        self._scratch = set(answer)

    def one_flip_away(self) -> Iterator[tuple[int, Sequence[int]]]:
        """Yield each cell whose flip alone gives a counterexample, with that counterexample's distinguishing places."""
        for cell, readers in enumerate(self._readers):
            shades = cell not in self._answer
            if shades and not can_shade(self._board, self._answer, cell):
                continue
            if cell in self._numberless and not self._keeps_numberless_constraints([cell]):
                continue
            if self._hidden:
                readers = [other for other in readers if other not in self._hidden]
            yield cell, [cell, *readers] if shades and not self._shades_numbers else readers

    def flipping(self, cells: Collection[int]) -> Counterexample | None:
        """Return the counterexample that flips exactly these cells of the answer, or None if that breaks a rule."""
        board, answer, shaded = self._board, self._answer, self._scratch
        shades = [cell for cell in cells if cell not in answer]
        shaded.symmetric_difference_update(cells)
        try:
            if not all(can_shade(board, shaded, cell) for cell in shades):
                return None
            if not self._keeps_numberless_constraints(cells):
                return None
            near = {other for cell in cells for other in self._readers[cell]} - self._hidden
            if not self._shades_numbers:
                near = near.difference(cells) - answer
            true_value = partial(self._measure.true_value, self._puzzle, shaded)
            changed = [cell for cell in near if true_value(cell) != self._true_value(cell)]
            return changed if self._shades_numbers else shades + changed  # any number rules out shading its own cell
        finally:
            shaded.symmetric_difference_update(cells)

    def around(self, places: Collection[int]) -> set[int]:
        """Return a set of cells. Every counterexample that these places distinguish flips at least one of them."""
        cells = {
            cell
            for place in places
            for cell in (place, *self._measure.cells_read_by(self._puzzle, self._answer, place))
        }
        return cells.union([other for cell in cells for other in self._board.neighbours[cell] if other in self._answer])

    def _keeps_numberless_constraints(self, flipped: Collection[int]) -> bool:
        board = self._board
        return all(
            constraint.holds(board, self._answer.intersection(constraint.may_read(board)).symmetric_difference(flipped))
            for cell in flipped
            for constraint in self._numberless.get(cell, ())
        )

    def harvest(self, shaded: Shading, connected: bool, numbered: Collection[int]) -> list[Counterexample]:
        """Split a solver's shading into independent counterexamples.

        If the shading satisfies the numbers in the `numbered` cells, so does each counterexample. A large board is
        often ambiguous in many areas at once, and one solve then shows them all. A `connected` shading always gives at
        least one counterexample.
        """
        parts = [self.flipping(part) for part in self._independent_parts(shaded, numbered)]
        if connected and None in parts:
            parts.append(self.flipping(shaded ^ self._answer))
        return [part for part in parts if part is not None]

    def _independent_parts(self, shaded: Shading, numbered: Collection[int]) -> Iterator[list[int]]:
        """Yield the cells that differ from the answer, in groups that neither touch nor share a constraint."""
        board, changed = self._board, shaded ^ self._answer
        links: dict[int, list[int]] = {}
        linked: dict[int, list[int]] = {}
        for cell in changed:
            near = [*self._readers[cell], *self._measure.places_reading(self._puzzle, shaded, cell)]
            touching = [other for other in board.neighbours[cell] + board.diagonals[cell] if other in changed]
            links[cell] = [cell, *touching, *[~self._constraint_at[other] for other in near if other in numbered]]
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
