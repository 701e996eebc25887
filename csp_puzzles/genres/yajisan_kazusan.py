"""This module declares Yajisan-Kazusan."""

from csp_puzzles.genres.genre import Genre
from csp_puzzles.genres.profile import Style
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
    shaded_percent=28,
    numbered_percent=23,
    least_cells={5: 20},
    style=Style(symmetries={"none": 127, "half": 16}),
    exchanges=10,
    dull_below=3,
    weights={0: 20, 1: 40, 2: 50, 3: 60, 4: 20, 5: 4},
)
