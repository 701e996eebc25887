"""The rules of Akichiwake."""

from csp_puzzles.core.layout import Layout
from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.runs import runs
from csp_puzzles.rules.groups.group import Group


def _rules(board: Layout, cell: int, number: int) -> list[Group]:
    room = board.room_of[cell]
    return [Group(room, number, within=room, what="cells in its room's largest unshaded group")]


GENRE = Genre(
    "akichiwake",
    aliases=("akichi",),
    words="A number tells how many cells are in the largest group of unshaded cells that join up within its room (an "
    "area within thick lines). No straight run of unshaded cells crosses two thick lines.",
    numbers=range(13),
    rooms=True,
    room_numbers=True,
    clue=_rules,
    always=runs,
    example="akichi/5/5/24pn0u0sg14g10",
    profile=profiles.AKICHIWAKE,
)
