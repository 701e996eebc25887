"""Heyawake: a number counts its room's shaded cells, and no straight unshaded run crosses two room borders."""

from csp_puzzles.genres.genre import Genre

GENRE = Genre(
    "heyawake",
    aliases=("heyawacky",),
    has_rooms=True,
    shades_numbers=True,
    numbers_rooms=True,
    words="A number tells how many cells of its room (an area within thick lines) are shaded; its own cell may be "
    "one of them. No straight run of unshaded cells crosses two thick lines.",
    example="heyawake/5/5/j68he0u12h0g1",
)
