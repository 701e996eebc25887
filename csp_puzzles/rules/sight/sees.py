"""`Sees`, which is Kuromasu's rule for any rays and any allowed counts."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import one_line
from csp_puzzles.engines.model import ALWAYS
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.demand import Demand, Spans, allowed_numbers, bits_of, cells_given, spans_of
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Propagator, Technique
from csp_puzzles.rules.sight.constraint import in_sight
from csp_puzzles.rules.sight.encoding import Ray, encode_sight
from csp_puzzles.rules.sight.sees_propagator import SeesPropagator


class Sees(Rule):
    """The rule that the count of `cell` and of the unshaded cells along each ray is `allowed`.

    A ray ends at its first shaded cell, and a shaded `cell` sees 0. The `rays` are the board's by default. Each lists
    its cells from the nearest, and they share none. `check` reports the `name`, and `what` names the cells in hints.
    """

    __slots__ = ("_rays", "_what", "allowed")

    def __init__(
        self,
        cell: int,
        allowed: int | Iterable[int],
        *,
        rays: Iterable[Iterable[int]] | None = None,
        name: str = "count",
        what: str = "",
    ) -> None:
        self._rays = None if rays is None else _rays_given(rays)
        cells = (cell,) if type(cell) is int else cells_given([cell], "Sees")
        if self._rays:
            cells += tuple(chain(*self._rays))
            if len(set(cells)) < len(cells):
                raise ValueError("the rays of a Sees must share no cell, and must leave out its own")
        self.allowed, self._what = allowed_numbers(allowed), what
        super().__init__(cells, name, "")

    def _rays_on(self, board: Board) -> Sequence[Ray]:
        return board.rays[self.cells[0]] if self._rays is None else self._rays

    def _highest(self, board: Board) -> int:
        return board.width + board.height - 1 if self._rays is None else len(self.cells)

    def _spans(self, board: Board) -> Spans:
        return spans_of(self.allowed, self._highest(board))

    def may_read(self, board: Board) -> Sequence[int]:
        return [self.cells[0], *chain(*self._rays_on(board))]

    def cells_read(self, board: Board, shaded: Shaded) -> int:
        read = [self.cells[0]]
        for ray in self._rays_on(board):
            read += ray[: len(in_sight([ray], shaded)) + 1]
        return mask_of(read)

    def name(self, board: Board) -> str:
        return f"the cell {board.name(self.cells[0])}"

    def _demand(self, board: Board, subject: str) -> Demand:
        return Demand(subject or self.name(board), self.allowed, one_line(self._what) or "cells in sight")

    def _seen(self, board: Board, shaded: Shaded) -> int:
        return 0 if self.cells[0] in shaded else 1 + len(in_sight(self._rays_on(board), shaded))

    def requirement(self, board: Board, subject: str = "") -> str:
        return str(self._demand(board, subject))

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return self._seen(board, shaded) in self.allowed

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        message = f"{self._demand(board, subject)}, but has {self._seen(board, shaded)}"
        return [BrokenRule(self.rule, board.cells(self.cells[:1]), message)]

    def plain_fault(self, board: Board, subject: str = "") -> str | None:
        if self._spans(board):
            return None
        return f"{self._demand(board, subject)}, but can have at most {self._highest(board)}"

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        cell, spans = self.cells[0], self._spans(model.board)
        if not spans:
            model.clauses.append((-selector,) if selector else ())
            return
        if not selector and self._rays is None:
            model.sight_limits[cell] = spans[-1][1]
        if cell not in model.unshaded:
            selector = self._selector_if_unshaded(model, selector)
        encode_sight(
            model, self._rays_on(model.board), spans, selector, model.sight_limits if self._rays is None else {}
        )

    def _selector_if_unshaded(self, model: GridModel, selector: int) -> int:
        """Encode the case that its own cell is shaded, and return the literal under which the rays count."""
        unless, shaded = [-selector] if selector else [], self.cells[0] + 1
        if 0 not in self.allowed:
            model.clauses.append([*unless, -shaded])
            return selector
        return model.choice_among(1, [*unless, shaded])[0]

    def propagator(self, board: Board, subject: str = "") -> Propagator:
        allowed = bits_of(self._spans(board))
        return SeesPropagator(board, self.cells[0], self._rays_on(board), allowed, self._demand(board, subject))

    @property
    def techniques(self) -> Sequence[Technique]:
        return "full-view", "closed-view", "reach"

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        return {
            "kind": "sees",
            "rule": self.rule,
            "cell": self.cells[0],
            "rays": list(map(list, self._rays_on(board))),
            "spans": self._spans(board),
            "demand": str(self._demand(board, subject)),
        }


def _rays_given(rays: Iterable[Iterable[int]]) -> tuple[Ray, ...]:
    given = []
    for ray in rays:
        if not isinstance(ray, Iterable) or isinstance(ray, set | frozenset):
            raise TypeError("the rays of a Sees are a list of lists of cells, each from the nearest cell on")
        given.append(cells_given(ray, "ray"))
    return tuple(given)
