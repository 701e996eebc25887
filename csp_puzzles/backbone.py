"""Where a puzzle's answers differ."""

from csp_puzzles.board import Shading
from csp_puzzles.deadline import Deadline
from csp_puzzles.puzzle import Puzzle
from csp_puzzles.rivals import Rivals
from csp_puzzles.search import search_of


def open_cells(puzzle: Puzzle, answer: Shading, engine: str, deadline: Deadline) -> set[int]:
    """Exactly the cells in which some answer differs from this one."""
    search, cells = search_of(puzzle, engine, deadline), set(range(puzzle.board.size))
    found = {
        cell for cell, witnesses in Rivals(puzzle, answer).one_flip_away() if puzzle.clues.keys().isdisjoint(witnesses)
    }
    while True:
        fixed = sorted(cells - found - puzzle.clues.keys())
        search.block(answer, fixed)
        # Leaning away from the answer everywhere opens many cells in one solve.
        rival = search.answer(prefer=[-literal for literal in search.literals(answer, fixed)])
        if rival is None:
            return found
        found |= rival ^ answer
