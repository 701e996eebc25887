"""The explanation of a conflict: what each constraint requires and, if they are few, the steps that refute it."""

from collections.abc import Sequence
from itertools import islice

from csp_puzzles.core.bitboard import mask_of
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.walls import WallSteps
from csp_puzzles.rules.chains import chain_words, sliced
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.refuter import Refuter

_MAX_CONSTRAINTS_NAMED = 8
_MAX_STEPS_TRIED, _MAX_STEPS_SHOWN = 60, 8


def conflict_words(
    puzzle: Puzzle, constraints: Sequence[Constraint], marks: bool = False, with_steps: bool = True
) -> str:
    """Return a sentence or two which say that these constraints cannot be met, and why."""
    board = puzzle.board
    if len(constraints) == 1 and (fault := constraints[0].plain_fault(board)):
        return fault
    clauses = list(dict.fromkeys(constraint.requirement(board) for constraint in constraints))
    if len(clauses) > _MAX_CONSTRAINTS_NAMED + 1:
        clauses[_MAX_CONSTRAINTS_NAMED:] = [f"{len(clauses) - _MAX_CONSTRAINTS_NAMED} more rules"]
    if marks and (puzzle.shading or puzzle.dots):
        clauses.append("the marks")
    if not clauses:
        return "the clues' own cells break a shared rule: shaded cells never touch, and unshaded cells connect"
    if len(clauses) == 1:
        words = f"this cannot be met: {clauses[0]}"
    else:
        words = f"these cannot be met together: {'; '.join(clauses[:-1])}; and {clauses[-1]}"
    steps = _refutation(puzzle, constraints, marks) if with_steps and len(constraints) <= _MAX_STEPS_TRIED else ""
    return f"{words}. Step by step: {steps}" if steps else words


def _refutation(puzzle: Puzzle, constraints: Sequence[Constraint], marks: bool) -> str:
    """Return the direct steps from the printed board to a contradiction, or nothing if there is no short refutation."""
    # The steps must follow from the conflict alone, so they do not use the cells of other numbers.
    board, given = puzzle.board, mask_of(genre_of(puzzle).clue_scheme.given_with(puzzle, constraints))
    shaded, unshaded = mask_of(puzzle.always_shaded) & given, mask_of(puzzle.never_shaded) & given
    if marks:
        shaded, unshaded = shaded | mask_of(puzzle.shading), unshaded | mask_of(puzzle.dotted)
    if shaded & unshaded:
        return ""
    # A claim that a function is monotone may be false, and nothing here would show that.
    parts = filter(None, [constraint.without_claim().propagator(board) for constraint in constraints])
    steps = list(islice(Refuter(board, [*parts, WallSteps(board)]).steps(shaded, unshaded), _MAX_STEPS_TRIED))
    if not steps or steps[-1].cells:
        return ""
    needed = sliced(steps)
    is_plain = len(needed) <= _MAX_STEPS_SHOWN and not any(step.chain for step in needed)
    return chain_words(board, needed) if is_plain else ""
