"""Numbers follow from the shading, which is steered towards those that say much."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import takewhile

from csp_puzzles.core.board import Board
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.rules.clue_rule import TrueNumbering
from csp_puzzles.rules.independent_sets import placement_columns

_WEIGHT_OF_0 = 500


class RoomCountNumbering(TrueNumbering):
    def telling(self, draft: Puzzle, cell: int, rng: Rng) -> Mapping[int, bool]:
        """Setters favour the numbers that fit their room in few ways: the highest and, less so, 0."""
        room = draft.room_of(cell)
        if room[0] not in draft.hidden or not (lists := _placement_lists(draft.board, room)):
            return {}
        weights = [1 + 3000 // ways.bit_length() ** 2 if any(columns) else _WEIGHT_OF_0 for columns, ways in lists]
        if self._preferences.only is not None:
            counts = [sum(column & 1 for column in columns) for columns, _ in lists]
            weights = [weight * self._preferences.allows(count) for weight, count in zip(weights, counts)]
        if not any(weights):
            return {}
        columns, ways = lists[rng.weighted(weights)]
        chosen = rng.between(0, ways.bit_length() - 1)
        return {cell: bool(column >> chosen & 1) for cell, column in zip(room, columns)}


@lru_cache(maxsize=1024)
def _placement_lists(board: Board, room: tuple[int, ...]) -> list[tuple[list[int], int]]:
    """For each number that fits the room, in few enough ways to list."""
    lists = (placement_columns(board, room, count) for count in range(len(room) + 1))
    return list(filter(None, takewhile(lambda each: not each or each[1], lists)))
