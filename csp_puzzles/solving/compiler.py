"""Compilation of a puzzle into a model, which has every rule except those that the cut loop adds lazily."""

from collections.abc import Collection, Sequence

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.rules.grid_model import GridModel


def compile_puzzle(
    puzzle: Puzzle,
    deadline: Deadline,
    optional: Collection[int] = (),
    constraints: Sequence[Constraint] | None = None,
    marks: bool = False,
) -> GridModel:
    """Return the puzzle's model. Each `optional` number counts only under its literal in `model.number_selectors`.

    With `constraints`, only these are encoded. With `marks`, an answer must agree with the stored shading and dots.
    """
    genre, left_out = genre_of(puzzle), frozenset(optional)
    constraints = genre.constraints(puzzle) if constraints is None else constraints
    given = [cell for cell in genre.clue_scheme.given_with(puzzle, constraints) if cell not in left_out]
    model = GridModel(puzzle.board, deadline, () if genre.shades_numbers else given)
    model.fix(shaded=given if genre.shades_numbers else ())
    for constraint in constraints:
        if constraint.limits_sight and left_out.isdisjoint(constraint.places):
            model.sight_limits.update(constraint.numbers)
    for cell in optional:
        model.make_optional(cell, genre)
    for constraint in constraints:
        (constraint.add_to if optional else constraint.encode)(model)
        model.check_limits()
    if marks:
        model.fix(puzzle.shading, puzzle.dotted)
    return model
