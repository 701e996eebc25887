"""Kuromasu: a number is how many unshaded cells it sees along its row and column, itself included."""

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.genre import Genre
from csp_puzzles.genres.spelling import Spelling, links, tatham
from csp_puzzles.rules.sight import SIGHTS
from csp_puzzles.rules.unit import number_name


def _misfit(puzzle: Puzzle) -> str | None:
    board = puzzle.board
    if board.thin:
        return f"it is a single {'row' if board.height == 1 else 'column'}"
    if len(puzzle.clues) == board.size:
        return "it has no empty cell"
    for cell, value in puzzle.numbers.items():
        if not 2 <= value < board.width + board.height:
            return f"{number_name(board, cell, value)} is not from 2 to {board.width + board.height - 1}"
    return None


GENRE = Genre(
    "kuromasu",
    aliases=("kurodoko",),
    clue=SIGHTS,
    words="A number tells how many unshaded cells it sees along its row and column, itself included, "
    "up to the first shaded cell or the border.",
    spelling=Spelling(
        "kurodoko",
        links.HEX_CELLS,
        penpa_circles=True,
        penpa_tool="blpo",
        penpa_starts_with_tool=True,
        tatham=tatham.RANGE,
        misfit=_misfit,
        zero_is_empty=True,
    ),
    example="kurodoko/5/5/h3g2g5q4g3g3h",
    sides=range(6, 51),
    shaded_percent=26,
    numbered_percent=19,
    symmetric=True,
)
