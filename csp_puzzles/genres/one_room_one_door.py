"""This module declares One Room One Door."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import partial
from itertools import combinations

from csp_puzzles.core.layout import Layout
from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.declared.value import Value


def _is_joined(board: Layout, room: Sequence[int], shaded: Container[int]) -> bool:
    return len(board.regions([cell for cell in room if cell not in shaded])) < 2


def _leaves_joined(board: Layout, start: int, shaded: Container[int]) -> bool:
    """Judge only the wall through one cell. In a large room, that gives far shorter cuts than the whole room does."""
    room, wall = board.room_of[start], [start] * (start in shaded)
    for cell in wall:
        wall += [other for other in board.diagonals[cell] if other in room and other not in wall and other in shaded]
    return not wall or _is_joined(board, room, wall)


def _rooms_and_doors(board: Layout, rooms: Sequence[Sequence[int]]) -> Iterator[Count | Value]:
    doors, rule = defaultdict(list), partial(Value, name="split-room", what="its room's unshaded cells joined up")
    for room in rooms:
        yield from [rule(partial(_is_joined, board, room), True)] if len(room) > 2 else ()
        for cell in room:
            yield from [rule(partial(_leaves_joined, board, cell), True)] if len(room) > 12 else ()
            for other in board.neighbours[cell]:
                if board.room_of[other][0] > room[0]:
                    doors[room[0], board.room_of[other][0]].append({cell, other})
    for shared in doors.values():
        for one, another in combinations(shared, 2):
            yield Count(sorted(one | another), range(1, 5), name="two-doors", where="(or else it holds two doors)")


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
