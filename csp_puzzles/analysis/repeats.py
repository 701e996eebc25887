"""Detection of puzzles that repeat an earlier one, even turned or mirrored."""

from collections.abc import Iterable

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.symmetry import fingerprint


def find_repeats(puzzles: Iterable[Puzzle]) -> dict[int, int]:
    """Return the index of each puzzle that is a repeat, with the index of the first that it repeats."""
    if not isinstance(puzzles, Iterable):
        raise InputError("give a list of puzzles")
    firsts: dict[int, int] = {}
    repeats = {}
    for index, puzzle in enumerate(puzzles):
        check_is_puzzle(puzzle)
        first = firsts.setdefault(fingerprint(puzzle), index)
        if first != index:
            repeats[index] = first
    return repeats
