"""The text of puzzlekit: a typed grid under a line with its height and width. `typed` reads it."""

from csp_puzzles.core.clues import ARROWS, MAX_NUMBER
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs.catalogue import required_codec
from csp_puzzles.formats.codecs.codec import check_holds
from csp_puzzles.genres.catalogue import genre_of

_COMPASS = str.maketrans(ARROWS, "wens")


def write(puzzle: Puzzle) -> str:
    zero_would_be_empty = (
        required_codec(genre_of(puzzle), "puzzlekit text").zero_is_empty and len(puzzle.clues) == puzzle.board.size
    )
    check_holds(puzzle, "puzzlekit text", range(zero_would_be_empty, MAX_NUMBER + 1), hidden=False)
    lines = [f"{puzzle.height} {puzzle.width}"]
    lines += [" ".join("-" if clue is None else str(clue).translate(_COMPASS) for clue in row) for row in puzzle.grid]
    lines += [" ".join(str(room + 1) for room in row) for row in puzzle.rooms or ()]
    return "\n".join(lines)
