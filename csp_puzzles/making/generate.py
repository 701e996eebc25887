"""This module holds `generate`, which runs the pipeline on a blank board until a try meets the request."""

import math
from dataclasses import replace
from functools import partial

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import InputError, UndecidedError, UnreachableError, quoted
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.version import __version__
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.making import constants
from csp_puzzles.making.pipeline import Pipeline, made_and_proved
from csp_puzzles.making.plan import draw_plan
from csp_puzzles.making.request import NumberSet, Request, Size, new_code
from csp_puzzles.solving.final_check import PROBES_A_CELL


def generate(
    genre: str,
    size: Size = 7,
    *,
    level: int | None = None,
    difficulty: str | None = None,
    clues: float | None = None,
    symmetric: bool | None = None,
    logic: str | None = None,
    symmetry: str | None = None,
    apart: bool | None = None,
    numbers: NumberSet | None = None,
    themed: bool = False,
    code: str | None = None,
    generator: str = __version__,
    proofs: object = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = None,
) -> Puzzle:
    """Return a new puzzle, proved unique. The same code, settings and version give the same puzzle on any engine.

    A record's keys may be passed as they are. Its `generator` is refused unless it names this version, and its
    `proofs` are made anew.
    """
    if generator != __version__:
        raise InputError(f"version {quoted(generator)} made that puzzle, and its code gives another in {__version__}")
    hardness = {"level": level, "difficulty": difficulty, "clues": clues, "logic": logic}
    look = {"symmetry": symmetry, "apart": apart, "numbers": numbers, "themed": themed}
    request = Request.for_size(genre, size, symmetric, **hardness, **look)
    return generated(request, engine, timeout, new_code() if code is None else code)


def generated(request: Request, engine: str, timeout: float | None, code: str) -> Puzzle:
    """Return the proved puzzle of one code. A time limit never changes which puzzle that is."""
    # Nobody has tried which levels a user's rules, or such a theme, reach. So those get a time limit of ours.
    is_untried = not request.genre.is_built_in or request.is_strict
    if timeout is None:
        request.check_practical()
        timeout = (
            constants.SECONDS_UNTRIED + request.draft.board.size // constants.CELLS_A_SECOND if is_untried else None
        )
    deadline = Deadline(timeout)
    effort = PROBES_A_CELL if request.levels or request.logic else constants.PROBES_A_CELL_WITH_NO_LEVEL
    try:
        return made_and_proved(
            request.genre, partial(_search, request, code, engine, deadline), engine, deadline, effort
        )
    except UndecidedError as error:
        if not is_untried:
            raise
        raise UndecidedError(f"{error}, and {_shortfall(request, [])}; --timeout gives more") from None


def _search(request: Request, code: str, engine: str, deadline: Deadline) -> Puzzle:
    board, pipeline, reached = request.draft.board, Pipeline(request, engine, deadline), list[int]()
    # The share is left out of the seed, so that the nearest share that a message names can be had.
    seed = code, request.genre.name, board.width, board.height, request.level, request.difficulty, request.logic
    for draw in range(constants.DRAWS_FOR_A_LEVEL):
        deadline.check()
        plan = draw_plan(request, Rng(*seed, "plan", draw // constants.DRAWS_A_PLAN), draw % constants.DRAWS_A_PLAN)
        if (puzzle := pipeline.run(plan, Rng(*seed, draw))) is None:
            continue
        # Numbers that go together may step just past the count.
        if not request.percent or 0 <= request.quota - len(puzzle.clues) < len(plan.turns):
            return replace(puzzle, id=code, extra={"size": f"{board.width}x{board.height}", **request.record(code)})
        reached.append(len(puzzle.clues))
        is_hopeless = min(abs(count - request.quota) for count in reached) > constants.HOPELESS_MISS + board.size // 20
        enough = max(constants.FEWEST_DRAWS, constants.CELLS_DRAWN_FOR_A_SHARE // board.size)
        if is_hopeless or (len(reached) >= enough and (request.clues or request.logic or request.is_strict)):
            break
    raise UnreachableError(_shortfall(request, reached))


def _shortfall(request: Request, reached: list[int]) -> str:
    """Say that no puzzle was found, and what to try. `reached` holds the counts of numbers that missed the share."""
    board, levels = request.draft.board, " or ".join(map(str, request.levels))
    kind = f"{board.width}x{board.height} {request.genre.title}"
    kind += f" of grade {request.logic}" if request.logic else f" of level {levels}" if levels else ""
    if reached:
        nearest = min(reached, key=lambda count: abs(count - request.quota))
        return (
            f"no {kind} was found with {request.percent:g}% of its cells numbered ({request.quota}); "
            f"the nearest had {nearest}, which is --clues {math.ceil(100_00 * nearest / board.size) / 100:g}"
        )
    if request.is_strict:
        return f"no {kind} was found with this theme: {request.loosening()}"
    if not request.genre.is_built_in:
        return f"no {kind} was found. These rules may not reach that level: try another, a larger board or another code"
    return f"no {kind} was found: try a larger board or another code"
