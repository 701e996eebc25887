"""This module declares Heyawake."""

from csp_puzzles.genres.genre import Genre
from csp_puzzles.genres.profile import Style
from csp_puzzles.rules.declared.runs import long_run, runs
from csp_puzzles.rules.room_count.constraint import ROOM_COUNT

GENRE = Genre(
    "heyawake",
    aliases=("heyawacky",),
    rooms=True,
    shades_numbers=True,
    clue=ROOM_COUNT,
    always=runs,
    words="A number tells how many cells of its room (an area within thick lines) are shaded; its own cell may be "
    "one of them. No straight run of unshaded cells crosses two thick lines.",
    example="heyawake/5/5/j68he0u12h0g1",
    sides=range(4, 51),
    shaded_percent=29,
    numbered_percent=50,
    dull_below=2,
    room_shapes={(1, 1): 1, (1, 2): 3, (1, 3): 6, (1, 4): 2, (1, 5): 2, (2, 2): 22}
    | {(2, 3): 22, (2, 4): 8, (3, 3): 26, (2, 5): 4, (3, 4): 8},
    wanted_by_rooms=long_run,
    style=Style(
        symmetries={"none": 90, "half": 13, "quarter": 3, "mirrors": 2, "full": 3},
        shaded_percent=32,
        shaded_spread=1,
        numbered_percent=55,
        numbered_spread=8,
        least_numbers={0: 30, 1: 10, 2: 45, 3: 15},
        dull_below=6,
        firmness=8,
        room_spread=100,
        walls_percent=17,
        walls_spread=7,
        room_shapes={(1, 1): 1, (1, 2): 2, (1, 3): 4, (1, 4): 2, (1, 5): 3, (1, 6): 2, (2, 2): 70, (2, 3): 110}
        | {(2, 4): 80, (3, 3): 130, (2, 5): 30, (3, 4): 70, (3, 5): 40, (4, 4): 50, (4, 5): 30}
        | {(1, 7): 2, (1, 8): 2, (2, 6): 30, (2, 7): 20, (3, 6): 20},
    ),
)
