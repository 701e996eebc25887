"""The rules of Kuromasu."""

from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.sight.constraint import SIGHT

GENRE = Genre(
    "kuromasu",
    aliases=("kurodoko",),
    clue=SIGHT,
    words="A number tells how many unshaded cells it sees along its row and column, itself included, "
    "up to the first shaded cell or the border.",
    example="kurodoko/5/5/h3g2g5q4g3g3h",
    profile=profiles.KUROMASU,
)
