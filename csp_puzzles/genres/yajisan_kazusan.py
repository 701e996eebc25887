"""The rules of Yajisan-Kazusan."""

from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count

GENRE = Genre(
    "yajisan-kazusan",
    aliases=("yajikazu",),
    words="An unshaded number tells how many cells are shaded where its arrow points, up to the border. "
    "A number may be shaded too: it then says nothing, and may be false.",
    numbers=range(10),
    arrows=True,
    shades_numbers=True,
    clue=lambda board, cell, number, ahead: [Count(ahead, number, if_unshaded=cell, where="where its arrow points")],
    example="yajikazu/5/5/22d2342e31a21c12f",
    profile=profiles.YAJISAN_KAZUSAN,
)
