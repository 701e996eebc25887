"""What all of a puzzle's answers have in common."""

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.solving.conflict import minimal_conflict
from csp_puzzles.solving.cut_loop import cut_loop_for
from csp_puzzles.solving.rivals import free_flips


def open_cells(puzzle: Puzzle, answer: Shading, engine: str, deadline: Deadline, marks: bool = False) -> set[int]:
    """Exactly the cells in which some answer differs from this one. The scout finds them; `engine` proves the rest."""
    search = cut_loop_for(puzzle, deadline, marks)
    agreed = set(range(puzzle.board.size)).difference(
        puzzle.never_shaded, puzzle.shading | puzzle.dotted if marks else ()
    )
    found = agreed.intersection(free_flips(puzzle, answer))
    # Leaning away from the answer everywhere opens many cells in one solve.
    while (rival := search.rival(answer, agreed - found, near=False)) is not None:
        found |= rival ^ answer
    search.confirm(answer, engine, agreed - found)
    return found


def wrong_marks(puzzle: Puzzle, deadline: Deadline) -> Shading:
    """The marks that no answer has. If each has some answer but none has all: a few that cannot stand together."""
    search = cut_loop_for(puzzle, deadline)
    literals = search.model.literals
    marks = literals(puzzle.shading, sorted(puzzle.shading)) + literals((), sorted(puzzle.dotted))
    doubtful = set(marks)
    while doubtful:
        some = search.model.new_literal()
        search.model.clauses.append([-some, *doubtful])
        if (answer := search.answer([some], prefer=marks)) is None:
            break
        doubtful.difference_update(literals(answer))
    if not doubtful and search.answer(marks) is None:
        doubtful = set(minimal_conflict(marks, lambda some: search.answer(some) is None))
    return frozenset(abs(literal) - 1 for literal in doubtful)
