"""This module declares Ayeheya."""

from collections.abc import Iterator, Sequence

from csp_puzzles.core.board import Board
from csp_puzzles.genres import heyawake
from csp_puzzles.genres.genre import Genre
from csp_puzzles.genres.profile import Style
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.declared.same import Same


def _half_turns(board: Board, rooms: Sequence[Sequence[int]]) -> Iterator[Rule]:
    for room in rooms:
        # A half turn reverses the reading order, and each cell and its opposite lie equally far from the centre.
        pairs = list(zip(room, reversed(room)))
        if len({(one + other, one % board.width + other % board.width) for one, other in pairs}) > 1:
            yield Count(
                room, (), name="asymmetric", where="at all, as it is a room whose shape changes under a half turn"
            )
        else:
            yield from (
                Same(*pair, name="asymmetric", where="across the centre of the room")
                for pair in pairs[: len(room) // 2]
            )


GENRE = Genre(
    "ayeheya",
    aliases=("ekawayeh",),
    base=heyawake.GENRE,
    words="The shading of each room looks the same after a half turn about the room's centre.",
    always=_half_turns,
    sides=range(4, 15),
    example="ayeheya/5/5/6cpj000ti2g",
    shaded_percent=29,
    least_shaded_percent=24,
    numbered_percent=33,
    room_shapes={(1, 1): 1, (1, 2): 1, (1, 3): 3, (1, 4): 2, (1, 5): 3, (2, 2): 10, (2, 3): 10, (2, 4): 14}
    | {(3, 3): 70, (2, 5): 14, (2, 6): 10, (3, 4): 40, (3, 5): 50, (4, 4): 40, (4, 5): 24, (5, 5): 90},
    least_cells={5: 20},
    style=Style(symmetries={"none": 106, "half": 3, "quarter": 4, "full": 1}, shaded_spread=1),
    wanted_by_rooms=None,
)
