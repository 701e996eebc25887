"""This module declares Usowan."""

from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.liars.constraint import LIARS

GENRE = Genre(
    "usowan",
    aliases=("usoone",),
    rooms=True,
    clue=LIARS,
    words="A number tells how many of the four cells beside it are shaded, in its own room or another, "
    "but in every room (an area within thick lines) exactly one number is false.",
    example="usoone/4/4/9001s011bh7255c",
    sides=range(4, 51),
    shaded_percent=26,
    numbered_percent=50,
    room_shapes={(1, 2): 5, (1, 3): 6, (1, 4): 3, (2, 2): 8, (1, 5): 2, (2, 3): 12}
    | {(2, 4): 8, (3, 3): 14, (2, 5): 5, (3, 4): 16, (3, 5): 7, (4, 4): 14},
)
