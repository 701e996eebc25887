"""The rules of Kurochute."""

from csp_puzzles.core.board import Board
from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count


def _rules(board: Board, cell: int, number: int) -> list[Count]:
    cells = [ray[number - 1] for ray in board.rays[cell] if 0 < number <= len(ray)]
    return [Count(cells, 1, where=f"at a distance of {number}")]


GENRE = Genre(
    "kurochute",
    aliases=("kuroshuto",),
    words="Of the cells that lie exactly a number's distance from it, along its row and column, just one is shaded.",
    numbers=range(1, 10),
    clue=_rules,
    example="kurochute/5/5/h212l1g2g2j1i2",
    profile=profiles.KUROCHUTE,
)
