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


def _rules(board: Layout, cell: int, number: int) -> list[Value]:
    largest = partial(_largest_group, board, board.room_of[cell])
    return [Value(largest, number, name="group", what="cells in the largest unshaded group of its room")]


def _runs(board: Layout, rooms: object) -> Iterator[Count]:
    for line in *board.rows, *board.columns:
        borders = [at for at in range(1, len(line)) if line[at] not in board.room_of[line[at - 1]]]
        for first, second in pairwise(borders):
            run = line[first - 1 : second + 1]
            yield Count(run, range(1, len(run) + 1), name="long-run", where="as it crosses two room borders")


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
