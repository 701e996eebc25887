"""Hitori: no number stands twice among the unshaded cells of a row or a column."""

from csp_puzzles.genres.genre import Genre

GENRE = Genre(
    "hitori",
    shades_numbers=True,
    words="No number may stand twice among the unshaded cells of a row or a column.",
    example="hitori/5/5/2532443242324521143554215",
)
