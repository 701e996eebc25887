"""How numbers are chosen to fit a shading. Each meaning has its way, which only the making of puzzles loads."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import Clue, number_in
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.constraint import Numbers, Shaded

Order = Sequence[tuple[int, ...]]
"""Numbered cells in the order in which they are tried for removal; those of one tuple go together."""

Edit = Mapping[int, Clue | None]
"""New values for some cells; None empties one."""


class Preferences(NamedTuple):
    only: Collection[int] | None = None
    """No other number is written; None allows any."""
    weights: Mapping[int, int] = {}
    """How often each is chosen, where several would hold. One that is not listed has the weight 1."""
    close_percent: int = 0
    """How often a number that is to repeat another repeats one right beside it."""

    def allows(self, clue: Clue) -> bool:
        return self.only is None or number_in(clue) in self.only


class Numbering:
    always_fits = True
    """Whether every place has a value under every shading. If not, `fit` gives None for those that have none."""

    def fit(
        self, draft: Puzzle, numbers: Numbers, shaded: Shaded, flipped: Collection[int] | None, rng: Rng
    ) -> dict[int, Any] | None:
        """Values for the draft's `?` cells, where its `numbers` must change now that these cells are flipped.

        With None for `flipped`, all are chosen. The caller checks the draft's own numbers.
        """
        raise NotImplementedError

    def vary(
        self, draft: Puzzle, numbers: Numbers, shaded: Shaded, cell: int, favoured: int, rng: Rng
    ) -> dict[int, Any] | None:
        """Other values for `?` cells that bear on this cell, if one shading leaves any choice.

        `favoured` has the bits of the cells on which the new values had best rest.
        """
        return None

    def telling(self, draft: Puzzle, cell: int, rng: Rng) -> Mapping[int, bool]:
        """A way to shade some cells, this one among them, that gives a `?` a value which says much, if one is known."""
        return {}

    def edits_against(self, puzzle: Puzzle, answer: Shading, rival: Shading) -> Iterator[Edit]:
        """Edits that keep this answer and may rule out this other one, for where no added number does."""
        yield from ()

    def corrected(self, puzzle: Puzzle, shaded: Shading, rng: Rng) -> Puzzle:
        """With as few edits as make this shading, which keeps every rule that needs no number, one of its answers."""
        raise NotImplementedError
