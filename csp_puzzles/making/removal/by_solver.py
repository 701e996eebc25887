"""Takes numbers off a unique board, by the method that suits its genre.

Looking for rivals takes many small solves, which suit only a solver that is kept between them, so the scout
always does that. Another engine then proves the removals afresh, all of a pass in one blocked solve.
"""

from collections.abc import Sequence
from itertools import pairwise

from csp_puzzles.core.board import Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making import unique_oracle as monotone
from csp_puzzles.making.removal import stepwise
from csp_puzzles.rules.numbering import Order
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop


def remove_numbers(
    puzzle: Puzzle, answer: Shading, order: Order, target: int, engine: str, deadline: Deadline
) -> Puzzle:
    """Tries the numbers of `order` in turn, and lets each go if `answer` stays the only one, down to `target`."""
    if genre_of(puzzle).clue_rule.monotone and genre_of(puzzle).measure:
        # The last step's proof covers the boards before it, which have these numbers and more.
        return monotone.remove_numbers(puzzle, answer, order, target, deadline)
    for gone in stepwise.passes(puzzle, answer, order, target, deadline):
        if engine != INCREMENTAL:
            _prove(puzzle, answer, gone, engine, deadline)
        puzzle = puzzle.without(set(gone))
    return puzzle


def _prove(puzzle: Puzzle, answer: Shading, going: Sequence[int], engine: str, deadline: Deadline) -> None:
    """Proves that the puzzle has no other answer, and gains none as these numbers go one after another."""
    model = compile_puzzle(puzzle, deadline, optional=going)
    present = model.present
    model.clauses += [(-present[earlier], present[later]) for earlier, later in pairwise(going)]
    CutLoop(model).confirm(answer, engine)
