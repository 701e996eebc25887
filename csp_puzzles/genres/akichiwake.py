"""This module declares Akichiwake."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from itertools import pairwise

from csp_puzzles.core.layout import Layout
from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.declared.value import Value


def _largest_group(board: Layout, room: Sequence[int], shaded: Container[int]) -> int:
    return max(map(len, board.regions([cell for cell in room if cell not in shaded])), default=0)


def _group_size(board: Layout, start: int, most: int, shaded: Container[int]) -> int:
    room, group = board.room_of[start], [start] * (start not in shaded)
    for cell in group:
        if len(group) > most:
            break
        group += [each for each in board.neighbours[cell] if each in room and each not in group and each not in shaded]
    return min(len(group), most + 1)


def _rules(board: Layout, first: int, number: int) -> Iterator[Value]:
    room = board.room_of[first]
    yield Value(partial(_largest_group, board, room), number, name="group", what="cells in its room's largest group")
    # This says nothing new, but in a large room it gives far shorter cuts.
    for cell in room if len(room) > 12 else ():
        what = f"cells in the group at {board.name(cell)}"
        yield Value(
            partial(_group_size, board, cell, number), range(number + 1), monotone=True, name="group", what=what
        )


def _runs(board: Layout, rooms: object) -> Iterator[Count]:
    for line in *board.rows, *board.columns:
        borders = [at for at in range(1, len(line)) if line[at] not in board.room_of[line[at - 1]]]
        for first, second in pairwise(borders):
            run = line[first - 1 : second + 1]
            yield Count(run, range(1, len(run) + 1), name="long-run", where="(it crosses two room borders)")


GENRE = Genre(
    "akichiwake",
    aliases=("akichi",),
    words="A number tells how many cells are in the largest group of unshaded cells that join up within its room (an "
    "area within thick lines). No straight run of unshaded cells crosses two thick lines.",
    numbers=range(13),
    rooms=True,
    room_numbers=True,
    clue=_rules,
    always=_runs,
    example="akichi/5/5/24pn0u0sg14g10",
    profile=profiles.AKICHIWAKE,
)
