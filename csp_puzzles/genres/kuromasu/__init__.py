"""Kuromasu: a number is how many unshaded cells it sees along its row and column, itself included."""

from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.sight import SIGHTS

GENRE = Genre(
    "kuromasu",
    aliases=("kurodoko",),
    clue=SIGHTS,
    words="A number tells how many unshaded cells it sees along its row and column, itself included, "
    "up to the first shaded cell or the border.",
    example="kurodoko/5/5/h3g2g5q4g3g3h",
    sides=range(6, 51),
    shaded_percent=26,
    numbered_percent=19,
    symmetric=True,
)
