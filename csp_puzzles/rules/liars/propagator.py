"""Propagation of one room with a liar, by truth tables over the open cells beside its numbers."""

from collections.abc import Iterator
from functools import cached_property

from csp_puzzles.core.board import Board
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.liars.clash_steps import ClashSteps
from csp_puzzles.rules.liars.plain_steps import PlainSteps
from csp_puzzles.rules.liars.truth_tables import linked, table_of
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason
from csp_puzzles.rules.refuter import Refuter


class LiarRoomPropagator(Propagator):
    """A propagator that tries every shading of the room, and explains the result by plain steps and clashes."""

    def __init__(self, board: Board, constraint: Constraint) -> None:
        self._plain = PlainSteps(board, constraint)
        self.scope = self._plain.scope

    @property
    def for_level_one(self) -> Propagator:
        return self._plain

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        tables = list(map(table_of, linked(self._plain.unmet(shaded, unshaded))))
        must_lie = [table for table in tables if not table.no_liar]
        may_lie = [table for table in must_lie or tables if table.one_liar]
        if len(must_lie) > 1 or not may_lie:
            return None
        shade = unshade = 0
        for table in tables:
            if len(may_lie) == 1:
                rows = table.one_liar if table is may_lie[0] else table.no_liar
            else:
                rows = table.one_liar | table.no_liar
            found = table.agreed(rows)
            shade, unshade = shade | found[0], unshade | found[1]
        if shade & unshade:  # numbers that are read on their own may disagree on a cell
            return None
        return shade, unshade, not self.scope & ~(shaded | unshaded | shade | unshade)

    @cached_property
    def _refuter(self) -> Refuter:
        return Refuter(self._plain.board, [self._plain, ClashSteps(self._plain)])

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        return self._refuter.reasons(shaded, unshaded, shade, unshade, "one-liar")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        return self._refuter.failure(shaded, unshaded)
