"""Usowan: a number counts its shaded neighbours, but in every room exactly one number is false."""

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.genre import Genre
from csp_puzzles.genres.spelling import Spelling, links
from csp_puzzles.rules.liars.constraint import LIARS


def _misfit(puzzle: Puzzle) -> str | None:
    crowded = any(len(puzzle.clues.keys() & room) > 1 for room in puzzle.room_cells)
    return None if crowded else "no room has two numbers"


GENRE = Genre(
    "usowan",
    aliases=("usoone",),
    rooms=True,
    clue=LIARS,
    words="A number tells how many of the four cells beside it are shaded, in its own room or another, "
    "but in every room (an area within thick lines) exactly one number is false.",
    spelling=Spelling("usoone", links.BORDERS_AND_FEW, pzpr_shaded="1", penpa_tool="lineox", misfit=_misfit),
    example="usoone/4/4/9001s011bh7255c",
    sides=range(4, 51),
    shaded_percent=26,
    numbered_percent=50,
    room_shapes={(1, 2): 5, (1, 3): 6, (1, 4): 3, (2, 2): 8, (1, 5): 2, (2, 3): 12}
    | {(2, 4): 8, (3, 3): 14, (2, 5): 5, (3, 4): 16, (3, 5): 7, (4, 4): 14},
)
