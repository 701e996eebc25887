"""`OneDoor`, the rule that two rooms share at most one door, with its encoding and propagator.

A door is a pair of unshaded neighbours, one in each room.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import Any

from csp_puzzles.core.bitboard import cells_in, mask_of
from csp_puzzles.core.board import Board, Edge
from csp_puzzles.engines.model import ALWAYS, Cardinality
from csp_puzzles.rules.constraint import BrokenRule, Shaded
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.grid_model import GridModel
from csp_puzzles.rules.propagator import Deduction, Propagator, Reason, Technique

_MAX_PAIRWISE = 4  # most borders are this short, and their pairwise encoding loads faster than a cardinality constraint


class OneDoor(Rule):
    """At most one of the `pairs` has both cells unshaded. The two `rooms` are given by their first cells."""

    __slots__ = ("_rooms", "pairs")

    def __init__(self, rooms: tuple[int, int], pairs: Sequence[Edge]) -> None:
        super().__init__(sorted(set(chain(*pairs))), "two-doors", "")
        self._rooms, self.pairs = rooms, pairs

    @property
    def only_wants_shade(self) -> bool:
        return True

    def name(self, board: Board) -> str:
        return f"the rooms at {board.name(self._rooms[0])} and {board.name(self._rooms[1])}"

    def _doors(self, shaded: Shaded) -> list[Edge]:
        return list(filter(shaded.isdisjoint, self.pairs))

    def requirement(self, board: Board, subject: str = "") -> str:
        return f"{self.name(board)} share at most one door"

    def holds(self, board: Board, shaded: Shaded) -> bool:
        return len(self._doors(shaded)) < 2

    def cells_at_fault(self, shaded: Shaded) -> Sequence[int]:
        return sorted(set(chain(*self._doors(shaded)[:2])))

    def violations(self, board: Board, shaded: Shaded, subject: str = "") -> list[BrokenRule]:
        doors = self._doors(shaded)
        message = f"{self.name(board)} share {len(doors)} doors"
        return [BrokenRule(self.rule, board.cells(set(chain(*doors))), message)]

    def encode(self, model: GridModel, selector: int = ALWAYS) -> None:
        if len(self.pairs) <= _MAX_PAIRWISE:
            unless = (-selector,) if selector else ()
            model.clauses += [(*unless, a + 1, b + 1, c + 1, d + 1) for (a, b), (c, d) in combinations(self.pairs, 2)]
            return
        doors = [model.new_literal() for _ in self.pairs]
        model.clauses += [(door, one + 1, other + 1) for door, (one, other) in zip(doors, self.pairs)]
        model.cardinalities.append(Cardinality(doors, 0, 1, selector))

    def propagator(self, board: Board, subject: str = "") -> Propagator:
        return _DoorPropagator(board, self)

    @property
    def techniques(self) -> Sequence[Technique]:
        return ["count"]

    def as_data(self, board: Board, subject: str = "") -> dict[str, Any]:
        return {"kind": "doors", "rule": self.rule, "pairs": self.pairs, "rooms": self.name(board)}


class _DoorPropagator(Propagator):
    """Unit propagation on the clause "one of these cells is shaded" of every two pairs, in linear time."""

    def __init__(self, board: Board, rule: OneDoor) -> None:
        self._board, self._rule = board, rule
        self._pairs, self.scope = list(map(mask_of, rule.pairs)), mask_of(rule.cells)

    def propagate(self, shaded: int, unshaded: int) -> Deduction:
        doors = possible = once = twice = 0
        for pair in self._pairs:
            if not pair & shaded:
                possible += 1
                if not (missing := pair & ~unshaded):
                    doors += 1
                elif missing != pair:  # unshading this cell would complete a door
                    twice |= once & missing
                    once |= missing
        return None if doors > 1 else (once if doors else twice, 0, possible < 2)

    def reasons(self, shaded: int, unshaded: int, shade: int, unshade: int) -> Iterator[Reason]:
        for cell in cells_in(shade):
            failure = self.failure(shaded, unshaded | 1 << cell)
            yield Reason(1 << cell, f"otherwise {failure.words}", failure.rests_on ^ 1 << cell, "count")

    def failure(self, shaded: int, unshaded: int) -> Reason:
        doors = [pair for pair in self._pairs if pair & unshaded == pair][:2]
        first, second = ("–".join(map(self._board.name, cells_in(door))) for door in doors)
        words = f"{self._rule.name(self._board)} would share two doors, {first} and {second}"
        return Reason(0, words, doors[0] | doors[1])
