"""This module declares Kuromasu."""

from csp_puzzles.genres.genre import Genre
from csp_puzzles.genres.profile import Style
from csp_puzzles.rules.sight.constraint import SIGHT

GENRE = Genre(
    "kuromasu",
    aliases=("kurodoko",),
    clue=SIGHT,
    words="A number tells how many unshaded cells it sees along its row and column, itself included, "
    "up to the first shaded cell or the border.",
    example="kurodoko/5/5/h3g2g5q4g3g3h",
    sides=range(4, 51),
    shaded_percent=26,
    numbered_percent=19,
    symmetric=True,
    style=Style(
        symmetries={"half": 48, "full": 20, "quarter": 16, "mirrors": 8, "diagonals": 4},
        apart_percent=70,
        motifs={"scattered": 18, "lattice": 16, "diagonals": 32, "rings": 14, "lines": 20},
        shaded_percent=25,
        numbered_spread=5,
        walls_percent=7,
        walls_spread=6,
        favourites={(): 14, (3,): 1, (4,): 1, (5,): 1, (4, 5): 1, (2, 3): 1, (3, 4): 1, (6,): 1},
    ),
)
