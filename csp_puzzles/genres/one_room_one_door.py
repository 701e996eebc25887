"""The rules of One Room One Door."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from csp_puzzles.core.layout import Layout
from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.declared.doors import OneDoor
from csp_puzzles.rules.declared.rule import Rule
from csp_puzzles.rules.groups.joined import Joined


def _rooms_and_doors(board: Layout, rooms: Sequence[Sequence[int]]) -> Iterator[Rule]:
    doors = defaultdict(list)
    for room in rooms:
        if len(room) > 2:
            yield Joined(room, name="split-room", what="room")
        for cell in room:
            for other in board.neighbours[cell]:
                if board.room_of[other][0] > room[0]:
                    doors[room[0], board.room_of[other][0]].append((cell, other))
    yield from (OneDoor(two_rooms, pairs) for two_rooms, pairs in doors.items() if len(pairs) > 1)


GENRE = Genre(
    "one-room-one-door",
    title="One Room One Door",
    aliases=("oneroom", "wanrumuwandoa"),
    words="A number tells how many cells of its room (an area within thick lines) are shaded. The unshaded cells of "
    "a room join up within it. Two rooms share at most one door: a pair of unshaded neighbours, one in each.",
    numbers=range(7),
    rooms=True,
    room_numbers=True,
    clue=lambda board, cell, number: [Count(board.room_of[cell], number, where="in its room")],
    always=_rooms_and_doors,
    example="oneroom/5/5/4avv0vc01021j",
    profile=profiles.ONE_ROOM_ONE_DOOR,
)
