"""The pipeline's first stages, which lay out a board, number it and make it solvable."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from csp_puzzles.core.bitboard import EVERYWHERE, cells_in, mask_of
from csp_puzzles.core.board import Shading
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.making import rooms
from csp_puzzles.making.attempt import Attempt, Stage
from csp_puzzles.making.local_search import LocalSearch
from csp_puzzles.making.placement import candidate_places, motif_layout, with_missing_clues
from csp_puzzles.making.plan import NO_SYMMETRY, Keep
from csp_puzzles.making.shading import draw_shading
from csp_puzzles.making.state import State

_MAX_LAYOUTS = 50  # some layouts leave cells open whatever the shading, and are revised
_CELLS_PER_THEMED_LAYOUT = 33  # more revisions are quicker, but leave a theme's rooms smaller and thinner
_CELLS_PER_SPARE_NUMBER = 10  # a symmetric layout keeps this much room beyond its quota, so that some numbers can go
# The local search gives up after this many moves with no new best.
_STALL_LIMIT_WITH_ROOMS = 120
_STALL_LIMIT_PER_CELL = 10
_LAYOUT_STALL_LIMIT_PER_CELL = 3  # a layout that is drawn first may have no puzzle at all
_MOTIF_STALL_LIMIT_PER_CELL = 0.5  # and a motif is quick to draw again


def repeat_until_solvable(stages: Sequence[Stage], revise: Sequence[Stage], attempt: Attempt) -> bool:
    """Run the stages. If one fails, have the `revise` stages change the layout, and run them all again."""
    layouts = _MAX_LAYOUTS
    if attempt.plan.is_themed and attempt.context.request.needs_rooms:
        layouts = max(2, attempt.layout.board.size // _CELLS_PER_THEMED_LAYOUT)
    for _ in range(layouts):
        attempt.state = None
        if all(stage(attempt) for stage in stages):
            assert attempt.state
            attempt.puzzle = attempt.state.puzzle()
            return True
        if attempt.state:
            attempt.shaded = attempt.state.puzzle().shading
        has_changed = [stage(attempt) for stage in revise]
        if not any(has_changed):
            break
    return False


def draw_rooms(attempt: Attempt) -> bool:
    """Draw rooms wherever there are none yet, and a shading that suits them."""
    draft, plan, rng = attempt.context.request.draft, attempt.plan, attempt.rng
    attempt.room_labels = attempt.room_labels or [rooms.NO_ROOM] * draft.board.size
    shaded = draw_shading(draft.board, rng, plan.shaded_count(draft.board), attempt.shaded, draft.dotted)
    drawn = rooms.draw_rooms(draft, attempt.room_labels, shaded, plan, rng, attempt.context.deadline)
    if drawn:
        attempt.layout, attempt.shaded = replace(attempt.layout, rooms=drawn[0].rooms), drawn[1]
    return bool(drawn)


def erase_rooms_where_stuck(attempt: Attempt) -> bool:
    if not attempt.state:
        return False
    stuck = cells_in(attempt.search.stuck) if attempt.search else range(attempt.layout.board.size)
    rooms.erase_rooms_at(attempt.room_labels, stuck)
    return True


def offer_every_place(attempt: Attempt) -> bool:
    attempt.candidates = candidate_places(attempt.layout, attempt.plan, attempt.rng)
    return True


def lay_motif(attempt: Attempt) -> bool:
    board, plan = attempt.layout.board, attempt.plan
    cells = motif_layout(board, plan, board.size * plan.profile.numbered_percent // 100, attempt.rng)
    attempt.layout = attempt.numberable_layout = attempt.layout.with_clues(dict.fromkeys(cells, HIDDEN))
    return True


def scatter_clues(attempt: Attempt) -> bool:
    """Scatter `?` cells over an answer's unshaded cells, or add those that a setter's draft lacks. Do so only once."""
    if attempt.has_our_layout:
        return True
    layout, plan, rng = attempt.layout, attempt.plan, attempt.rng
    if layout.clues:
        attempt.layout = attempt.numberable_layout = with_missing_clues(layout, plan, rng, attempt.context.deadline)
        return True
    attempt.shaded = next(_answers_to_try(attempt))
    free = list(filter(attempt.shaded.isdisjoint, rng.shuffled(candidate_places(layout, plan, rng))))
    # With `add`, the plan's share is 0, so the genre's usual share is taken.
    percent = plan.profile.numbered_percent or attempt.context.request.genre.profile.numbered_percent
    count = plan.quota if plan.keep is Keep.QUOTA else layout.board.size * percent // 100
    attempt.numberable_layout = layout
    attempt.layout = layout.with_clues(dict.fromkeys(chain(*free[: count // len(plan.transforms)]), HIDDEN))
    return True


def add_clue_where_stuck(attempt: Attempt) -> bool:
    """Add one orbit of `?` cells, if possible where reasoning is stuck. Return whether one was added.

    A new `?` changes what other numbers mean, so the last layout may have been impossible to number. In that case,
    usually go back to `numberable_layout` first.
    """
    rng, stuck = attempt.rng, EVERYWHERE
    if attempt.state:
        attempt.numberable_layout = attempt.layout
        stuck = attempt.search.stuck if attempt.search else EVERYWHERE
    elif not (attempt.search and attempt.layout.numbers) and rng.chance(0.5):
        attempt.numberable_layout = attempt.layout  # it may take several more `?` cells before each can have a number
    if not attempt.numberable_layout:
        return False
    kept = replace(attempt.numberable_layout, rooms=attempt.layout.rooms)
    free = list(filter(attempt.shaded.isdisjoint, candidate_places(kept, attempt.plan, rng)))
    if not free:
        return False
    near = [cells for cells in free if stuck & mask_of(cells)]
    attempt.layout = kept.edited(dict.fromkeys(rng.pick(near or free), HIDDEN))
    return True


def draw_answer_and_numbers(attempt: Attempt) -> bool:
    """Draw an answer, and give each `?` and each candidate place its number."""
    try:
        for answer in _answers_to_try(attempt):
            state = State(
                attempt.layout, attempt.candidates, answer, attempt.plan, attempt.rng, attempt.context.deadline
            )
            if state.start():
                attempt.state = state
                return True
    except UnreachableError:
        if not attempt.has_our_layout:  # a setter's impossible layout is an error; a generated one is drawn again
            raise
    return False


def _answers_to_try(attempt: Attempt) -> Iterator[Shading]:
    """Yield a cheap answer, and then one for which the solver has made sure that every `?` can hold a number."""
    context, layout, plan, rng = attempt.context, attempt.layout, attempt.plan, attempt.rng
    genre, board, count = context.request.genre, layout.board, plan.shaded_count(layout.board)
    answers_of = partial(
        context.draft_answers,
        layout,
        context.deadline,
        may_add=context.request.may_add_numbers,
        explains=not attempt.has_our_layout,
    )
    unshaded = _cells_kept_unshaded(attempt)
    cheap = draw_shading(board, rng, count, (attempt.shaded - unshaded).union(layout.always_shaded), unshaded)
    if not layout.numbers and all(each.holds(board, cheap) for each in genre.numberless_constraints(layout)):
        yield cheap
    else:
        yield answers_of().draw(count, rng)
    if layout.hidden and (genre.is_variant or not genre.sites.are_all_numbered):
        choices = tuple((cell, tuple(genre.values(layout, cell, plan.preferences))) for cell in sorted(layout.hidden))
        yield answers_of(choices=choices).draw(count, rng)


def _cells_kept_unshaded(attempt: Attempt) -> set[int]:
    """Return the cells that the layout leaves unshaded, and enough further places to reach a quota of numbers."""
    layout, plan = attempt.layout, attempt.plan
    cells = {*layout.dotted, *layout.never_shaded}
    has_few_places = plan.apart or plan.transforms != NO_SYMMETRY
    if plan.keep is Keep.QUOTA and has_few_places and not attempt.context.request.genre.sites.can_hold(is_shaded=True):
        for orbit in attempt.rng.shuffled(attempt.candidates):
            if len(cells) < plan.quota + layout.board.size // _CELLS_PER_SPARE_NUMBER:
                cells.update(orbit)
    return cells


def search_at_level(attempt: Attempt) -> bool:
    """Change the answer and the numbers until the plan's level solves the board."""
    per_cell = _MOTIF_STALL_LIMIT_PER_CELL if attempt.plan.motif else _LAYOUT_STALL_LIMIT_PER_CELL
    return _search(attempt, attempt.plan.level or attempt.plan.profile.full_board_level, per_cell)


def search_on_full_board(attempt: Attempt) -> bool:
    """Change the answer and the numbers until easy reasoning solves a board that is about to lose numbers."""
    hardest = attempt.plan.profile.full_board_level
    if attempt.context.request.draft.clues:  # a setter's numbers leave less choice
        hardest += 1
    per_cell = _STALL_LIMIT_PER_CELL if attempt.candidates else _LAYOUT_STALL_LIMIT_PER_CELL
    return _search(attempt, min(attempt.plan.level or hardest, hardest), per_cell)


def _search(attempt: Attempt, level: int, stall_limit_per_cell: float) -> bool:
    assert attempt.state
    stall_limit = round(stall_limit_per_cell * attempt.layout.board.size) * attempt.plan.persistence
    if attempt.context.request.needs_rooms:
        stall_limit = _STALL_LIMIT_WITH_ROOMS
    attempt.search = LocalSearch(attempt.state, attempt.plan, attempt.rng, attempt.context.deadline)
    return attempt.search.solve(level, stall_limit)


def take_as_drawn(attempt: Attempt) -> bool:
    """Accept the board with no local search."""
    return True
