"""Usowan: a number counts its shaded neighbours, but in every room exactly one number is false."""

from csp_puzzles.genres.genre import Genre

GENRE = Genre(
    "usowan",
    aliases=("usoone",),
    has_rooms=True,
    flagship=True,
    words="A number tells how many of the four cells beside it are shaded, in its own room or another, "
    "but in every room (an area within thick lines) exactly one number is false.",
    example="usoone/4/4/9001s011bh7255c",
)
