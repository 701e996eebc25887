"""The rule that 0 marks an empty cell in a typed grid or a record that has no other mark for one."""

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.codecs.catalogue import codec_of
from csp_puzzles.genres.catalogue import genre_of

_MIN_SIDE = 4


def empty_zeros(puzzle: Puzzle, is_our_spelling: bool) -> list[int]:
    """Return the cells whose 0 stands for empty, if nothing else in this puzzle's grid marks an empty cell.

    A small board that is spelled as we write it keeps its zeros, since `crosscheck` saves such boards as test cases.
    """
    is_small = min(puzzle.width, puzzle.height) < _MIN_SIDE
    codec = codec_of(genre_of(puzzle))
    if not (codec and codec.zero_is_empty) or len(puzzle.clues) < 2 or (is_small and is_our_spelling):
        return []
    return [cell for cell, clue in puzzle.clues.items() if clue == 0]


def check_zeros_read_back(puzzle: Puzzle, holder: str) -> None:
    """Refuse a board whose zeros would be read as empty cells. `holder` names the format."""
    if len(puzzle.clues) == puzzle.board.size and (zeros := empty_zeros(puzzle, is_our_spelling=True)):
        raise InputError(
            f"{holder} cannot hold the 0 at {puzzle.board.name(zeros[0])}, since on a board with no empty cell "
            "it would be read as one: use pzprv3"
        )
