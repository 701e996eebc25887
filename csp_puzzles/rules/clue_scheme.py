"""`ClueScheme`, the meaning of a genre's numbers."""

from collections.abc import Collection, Container, Iterable, Sequence
from typing import Any

from csp_puzzles.core.board import Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.sites import Sites
from csp_puzzles.rules.constraint import Constraint, Numbers, Shaded
from csp_puzzles.rules.numbering import Numbering


class ClueScheme:
    """The translation of a puzzle's numbers into constraints, and the values that those numbers may take."""

    is_additive = False
    """Whether removing a number can only add answers. Shortcuts depend on this, so it is false unless declared."""
    has_false_numbers = False
    numbering: type[Numbering[Any]]

    def constraints(self, puzzle: Puzzle) -> list[Constraint]:
        raise NotImplementedError

    def values(self, puzzle: Puzzle, cell: int) -> Sequence[Any]:
        """Return the numbers that are worth printing in this cell."""
        raise NotImplementedError

    def given_with(self, puzzle: Puzzle, constraints: Iterable[Constraint]) -> Collection[int]:
        """Return the cells that would still be settled by being numbered if these were the only constraints."""
        if not (given := puzzle.given_cells) or puzzle.traits.has_circles:
            return given
        return [cell for constraint in constraints for cell in constraint.places if cell in given]

    def too_few(self, empty: Puzzle, numbers: Collection[int], values: Collection[int]) -> str | None:
        """Return the reason, if any, why no puzzle of this size can use only these `numbers`.

        `values` are all the numbers that such a puzzle could hold.
        """
        if values and set(values).isdisjoint(numbers):
            return f"its numbers go from {min(values)} to {max(values)}"
        return None

    def remark(self, puzzle: Puzzle, differing: Collection[int]) -> str | None:
        """Return what a setter may have overlooked, if the answers differ in just these cells."""
        return None

    def false_numbers(self, puzzle: Puzzle, shaded: Shading) -> list[int]:
        """Return the cells whose numbers a player strikes out under this shading."""
        return []


class TrueNumbering(Numbering["Measure"]):
    """The numbering that has no choice to make, since the numbers follow from the shading."""

    def choose(self, shaded: Shaded) -> dict[int, Any] | None:
        return {cell: self.scheme.true_value(self.draft, shaded, cell) for cell in self.draft.hidden}

    def refit(self, values: Numbers, shaded: Shaded, flipped: Collection[int]) -> dict[int, Any] | None:
        places = self._touched(shaded, flipped) & self.draft.hidden
        return {cell: self.scheme.true_value(self.draft, shaded, cell) for cell in places}

    def _touched(self, shaded: Shaded, flipped: Collection[int]) -> set[int]:
        """Return the places whose true value these flips may have changed."""
        return set(flipped).union(*[self.scheme.places_reading(self.draft, shaded, cell) for cell in flipped])

    def corrected(self, shaded: Shading) -> Puzzle:
        puzzle = self.draft.without(self.draft.clues_against(shaded))
        return puzzle.edited({cell: self.scheme.true_value(puzzle, shaded, cell) for cell in puzzle.numbers})


class Measure(ClueScheme):
    """A clue scheme in which a shading gives each place one true number, so counterexamples need no solver."""

    numbering = TrueNumbering

    def true_value(self, puzzle: Puzzle, shaded: Container[int], place: int) -> int:
        raise NotImplementedError

    def places_reading(self, puzzle: Puzzle, shaded: Container[int], cell: int) -> Sequence[int]:
        """Return the places whose true value changes when this cell is flipped."""
        raise NotImplementedError

    def cells_read_by(self, puzzle: Puzzle, shaded: Container[int], place: int) -> Sequence[int]:
        """Return the cells that a number in this place looks at."""
        raise NotImplementedError

    def true_numbers(self, puzzle: Puzzle, shaded: Shading) -> dict[int, int]:
        """Return the true value of every place that can hold a number under this shading."""
        barred = () if puzzle.traits.shades_numbers else shaded
        places = Sites(puzzle.traits).places(puzzle)
        return {cell: self.true_value(puzzle, shaded, cell) for cell in places if cell not in barred}
