"""The pipeline's later stages, which bring a solvable board to its count of numbers and its level."""

from dataclasses import replace

from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.making.attempt import Attempt
from csp_puzzles.making.local_search import LocalSearch
from csp_puzzles.making.path_measures import largest_packing, missing_steps, step_counts
from csp_puzzles.making.placement import candidate_places
from csp_puzzles.making.plan import Keep
from csp_puzzles.making.removal import Removal
from csp_puzzles.making.shared_lines import SharedLines
from csp_puzzles.making.state import State
from csp_puzzles.reasoning.levels import left_open
from csp_puzzles.reasoning.prober import DIRECT

_STALL_LIMIT_PER_CELL = 10  # hardening gives up after this many moves per cell with no new best
_GENERATED_LAYOUT_STALL_LIMIT_PER_CELL = 0.5  # lower, since a layout of our own is quick to draw again
_MAX_THEME_MOVES, _MAX_THEME_PATHS = 160, 18  # solving paths are slow to find, so steering for a theme judges few
_MAX_TECHNIQUE_MOVES, _MAX_TECHNIQUE_PATHS = 2000, 150
_MAX_CELLS_PACKED = 12  # published easy puzzles hardly ever ask for the packing of a larger room


def remove_numbers(attempt: Attempt) -> bool:
    """Remove numbers down to the plan's count, and further until the board is hard enough or none can be removed."""
    context = attempt.context
    attempt.removal = Removal(
        attempt.puzzle, context.request.draft, attempt.plan, attempt.rng, context.engine, context.deadline
    )
    return _take(attempt, attempt.removal.thinned())


def make_bottleneck(attempt: Attempt) -> bool:
    """If the puzzle is too easy, try to create a bottleneck by exchanging the numbers around one cell."""
    assert attempt.removal
    attempt.puzzle = attempt.removal.with_bottleneck(attempt.puzzle)
    return True


def reshape_if_too_easy(attempt: Attempt) -> bool:
    """If the puzzle is too easy, change its numbers and its answer until it is not."""
    assert attempt.removal
    context, plan, rng = attempt.context, attempt.plan, attempt.rng
    if not attempt.removal.is_too_easy(attempt.puzzle):
        return True
    if not _take(attempt, reshaped(attempt, attempt.puzzle, _STALL_LIMIT_PER_CELL * attempt.puzzle.board.size)):
        return False
    full = puzzle = attempt.puzzle
    if plan.keep is Keep.QUOTA:  # the answer has changed, and with it the numbers that could be put back
        state = State(puzzle, candidate_places(puzzle, plan, rng), puzzle.shading, plan, rng, context.deadline)
        if not state.start():
            return False
        full = state.puzzle()
    attempt.removal = Removal(full, puzzle, plan, rng, context.engine, context.deadline)
    return True


def refuse_if_too_easy(attempt: Attempt) -> bool:
    assert attempt.removal
    return not attempt.removal.is_too_easy(attempt.puzzle)


def refuse_if_too_hard(attempt: Attempt) -> bool:
    puzzle, max_level = attempt.puzzle, attempt.context.request.max_level
    assert max_level
    return not left_open(puzzle, puzzle.shading, max_level, attempt.context.deadline)


def confirm_removal(attempt: Attempt) -> bool:
    assert attempt.removal
    attempt.removal.confirm(attempt.puzzle)
    return True


def put_numbers_back(attempt: Attempt) -> bool:
    """Put numbers back until the level solves the puzzle and the quota is met, but none that makes it too easy."""
    assert attempt.removal
    return _take(attempt, attempt.removal.put_back(attempt.puzzle))


def harden_by_changing_numbers(attempt: Attempt) -> bool:
    """Change the answer and the numbers, in the same cells, until the puzzle is not too easy."""
    assert attempt.search
    assert attempt.state
    per_cell = _GENERATED_LAYOUT_STALL_LIMIT_PER_CELL if attempt.has_our_layout else _STALL_LIMIT_PER_CELL
    is_hard_enough = attempt.search.harden(round(per_cell * attempt.puzzle.board.size))
    return is_hard_enough and _take(attempt, attempt.state.puzzle())


def steer_to_techniques(attempt: Attempt) -> bool:
    """Steer the puzzle towards the wanted solving steps, and return whether it has the required ones."""
    context, plan = attempt.context, attempt.plan
    if not plan.meets_quota(attempt.puzzle):
        return True  # steering cannot change the count of numbers, and the caller reports the missed quota
    # Steering needs a level to judge its moves by, and could leave a minimal puzzle with a redundant number. A puzzle
    # that cannot be steered is drawn again instead.
    if plan.level and plan.keep is not Keep.FEWEST:
        search = _search_on(attempt, attempt.puzzle, stall_limit=0) if attempt.removal else attempt.search
        if search and plan.required_steps:
            attempt.puzzle = search.steer(plan.required_steps, _MAX_TECHNIQUE_MOVES, _MAX_TECHNIQUE_PATHS)
        elif search:
            attempt.puzzle = search.steer(plan.liked_steps, _MAX_THEME_MOVES, _MAX_THEME_PATHS)
    if not plan.required_steps:
        return True
    counts = step_counts(attempt.puzzle, context.deadline)
    missing = missing_steps(plan.required_steps, counts)
    if context.most_steps is None or missing < missing_steps(plan.required_steps, context.most_steps):
        context.most_steps = {name: counts[name] for name in plan.required_steps}
    return not missing


def refuse_if_a_number_is_isolated(attempt: Attempt) -> bool:
    return not SharedLines(attempt.puzzle.board).isolated(attempt.puzzle.numbers)


def refuse_if_dull(attempt: Attempt) -> bool:
    """Refuse rooms that leave too little to shade, or an easy puzzle that needs the `packing` of a large room."""
    plan, puzzle = attempt.plan, attempt.puzzle
    if 100 * len(puzzle.shading) < plan.profile.least_shaded_percent * puzzle.board.size:
        return False
    is_easy = plan.level is not None and plan.level <= DIRECT
    if is_easy and plan.profile.limits_packing and max(map(len, puzzle.room_cells)) > _MAX_CELLS_PACKED:
        return largest_packing(puzzle, attempt.context.deadline) <= _MAX_CELLS_PACKED
    return True


def reshaped(attempt: Attempt, puzzle: Puzzle, stall_limit: int) -> Puzzle | None:
    """Return the puzzle with other numbers in the same cells, and perhaps another answer, at the plan's level."""
    search = _search_on(attempt, puzzle, stall_limit)
    return search.puzzle() if search else None


def _search_on(attempt: Attempt, puzzle: Puzzle, stall_limit: int) -> LocalSearch | None:
    """Return a local search that has brought the puzzle to the plan's level, with its numbered cells as they are."""
    context, plan, given = attempt.context, attempt.plan, attempt.context.request.draft
    assert plan.level
    draft = replace(given, rooms=puzzle.rooms).with_clues({**dict.fromkeys(puzzle.clues, HIDDEN), **given.clues})
    state = State(draft, [], puzzle.shading, plan, attempt.rng, context.deadline)
    # Where the rules read the clues' positions, removing a clue makes other numbers stale, so all are chosen anew.
    if not state.start(None if context.request.genre.sites.affect_other_clues else puzzle.numbers):
        return None
    search = LocalSearch(state, plan, attempt.rng, context.deadline)
    return search if search.solve(plan.level, stall_limit) and search.harden(stall_limit) else None


def _take(attempt: Attempt, puzzle: Puzzle | None) -> bool:
    """Make this the attempt's puzzle, and return whether there was one."""
    if puzzle:
        attempt.puzzle = puzzle
    return puzzle is not None
