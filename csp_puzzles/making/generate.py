"""`generate`, which runs the pipeline on a blank board until an attempt meets the request."""

import math
from dataclasses import replace
from functools import partial

from csp_puzzles.core.deadline import Deadline, WorkLimit
from csp_puzzles.core.errors import InputError, UndecidedError, UnreachableError, quoted
from csp_puzzles.core.liars import LIARS
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.version import __version__
from csp_puzzles.engines.choice import DEFAULT_ENGINE, engine_names
from csp_puzzles.making import pipeline
from csp_puzzles.making.attempt import Attempt, Context
from csp_puzzles.making.plan import draw_plan
from csp_puzzles.making.request import NumberSet, Request, Size, Techniques, new_code
from csp_puzzles.reasoning.prober import LOOKAHEAD
from csp_puzzles.solving.final_check import PROBES_PER_CELL, PROBES_PER_CELL_WITH_NO_LEVEL, proved

_RESULT_KEYS = {"id", "grid", "rooms", "answer", "proofs", LIARS}
_MAX_ATTEMPTS = 20_000  # in effect no limit: the time or the search budget runs out first
_ATTEMPTS_PER_PLAN = 12  # with fewer, a plan that is hard to meet would seldom yield a puzzle
_QUOTA_DRAW_BUDGET, _MIN_DRAWS = 4000, 3  # small boards vary widely, so they get more draws than large ones
_MAX_QUOTA_MISS = 40  # give up if the quota is missed by more than this many numbers plus 5% of the cells
WORK_ON_ANY_BOARD, WORK_PER_CELL = 200_000, 2000  # the search budget of a request that may be impossible


def generate(
    genre: str,
    size: Size = 7,
    *,
    level: int | None = None,
    difficulty: str | None = None,
    clues: float | None = None,
    symmetric: bool | None = None,
    logic: str | None = None,
    technique: Techniques | None = None,
    symmetry: str | None = None,
    apart: bool | None = None,
    numbers: NumberSet | None = None,
    themed: bool = False,
    code: str | None = None,
    generator: str = __version__,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = None,
    **results: object,
) -> Puzzle:
    """Return a new puzzle, proved unique. `code` is the random seed.

    The same seed, settings and version give the same puzzle on any engine. To make a generated puzzle again, pass
    its JSON record as keyword arguments. `generator` must name this version. The record's results, such as `grid`
    and `proofs`, are ignored and made anew.
    """
    if unknown := results.keys() - _RESULT_KEYS:
        raise TypeError(f"generate() got an unexpected keyword argument {min(unknown)!r}")
    if generator != __version__:
        raise InputError(f"version {quoted(generator)} made that puzzle, and its code gives another in {__version__}")
    hardness = {"level": level, "difficulty": difficulty, "clues": clues, "logic": logic, "technique": technique}
    look = {"symmetry": symmetry, "apart": apart, "numbers": numbers, "themed": themed}
    request = Request.for_size(genre, size, symmetric, **hardness, **look)
    return generated(request, engine, timeout, new_code() if code is None else code)


def generated(request: Request, engine: str, timeout: float | None, code: str) -> Puzzle:
    """Return the proved puzzle for the seed `code`. A limit may stop the search, but never changes the puzzle."""
    engine_names(engine)  # refuses an unknown engine before any work is done
    deadline = Deadline(timeout)
    context = Context(request, engine, deadline)
    if timeout is None:
        request.check_practical()
        if request.may_have_no_puzzle:
            context.deadline = WorkLimit(WORK_ON_ANY_BOARD + WORK_PER_CELL * request.draft.board.size)
    has_level = (request.levels or request.logic) and request.level != LOOKAHEAD
    effort = PROBES_PER_CELL if has_level else PROBES_PER_CELL_WITH_NO_LEVEL
    try:
        return proved(request.genre.run_search(partial(_search, context, code)), deadline, engine, effort)
    except UndecidedError as error:
        if not request.may_have_no_puzzle:
            raise
        raise UndecidedError(f"{error}, and {_shortfall(context, [])}; allow more with --timeout") from None


def _search(context: Context, code: str) -> Puzzle:
    request, board = context.request, context.request.draft.board
    missed_counts: list[int] = []
    # The seed leaves out --clues, so that a rerun with the --clues value that an error suggests can reach that value.
    seed = code, request.genre.name, board.width, board.height, request.level, request.difficulty, request.logic
    for number in range(_MAX_ATTEMPTS):
        context.deadline.check()
        plan_number, failures = divmod(number, _ATTEMPTS_PER_PLAN)
        plan = draw_plan(request, Rng(*seed, "plan", plan_number), failures)
        puzzle = pipeline.run(Attempt(context, plan, Rng(*seed, number)))
        if puzzle is None:
            continue
        if plan.meets_quota(puzzle):
            return replace(puzzle, id=code, extra={"size": f"{board.width}x{board.height}", **request.record(code)})
        missed_counts.append(len(puzzle.clues))
        if _is_share_out_of_reach(request, missed_counts):
            break
    raise UnreachableError(_shortfall(context, missed_counts))


def _is_share_out_of_reach(request: Request, missed_counts: list[int]) -> bool:
    size = request.draft.board.size
    if min(abs(count - request.quota) for count in missed_counts) > _MAX_QUOTA_MISS + size // 20:
        return True
    is_known_to_work = not (request.clues or request.logic or request.is_strict)
    return not is_known_to_work and len(missed_counts) >= max(_MIN_DRAWS, _QUOTA_DRAW_BUDGET // size)


def _shortfall(context: Context, missed_counts: list[int]) -> str:
    """Return the message that no puzzle was found, with what to try."""
    request, board = context.request, context.request.draft.board
    kind = f"{board.width}x{board.height} {request.genre.title}"
    if request.logic:
        kind += f" of grade {request.logic}"
    elif request.levels:
        kind += f" of level {' or '.join(map(str, request.levels))}"
    if missed_counts:
        nearest = min(missed_counts, key=lambda count: abs(count - request.quota))
        return (
            f"no {kind} was found with {request.percent:g}% of its cells numbered ({request.quota}); "
            f"the nearest had {nearest}, which is --clues {math.ceil(100_00 * nearest / board.size) / 100:g}"
        )
    if context.most_steps:
        advice = "a --level alone, which has fewer numbers" if request.percent else "a larger board"
        return f"no {kind} was found with so many such steps: {context.most_steps_words}. Try {advice}"
    if request.is_strict:
        return f"no {kind} was found with this theme: {request.loosening()}"
    if not request.genre.is_built_in:
        return f"no {kind} was found. These rules may not reach that level: try another, a larger board or another code"
    return f"no {kind} was found: try a larger board or another code"
