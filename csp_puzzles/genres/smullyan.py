"""The rules of Smullyanic Dynasty."""

from csp_puzzles.core.board import Board
from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count


def _rules(board: Board, cell: int, number: int) -> list[Count]:
    block, where = (cell, *board.neighbours[cell], *board.diagonals[cell]), "in its 3×3 block"
    return [
        Count(block, number, if_unshaded=cell, where=where),
        Count(block, set(range(10)) - {number}, if_shaded=cell, where=where),
    ]


GENRE = Genre(
    "smullyan",
    title="Smullyanic Dynasty",
    aliases=("smullyanic-dynasty",),
    words="An unshaded number tells how many cells are shaded in the 3×3 block around it. "
    "A number may be shaded too: it is then false, with its own cell counted.",
    numbers=range(5),
    shades_numbers=True,
    clue=_rules,
    example="smullyan/5/5/1g013i3n3g2j3",
    profile=profiles.SMULLYAN,
)
