"""The text of puzzlekit: a typed grid under a line with its height and width. `typed` reads it."""

from csp_puzzles.core.clues import ARROWS, MAX_NUMBER
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.spelling import check_holds

_COMPASS = str.maketrans(ARROWS, "wens")


def write(puzzle: Puzzle) -> str:
    zero_would_be_empty = (
        genre_of(puzzle).spelling_in("puzzlekit text").zero_is_empty and len(puzzle.clues) == puzzle.board.size
    )
    check_holds(puzzle, "puzzlekit text", range(zero_would_be_empty, MAX_NUMBER + 1), hidden=False)
    lines = [f"{puzzle.height} {puzzle.width}"]
    lines += [" ".join("-" if clue is None else str(clue).translate(_COMPASS) for clue in row) for row in puzzle.grid]
    lines += [" ".join(str(room + 1) for room in row) for row in puzzle.rooms or ()]
    return "\n".join(lines)
