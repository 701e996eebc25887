"""Brings a puzzle that was thinned past its share back up to it."""

from collections.abc import Callable

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.rules.numbering import Order


def put_back(puzzle: Puzzle, full: Puzzle, order: Order, target: int, acceptable: Callable[[Puzzle], bool]) -> Puzzle:
    """With as many of the full board's numbers as leave it acceptable, up to `target`; the last to go come first."""
    pending = [[cells for cells in reversed(order) if cells[0] not in puzzle.clues]]
    while pending and order and len(puzzle.clues) + len(order[0]) <= target:
        some = pending.pop()
        fuller = puzzle.edited({cell: full.clues[cell] for cells in some for cell in cells})
        if len(fuller.clues) <= target and acceptable(fuller):
            puzzle = fuller
        elif len(some) > 1:
            pending += [some[len(some) // 2 :], some[: len(some) // 2]]
    return puzzle
