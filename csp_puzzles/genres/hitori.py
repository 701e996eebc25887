"""The rules of Hitori."""

from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.all_different.constraint import ALL_DIFFERENT

GENRE = Genre(
    "hitori",
    shades_numbers=True,
    clue=ALL_DIFFERENT,
    words="No number may stand twice among the unshaded cells of a row or a column.",
    example="hitori/5/5/2532443242324521143554215",
    profile=profiles.HITORI,
)
