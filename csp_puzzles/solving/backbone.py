"""Where a puzzle's answers differ."""

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.solving.rivals import Rivals
from csp_puzzles.solving.search import compile_puzzle, confirm_no_rival, search_of


def open_cells(puzzle: Puzzle, answer: Shading, engine: str, deadline: Deadline) -> set[int]:
    """Exactly the cells in which some answer differs from this one. PySAT finds them; `engine` proves the rest."""
    search, rivals = search_of(puzzle, "sat", deadline), Rivals(puzzle, answer)
    found = {cell for cell, witnesses in rivals.one_flip_away() if puzzle.clues.keys().isdisjoint(witnesses)}
    agreed, before = set(range(puzzle.board.size)) - puzzle.clues.keys(), None
    while len(found) != before:
        agreed, before = agreed - found, len(found)
        search.block(answer, agreed)
        # Leaning away from the answer everywhere opens many cells in one solve.
        if (rival := search.answer(prefer=[-literal for literal in search.literals(answer, agreed)])) is not None:
            found |= rival ^ answer
    if engine != "sat":
        confirm_no_rival(compile_puzzle(puzzle)[0], answer, engine, deadline, agreed)
    return found
