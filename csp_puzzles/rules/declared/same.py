"""`Same`, the equivalence of two cells, with its encoding and propagator."""

from collections.abc import Iterator, Sequence
from operator import index
from typing import Any

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.phrases import joined
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason, Technique


class Same(Rule):
    """The rule that both cells are shaded, or neither. In hints, `where` says where one lies relative to the other."""

    __slots__ = ()

    def __init__(self, one: int, other: int, *, name: str = "same", where: str = "") -> None:
        super().__init__((index(one), index(other)), name, where)

    def name(self, board: Board) -> str:
        return f"the pair {joined(map(board.name, self.cells))}"

    def requirement(self, board: Board, subject: str = "") -> str:
        where = self.where or (f"for {subject}" if subject else "")
        return f"{self.name(board)} must match {where}".rstrip()

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return (self.cells[0] in shaded) == (self.cells[1] in shaded)

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        one, other = map(board.name, sorted(self.cells, key=lambda cell: cell not in shaded))
        message = f"{one} is shaded and {other} is not, though {subject or 'the rules'} would have them alike"
        return [BrokenRule(self.rule, board.cells(self.cells), message)]

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        (one, other), unless = self.cells, (-selector,) if selector else ()
        model.clauses += (*unless, one + 1, ~other), (*unless, ~one, other + 1)

    def propagator(self, board: Board, subject: str = "") -> Propagator:
        return SamePropagator(board, self, subject)

    @property
    def techniques(self) -> Sequence[Technique]:
        return ["match"]

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        demand = self.requirement(board, subject)
        return {"kind": "same", "rule": self.rule, "among": self.cells, "demand": demand}


class SamePropagator(Propagator):
    def __init__(self, board: Board, same: Same, subject: str) -> None:
        self._board, self._same, self.scope = board, same, mask_of(same.cells)
        self._touch = same.cells[0] in board.neighbours[same.cells[1]]
        self._why = f" {same.where}" if same.where else f", as {subject} says" if subject else ""

    @property
    def name(self) -> str:
        return self._same.name(self._board)

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if self._touch or unshaded & self.scope:
            return None if shaded & self.scope else (0, self.scope, True)
        return (self.scope, 0, True) if shaded & self.scope else (0, 0, False)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        if known := self.scope & (shaded | unshaded):
            other = f"the {'shaded' if shade else 'unshaded'} {self._board.name(known.bit_length() - 1)}"
            yield Reason(shade | unshade, f"it must match {other}{self._why}", known, "match")
        else:
            yield Reason(unshade, f"{self.name} must match{self._why}, and shaded cells never touch", 0, "match")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        return Reason(0, f"{self.name} could not match{self._why}", self.scope)
