"""`Numbering`, which chooses a draft's numbers to fit a shading. Each clue scheme has its own."""

from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import Clue, number_in
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.constraint import Numbers, Shaded

R = TypeVar("R")

Edit = Mapping[int, Clue | None]
"""New clues for some cells. None empties a cell."""
Ties = Mapping[int, Sequence[int]]
"""The group of each tied cell. The cells of a group must be all shaded or all unshaded."""


class Preferences(NamedTuple):
    """The numbers that a setter wants written. `Profile` explains the last two fields."""

    only: Collection[int] | None = None
    """The only numbers that may be written, or None to allow any."""
    weights: Mapping[int, int] = {}
    close_percent: int = 0

    def allows(self, clue: Clue) -> bool:
        return self.only is None or number_in(clue) in self.only


@dataclass
class Numbering(Generic[R]):
    """The choice of values for the `?` cells of one draft, under one clue scheme.

    Its values suit that scheme alone. The caller checks them with `can_stand`, and checks the draft's own numbers.
    """

    scheme: R
    draft: Puzzle
    preferences: Preferences
    suits_variant: Callable[[int, Clue, Shaded], bool] | None
    """The test of whether a variant's further rules allow a value in a cell."""
    rng: Rng
    deadline: Deadline

    def can_stand(self, cell: int, value: Clue | None, shaded: Shaded) -> bool:
        """Return whether a value that was chosen here may be printed in its cell."""
        if value is None or not self.draft.traits.can_number(cell in shaded):
            return False
        return self.preferences.allows(value) and (not self.suits_variant or self.suits_variant(cell, value, shaded))

    def choose(self, shaded: Shaded) -> dict[int, Any] | None:
        """Return a value for each `?`, which is None where none holds; or None if there is no way to choose them."""
        raise NotImplementedError

    def refit(self, values: Numbers, shaded: Shaded, flipped: Collection[int]) -> dict[int, Any] | None:
        """Return the values that must change now that these cells are flipped, or None if there is no way."""
        raise NotImplementedError

    def vary(self, values: Numbers, shaded: Shaded, cell: int, favoured: int) -> dict[int, Any] | None:
        """Return other values that affect this cell, if the shading leaves any choice.

        Values that depend on the cells of the bitboard `favoured` are preferred.
        """
        return None

    def strong_shading(self, cell: int, ties: Ties, fixed: Container[int], shaded: Shaded) -> Mapping[int, bool]:
        """Return a way to shade this cell and some others that gives a `?` a highly informative value, if one is known.

        The `fixed` cells keep the state that they have in `shaded`.
        """
        return {}

    def edits_against(self, answer: Shading, other: Shading) -> Iterator[Edit]:
        """Yield edits that keep this answer and may rule out the other, for use when no added number can."""
        yield from ()

    def corrected(self, shaded: Shading) -> Puzzle:
        """Return the draft with as few edits as make this shading an answer. It must keep every numberless rule."""
        raise NotImplementedError
