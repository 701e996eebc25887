"""This module defines `Numbering`, which chooses a draft's numbers to fit a shading. Each clue scheme has its own."""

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
"""An edit gives some cells new clues. None empties a cell."""
Ties = Mapping[int, Sequence[int]]
"""Cells that must all be shaded or all unshaded are tied. This maps each to its whole group."""


class Preferences(NamedTuple):
    """Preferences say which numbers a setter wants written. `Profile` explains the last two."""

    only: Collection[int] | None = None
    """No other number is written. None allows any."""
    weights: Mapping[int, int] = {}
    close_percent: int = 0

    def allows(self, clue: Clue) -> bool:
        return self.only is None or number_in(clue) in self.only


@dataclass
class Numbering(Generic[R]):
    """A numbering chooses values for the `?` cells of one draft, under one clue scheme.

    Its values suit that scheme alone. The caller checks them with `can_stand`, and checks the draft's own numbers.
    """

    scheme: R
    draft: Puzzle
    preferences: Preferences
    suits_variant: Callable[[int, Clue, Shaded], bool] | None
    """A variant's further rules are asked through this whether a value may stand in a cell."""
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
        """Return other values that bear on this cell, if the shading leaves any choice.

        The new values had best rest on the cells of the bitboard `favoured`.
        """
        return None

    def strong_shading(self, cell: int, ties: Ties, fixed: Container[int], shaded: Shaded) -> Mapping[int, bool]:
        """Return a way to shade this cell and some others that gives a `?` a value which says much, if one is known.

        The `fixed` cells keep the state that they have in `shaded`.
        """
        return {}

    def edits_against(self, answer: Shading, other: Shading) -> Iterator[Edit]:
        """Yield edits to the draft that keep this answer and may rule out the other, for where no added number does."""
        yield from ()

    def corrected(self, shaded: Shading) -> Puzzle:
        """Return the draft with as few edits as make this shading an answer. It must keep every numberless rule."""
        raise NotImplementedError
