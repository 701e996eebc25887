"""The rules of Aquapelago."""

from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.some_shaded import no_open_block
from csp_puzzles.rules.groups.group import Group

GENRE = Genre(
    "aquapelago",
    words="No 2×2 block is all unshaded. "
    "A number tells how many shaded cells are in its group, which is joined at the corners.",
    numbers=range(1, 13),
    shades_numbers="always",
    clue=lambda board, cell, number: [Group(cell, number, shaded=True)],
    always=no_open_block,
    example="aquapelago/5/5/k2v2h",
    profile=profiles.AQUAPELAGO,
)
