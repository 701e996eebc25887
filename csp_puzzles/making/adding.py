"""Finishes a half-set puzzle with as few more numbers as can be found.

Every free place is numbered, the board is reshaped until the level solves it, and the new numbers are thinned. Then
each that is left is taken away in turn, to see whether another answer needs fewer.
"""

from collections.abc import Iterator

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.checker import broken_rules
from csp_puzzles.making.layouts import spare_places, together
from csp_puzzles.making.repair.single_edit import single_additions
from csp_puzzles.making.repair.terms import Terms
from csp_puzzles.making.thinning import Aim, reshaped, thinned
from csp_puzzles.solving.cut_loop import agrees_with_marks

_EXCHANGES = 4
_MOST_ADDED_FOR_ONE = 6
_CELLS_RESHAPED, _PATIENCE = 1500, 80


def with_fewest(full: Puzzle, aim: Aim, rng: Rng, deadline: Deadline) -> Puzzle | None:
    """`full` has the numbered cells of the aim's draft, and more."""
    assert aim.draft
    own, look = aim.draft.clues, aim.plan.look._replace(numbered_percent=0, exchanges=_EXCHANGES)
    if (puzzle := thinned(full, aim._replace(plan=aim.plan._replace(look=look)), rng, deadline)) is None:
        return None
    if 1 < len(together(puzzle, aim.plan, puzzle.clues.keys() - own.keys())) <= _MOST_ADDED_FOR_ONE:
        puzzle = next((each for each in _with_one(full, aim, rng, deadline) if aim.is_met(each, deadline)), puzzle)
    added = rng.shuffled(together(puzzle, aim.plan, puzzle.clues.keys() - own.keys()))
    for cells in added[: _CELLS_RESHAPED // full.board.size]:
        puzzle = reshaped(puzzle.without(cells), aim, _PATIENCE, rng, deadline) or puzzle
    return puzzle


def _with_one(full: Puzzle, aim: Aim, rng: Rng, deadline: Deadline) -> Iterator[Puzzle]:
    """With one of the full board's numbers and its images; or else with any one number, and whichever answer."""
    assert aim.draft
    draft, added = aim.draft, full.clues.keys() - aim.draft.clues.keys()
    for cells in together(full, aim.plan, added):
        if not broken_rules(puzzle := full.without(added.difference(cells)), full.shading):
            yield puzzle
    alone = [cells[0] for cells in spare_places(draft, aim.plan, rng) if len(cells) == 1]
    start = full.without(added).unmarked()
    for puzzle in single_additions(start, rng.shuffled(alone), Terms(deadline, aim.plan.preferences)):
        if agrees_with_marks(draft, puzzle.shading):
            yield puzzle
