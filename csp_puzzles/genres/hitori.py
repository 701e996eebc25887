"""Hitori: no number stands twice among the unshaded cells of a row or a column."""

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.genre import Genre
from csp_puzzles.genres.profile import Style
from csp_puzzles.genres.spelling import Spelling, links, tatham
from csp_puzzles.rules.all_different.constraint import ALL_DIFFERENT


def _misfit(puzzle: Puzzle) -> str | None:
    board, numbers = puzzle.board, puzzle.numbers
    if board.width != board.height or board.width < 4:
        return "it has no empty cell, but is not a square of at least 4 a side"
    if len(numbers) < board.size or max(numbers.values()) != board.width or min(numbers.values()) < 1:
        return f"it has no empty cell, but its numbers do not go from 1 to {board.width}"
    if len(board.regions(numbers, lambda a, b: numbers[a] == numbers[b])) == len(set(numbers.values())):
        return "each number fills one patch, as in a room grid"
    return None


GENRE = Genre(
    "hitori",
    shades_numbers=True,
    clue=ALL_DIFFERENT,
    words="No number may stand twice among the unshaded cells of a row or a column.",
    spelling=Spelling("hitori", links.BASE_36_CELLS, tatham=tatham.SINGLES, misfit=_misfit),
    example="hitori/5/5/2532443242324521143554215",
    levels=range(2, 5),
    sides=range(4, 26),
    shaded_percent=100,
    numbered_percent=100,
    keeps_every_number=True,
    style=Style(close_percent=20),
)
