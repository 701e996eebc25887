"""Propagation of `Sees`: a sight number's propagator, plus the case that its own cell is shaded."""

from collections.abc import Iterator, Sequence

from csp_puzzles.core.bitboard import bitboard_of, cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.rules.declared.demand import Demand
from csp_puzzles.rules.propagator import Deduction, Reason
from csp_puzzles.rules.sight.constraint import in_sight
from csp_puzzles.rules.sight.encoding import Ray
from csp_puzzles.rules.sight.propagator import SightPropagator


class SeesPropagator(SightPropagator):
    def __init__(self, board: Board, cell: int, rays: Sequence[Ray], allowed: int, demand: Demand) -> None:
        super().__init__(board, cell, rays, allowed)
        self._demand, self._own, self._may_be_shaded = demand, 1 << cell, bool(allowed & 1)
        self.scope |= self._own

    @property
    def name(self) -> str:
        return self._demand.subject

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        if shaded & self._own:
            return (0, 0, True) if self._may_be_shaded else None
        found = super().propagate(shaded, unshaded)
        if unshaded & self._own:
            return found
        if self._may_be_shaded:
            return (0, 0, False) if found else (self._own, 0, True)
        if found is None:
            return None
        return found[0], found[1] | self._own, found[2]

    def entailing_cells(self, answer: int) -> int:
        return self._own if answer & self._own else self._own | super().entailing_cells(answer)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        if shade & self._own:
            failure = self.failure(shaded, unshaded | self._own)
            yield Reason(self._own, f"otherwise {failure.words}", failure.rests_on ^ self._own, "reach")
            return
        if unshade & self._own:
            yield Reason(self._own, f"{self._demand}, but would have 0 if this cell were shaded", 0, "reach")
        if shade or unshade & ~self._own:
            yield from super().reasons(shaded, unshaded, shade, unshade & ~self._own)

    def failure(self, shaded: int, unshaded: int) -> Reason:
        if shaded & self._own:
            return Reason(0, f"{self._demand}, but would have 0", self._own)
        # The rays that it propagates on are cut short, so the bounds come from the whole ones.
        least = 1 + len(in_sight(self._whole_rays, set(cells_in(bitboard_of(self._board).all & ~unshaded))))
        most = 1 + len(in_sight(self._whole_rays, set(cells_in(shaded))))
        outcome = self._demand.outcome(least, most)
        if self._allowed >> least & (2 << most - least) - 1:
            words = "could not get just that along its lines"
        elif unshaded & self._own:
            words = f"would have {outcome}"
        else:
            words = f"would have 0 if {self._board.name(self._cell)} were shaded, and {outcome} if not"
        return Reason(0, f"{self._demand}, but {words}", self._rests_on(shaded, unshaded))
