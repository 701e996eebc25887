"""Numbering of rooms by their shaded cells, which steers the shading towards the most informative numbers."""

from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import takewhile

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.rules.clue_scheme import TrueNumbering
from csp_puzzles.rules.constraint import Shaded
from csp_puzzles.rules.independent_sets import placement_columns
from csp_puzzles.rules.numbering import Ties

_WEIGHT_OF_0, _WEIGHT_OF_ONE_WAY = 60, 3000


class RoomCountNumbering(TrueNumbering):
    def strong_shading(self, cell: int, ties: Ties, fixed: Container[int], shaded: Shaded) -> Mapping[int, bool]:
        """Shade a room for a number that fits it in few ways, as setters do: the highest or, less often, 0."""
        room = self.draft.room_of(cell)
        if room[0] not in self.draft.hidden:
            return {}
        tied = tuple([(each, ties[each][0]) for each in room if each in ties]) if ties else ()
        held = [(place, each in shaded) for place, each in enumerate(room) if each in fixed]
        choices, weights = [], []
        for count, columns, ways in _placements(self.draft.board, room, tied):
            for place, is_shaded in held:
                ways &= columns[place] if is_shaded else ~columns[place]
            if ways and self.preferences.allows(count):
                choices.append((columns, ways))
                weights.append(1 + _WEIGHT_OF_ONE_WAY // ways.bit_count() ** 2 if count else _WEIGHT_OF_0)
        if not choices:
            return {}
        columns, ways = choices[self.rng.weighted(weights)]
        way = self.rng.pick(cells_in(ways))
        return {cell: bool(column >> way & 1) for cell, column in zip(room, columns)}


@lru_cache(maxsize=1024)
def _placements(
    board: Board, room: tuple[int, ...], tied: tuple[tuple[int, int], ...]
) -> list[tuple[int, list[int], int]]:
    """Return each number that fits the room in few enough ways, its table, and the ways that shade tied cells alike."""
    found, tables = [], (placement_columns(board, room, count) for count in range(len(room) + 1))
    for count, table in enumerate(takewhile(lambda each: not each or each[1], tables)):
        columns, ways = table or ([], 0)
        column_of = dict(zip(room, columns))
        if table:
            for one, other in tied:
                ways &= ~(column_of[one] ^ column_of.get(other, column_of[one]))
        if ways:
            found.append((count, columns, ways))
    return found
