"""The rules of Usowan."""

from csp_puzzles.genres import profiles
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
    profile=profiles.USOWAN,
)
