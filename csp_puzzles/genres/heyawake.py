"""The rules of Heyawake."""

from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.runs import runs
from csp_puzzles.rules.room_count.constraint import ROOM_COUNT

GENRE = Genre(
    "heyawake",
    aliases=("heyawacky",),
    rooms=True,
    room_numbers=True,
    clue=ROOM_COUNT,
    always=runs,
    loose_borders=True,
    words="A number tells how many cells of its room (an area within thick lines) are shaded; its own cell may be "
    "one of them. No straight run of unshaded cells crosses two thick lines.",
    example="heyawake/5/5/j68he0u12h0g1",
    profile=profiles.HEYAWAKE,
)
