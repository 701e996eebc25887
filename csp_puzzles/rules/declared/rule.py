"""`Rule`, the base of the constraints that a genre's `clue` and `always` functions may return."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any, Self

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.rules.constraint import BrokenRule, Constraint, Shaded
from csp_puzzles.rules.declared.purity import PurityGuard
from csp_puzzles.rules.propagator import Propagator


class Rule(Constraint):
    """A constraint that stands alone, or is one of a number's rules. In that case, `subject` is the number's name."""

    __slots__ = ("_mask", "origin", "rule", "where")

    def __init__(self, cells: Sequence[int], name: str, where: str) -> None:
        super().__init__(cells)
        self.rule, self.where, caller = str(name), str(where), sys._getframe(2)
        self._mask = 0
        self.origin = caller.f_code.co_filename, caller.f_lineno
        """The file and line where it was written, for error messages."""

    @property
    def asks_too_many(self) -> bool:
        """Whether it needs more shaded cells than it has cells."""
        return False

    @property
    def named_cells(self) -> Iterable[int]:
        """The cells that the user has named, which must be checked to lie on the board."""
        return self.cells

    def cells_read(self, board: Board, shaded: Shaded) -> int:
        """Return the cells on which its truth under this shading depends, as a bitboard."""
        self._mask = self._mask or mask_of(self.cells)
        return self._mask

    def accept(self, guard: PurityGuard, seen: dict[object, object]) -> None:
        """Check a rule that a user's function has just given. The rules of one call share `seen`."""

    def standalone(self, board: Board) -> Self:
        """Return the rule as it stands on this board with no number."""
        return self

    def requirement(self, board: Board, subject: str = "") -> str:
        raise NotImplementedError

    def plain_fault(self, board: Board, subject: str = "") -> str | None:
        return None

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        raise NotImplementedError

    def propagator(self, board: Board, subject: str = "") -> Propagator:
        raise NotImplementedError

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        raise NotImplementedError
