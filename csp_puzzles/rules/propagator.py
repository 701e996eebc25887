"""A unit's step: what it settles, and why.

A half-solved board is two sets of cells, as in `core.bits`: those known to be shaded, and those known to be unshaded.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Literal, NamedTuple

from csp_puzzles.core.board import Board

Deduction = tuple[int, int, bool] | None
"""Cells that must be shaded, cells that must not, and whether the unit is met once they are; or None if it cannot be.

The sets may include cells that are known already.
"""

Technique = Literal[
    "neighbour", "wall",  # the shared rules
    "full-view", "closed-view", "reach",  # sight
    "liar-found", "last-liar", "one-liar",  # a liar's room
    "room-full", "packing",  # a packed room
    "twin", "sandwich", "pair", "repeats",  # a line without repeats
    "count", "long-run", "either-way", "match",  # declared rules
    "pattern", "trial", "chain",  # trials
]  # fmt: skip


class Reason(NamedTuple):
    cells: int
    """Those that it settles."""
    words: str
    """They must stay true when more cells are known, since the play page shows them to a player who may be further on.

    So they may state a bound, but no count that an open cell could still change.
    """
    rests_on: int
    """The numbers and known cells that it needs, and any others that a reader should look at."""
    technique: Technique = "trial"
    """A failure keeps the default, since only a trial ends in one."""


def neighbour_reason(board: Board, cell: int, beside: int) -> Reason:
    return Reason(beside, f"it is next to the shaded {board.name(cell)}", 1 << cell, "neighbour")


class Propagator(ABC):
    scope: int
    """The cells whose state it reads."""

    @abstractmethod
    def propagate(self, shaded: int, unshaded: int) -> Deduction: ...

    @abstractmethod
    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        """Why each of these open cells is settled so. A reason may rest on the cells of one before it."""

    @abstractmethod
    def failure(self, shaded: int, unshaded: int) -> Reason:
        """Why it cannot be met, in words that follow "then"."""

    def reach(self, answer: int) -> int:
        """Cells of this answer that, once known, leave the unit nothing to say."""
        return self.scope
