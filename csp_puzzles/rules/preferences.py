"""Which numbers a setter wants written."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from csp_puzzles.core.clues import Clue, number_in


class Preferences(NamedTuple):
    only: Collection[int] | None = None
    """No other number is written; None allows any."""
    weights: Mapping[int, int] = {}
    """How often each is chosen, where several would hold. One that is not listed has the weight 1."""
    close_percent: int = 0
    """How often a number that is to repeat another repeats one right beside it."""

    def allows(self, clue: Clue) -> bool:
        return self.only is None or number_in(clue) in self.only
