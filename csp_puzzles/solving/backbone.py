"""A puzzle's backbone: the cells on which all its answers agree."""

from collections.abc import Iterable, Iterator

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.solving.agreement import confirm_blocked
from csp_puzzles.solving.conflict import minimal_core
from csp_puzzles.solving.counterexamples import free_flips
from csp_puzzles.solving.cut_loop import CutLoop, cut_loop_for


def differing_answers(loop: CutLoop, answer: Shading, cells: Iterable[int]) -> Iterator[Shading]:
    """Yield answers that each differ from `answer` in a new one of `cells`, until the rest are proved backbone."""
    agreed = set(cells)
    # With phase hints opposite to the answer, one solve takes many cells out of the candidate backbone.
    while (other := loop.second_answer(answer, agreed, lean="away")) is not None:
        yield other
        agreed -= other ^ answer


def open_cells(puzzle: Puzzle, answer: Shading, engine: str, deadline: Deadline, marks: bool = False) -> set[int]:
    """Return exactly the cells in which some answer differs from this one, which are those outside the backbone.

    Each solve asks for an answer that differs in a cell not yet known to be open. The last solve finds none, and
    `engine` confirms that.
    """
    loop = cut_loop_for(puzzle, deadline, marks)
    agreed = set(range(puzzle.board.size)).difference(
        puzzle.given_cells, puzzle.shading | puzzle.dotted if marks else ()
    )
    found = agreed.intersection(free_flips(puzzle, answer))
    for other in differing_answers(loop, answer, agreed - found):
        found |= other ^ answer
    confirm_blocked(loop, answer, engine, agreed - found)
    return found


def wrong_marks(puzzle: Puzzle, deadline: Deadline) -> Shading:
    """Return the marked cells whose mark agrees with no answer.

    If each mark agrees with some answer but no answer agrees with them all, return a minimal conflict of marks.
    """
    loop = cut_loop_for(puzzle, deadline)
    literals = loop.model.literals
    marks = literals(puzzle.shading, sorted(puzzle.shading)) + literals((), sorted(puzzle.dotted))
    candidates = set(marks)
    while candidates:
        some = loop.model.new_literal()
        loop.model.clauses.append([-some, *candidates])
        if (answer := loop.answer([some], prefer=marks)) is None:
            break
        candidates.difference_update(literals(answer))
    if not candidates and loop.answer(marks) is None:
        candidates = set(minimal_core(loop, marks))
    return frozenset(abs(literal) - 1 for literal in candidates)
