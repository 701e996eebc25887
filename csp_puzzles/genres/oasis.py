"""The rules of Oasis."""

from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.some_shaded import no_open_block
from csp_puzzles.rules.groups.group import Group

GENRE = Genre(
    "oasis",
    words="No 2×2 block is all unshaded. "
    "A number tells how many other circles it can reach through unshaded cells that have no circle.",
    numbers=range(1, 10),
    circles=True,
    clue=lambda board, cell, number: [
        Group(cell, number, reaching=board.circles, name="reach", what="circles in reach")
    ],
    always=no_open_block,
    example="oasis/5/5/g322j3o41h1h",
    profile=profiles.OASIS,
)
