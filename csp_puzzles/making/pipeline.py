"""The one pipeline by which puzzles are made. `generate` enters it with a blank board, and `fill` with a draft.

A plan chooses a list of stages, and an attempt runs them in order. If one fails, the caller draws again.

1. Lay out the board, draw an answer, and derive the numbers from it. Change both until the board is *solvable*: until
   reasoning settles every cell or, for a plan with no level, until the answer is unique. A board with a number in
   every place may be so nearly unique that it is taken as it is.
2. Bring it to the plan's count of numbers and to its level. Most plans start with a number in every place and remove
   some. A plan with a quota then puts some back, until its level solves the board and the quota is met. Where the
   cells to number were laid out first, as in a motif, they all stay, and their numbers change instead.
3. Steer it towards any techniques that are wanted, and refuse it if it is no good as a puzzle.

`solving/final_check.py` then proves the result afresh.
"""

from functools import partial

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.making import finishing, solvable
from csp_puzzles.making.attempt import Attempt, Stage
from csp_puzzles.making.plan import Keep, Oracle, Plan
from csp_puzzles.making.request import Request


def run(attempt: Attempt) -> Puzzle | None:
    """Return a puzzle with its answer, not yet proved, or None if a stage fails. It may miss the plan's quota."""
    for stage in stages_for(attempt.context.request, attempt.plan):
        if not stage(attempt):
            return None
    return attempt.puzzle


def stages_for(request: Request, plan: Plan) -> list[Stage]:
    removes = _removes_numbers(request, plan)
    stages = [_solvable_board(request, plan, removes)]
    if removes:
        stages += _removal_stages(request, plan)
    else:
        stages.append(finishing.harden_by_changing_numbers)
    if plan.required_steps or plan.liked_steps:
        stages.append(finishing.steer_to_techniques)
    if plan.numbers_share_lines:
        stages.append(finishing.refuse_if_a_number_is_isolated)
    if request.needs_rooms and not request.draft.shading:  # a setter's own rooms and shading are not ours to judge
        stages.append(finishing.refuse_if_dull)
    return stages


def _removes_numbers(request: Request, plan: Plan) -> bool:
    """Return whether the board starts with more numbers than it keeps."""
    if not request.may_add_numbers or plan.motif:  # a setter or a motif has chosen the numbered cells
        return False
    if request.genre.sites.affect_other_clues:
        # The rules depend on which cells have clues, so removing a number leaves a `?` rather than an empty cell.
        # We accept those `?` cells only when the plan asks for the fewest numbers.
        return plan.keep is Keep.FEWEST
    return True


def _solvable_board(request: Request, plan: Plan, removes: bool) -> Stage:
    """Return the first stage. It lays out, numbers and solves a board, and revises a layout that gets stuck."""
    lay_out: list[Stage] = []
    revise: list[Stage] = []
    if request.needs_rooms:
        lay_out.append(solvable.draw_rooms)
        revise.append(solvable.erase_rooms_where_stuck)
    if plan.motif:
        lay_out.append(solvable.lay_motif)
    elif request.may_add_numbers and request.genre.sites.affect_other_clues:
        lay_out.append(solvable.scatter_clues)
        if plan.keep is not Keep.QUOTA:
            revise.append(solvable.add_clue_where_stuck)
    elif removes:
        lay_out.append(solvable.offer_every_place)
    stages = [*lay_out, solvable.draw_answer_and_numbers, _solving_stage(request, plan, removes)]
    return partial(solvable.repeat_until_solvable, stages, revise)


def _solving_stage(request: Request, plan: Plan, removes: bool) -> Stage:
    # The genres that set `profile.clue_percents` are those in which a fully numbered board is nearly always unique.
    # Symmetry, `apart` or restricted values leave too many places empty for that to hold.
    is_nearly_unique = plan.oracle is not Oracle.REASONING and plan.profile.clue_percents and plan.places_numbers_freely
    if is_nearly_unique and request.genre.clue_scheme.is_additive:
        return solvable.take_as_drawn  # with a second answer, `remove_numbers` fails
    return solvable.search_on_full_board if removes else solvable.search_at_level


def _removal_stages(request: Request, plan: Plan) -> list[Stage]:
    stages: list[Stage] = [finishing.remove_numbers]
    if plan.too_easy:
        if plan.oracle is Oracle.REASONING:
            stages.append(finishing.make_bottleneck)
            if _is_costly_to_redraw(request, plan):
                stages.append(finishing.reshape_if_too_easy)
        stages.append(finishing.refuse_if_too_easy)
    if request.max_level:
        stages.append(finishing.refuse_if_too_hard)
    if plan.oracle is Oracle.SOLVER:
        stages.append(finishing.confirm_removal)
    if plan.keep is Keep.QUOTA and plan.level:
        stages.append(finishing.put_numbers_back)
    return stages


def _is_costly_to_redraw(request: Request, plan: Plan) -> bool:
    draft = request.draft
    return draft.board.size > plan.profile.max_cells_drawn_again or bool(draft.clues) or len(plan.transforms) > 2
