"""The rules of Context."""

from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count

GENRE = Genre(
    "context",
    words="An unshaded number tells how many of the four cells beside it are shaded. "
    "A number may be shaded too: it then tells how many of the four cells at its corners are.",
    numbers=range(5),
    shades_numbers=True,
    clue=lambda board, cell, number: [
        Count(board.neighbours[cell], number, if_unshaded=cell, where="beside it"),
        Count(board.diagonals[cell], number, if_shaded=cell, where="at its corners"),
    ],
    example="context/5/5/1g0100h2s2h",
    profile=profiles.CONTEXT,
)
