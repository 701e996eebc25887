"""The rules of Ayeheya."""

from collections.abc import Iterator, Sequence

from csp_puzzles.core.board import Board
from csp_puzzles.genres import heyawake, profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.declared.same import Same


def _half_turns(board: Board, rooms: Sequence[Sequence[int]]) -> Iterator[Rule]:
    for room in rooms:
        # A half turn reverses the reading order, and each cell and its opposite lie equally far from the centre.
        pairs = list(zip(room, reversed(room)))
        if len({(one + other, one % board.width + other % board.width) for one, other in pairs}) > 1:
            subject, where = f"the room at {board.name(room[0])}", "at all, as its shape changes under a half turn"
            yield Count(room, (), name="asymmetric", subject=subject, where=where)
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
    example="ayeheya/5/5/6cpj000ti2g",
    profile=profiles.AYEHEYA,
)
