"""`Layout`, the board that is passed to a genre's `clue` and `always` functions."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NoReturn

from csp_puzzles.core.board import Board, Edge
from csp_puzzles.core.refusal import refuse
from csp_puzzles.core.rooms import Rooms


class _Missing:
    """A placeholder for rooms or circles that a genre lacks. Were they empty, a rule on them would silently vanish."""

    def __init__(self, what: str) -> None:
        self._what = what

    def _refuse(self, *_: object) -> NoReturn:
        refuse(f"this genre has no {self._what}: give it {self._what}=True, or a base that has them")

    __iter__ = __len__ = __getitem__ = __contains__ = _refuse


class Circles(frozenset[int]):
    """A board's circles, as a type of their own, so that a rule can recognise them and call them circles in hints."""


class Layout(Board):
    """A board with its rooms, loose borders and circles: everything that is printed except the numbers."""

    def __init__(
        self,
        board: Board,
        rooms: Rooms | None,
        circles: frozenset[int] | None,
        loose_edges: frozenset[Edge] = frozenset(),
    ) -> None:
        vars(self).update(vars(board))  # this shares the tables that the board has made so far
        self._parts, self._rooms = (board, rooms, circles, loose_edges), rooms
        self.loose_edges = loose_edges
        self.rooms: Sequence[tuple[int, ...]] | _Missing = _Missing("rooms") if rooms is None else rooms.cells
        self.circles = _Missing("circles") if circles is None else Circles(circles)

    def __reduce__(self) -> tuple[Any, Any]:
        return Layout, self._parts

    @cached_property
    def room_of(self) -> Sequence[tuple[int, ...]] | _Missing:
        """The cells of each cell's room."""
        return self.rooms if self._rooms is None else tuple([self.rooms[label] for label in self._rooms.labels])


layout_of = lru_cache(maxsize=64)(Layout)
