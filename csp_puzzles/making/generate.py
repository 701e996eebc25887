"""From a code and settings to a proved puzzle."""

import math
from dataclasses import replace

from csp_puzzles.core.board import board_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UndecidedError, UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import SYMMETRIES
from csp_puzzles.engines.choice import DEFAULT_ENGINE, engine_names
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.making.by_share import draw_by_share
from csp_puzzles.making.codes import new_code
from csp_puzzles.making.pipeline import draw_by_level
from csp_puzzles.making.plan import eased, plan_for, usual_plan
from csp_puzzles.making.request import Settings, Size
from csp_puzzles.making.themes.theme import NumberSet, Theme
from csp_puzzles.making.thinning import Aim
from csp_puzzles.solving.final_check import proved

# Small boards vary widely and are cheap to draw again; large ones all come out much the same.
_CELLS_DRAWN, _CELLS_DRAWN_FOR_LOOKAHEAD, _FEWEST_DRAWS = 4000, 1500, 3
_DRAWS_FOR_A_LEVEL, _DRAWS_A_PLAN = 2000, 12
_SECONDS_UNTRIED, _CELLS_A_SECOND = 4, 25
_HOPELESS_MISS = 40  # numbers, beyond a twentieth of the cells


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
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = None,
) -> Puzzle:
    """A new puzzle, proved unique. The same code and settings give the same puzzle on any engine."""
    settings = Settings.of(
        genre, size, difficulty, clues, symmetric, logic, level, Theme.of(symmetry, apart, numbers, themed)
    )
    if timeout is None:
        settings.check_practical()
    return puzzle_for(settings, new_code() if code is None else code, engine, timeout)


def puzzle_for(settings: Settings, code: str, engine: str, timeout: float | None) -> Puzzle:
    engine_names(engine)  # refuses an unknown one before any work is done
    if GENRES[settings.genre].is_built_in and not settings.theme.is_strict:
        return _searched(settings, code, engine, Deadline(timeout))
    # Nobody has tried which levels these rules, or this theme, reach. A limit never changes which puzzle comes out.
    seconds = _SECONDS_UNTRIED + settings.cells // _CELLS_A_SECOND if timeout is None else timeout
    try:
        return _searched(settings, code, engine, Deadline(seconds))
    except UndecidedError:
        kind = UnreachableError if timeout is None else UndecidedError
        raise kind(f"{_shortfall(settings, [])}; --timeout gives more than {seconds:g} s") from None


def _searched(settings: Settings, code: str, engine: str, deadline: Deadline) -> Puzzle:
    target, reached = settings.target, []
    for draw in range(_draws(settings)):
        deadline.check()
        if (puzzle := _draw(settings, code, draw, engine, deadline)) is None:
            continue
        # Numbers that go together may step just past the target.
        slack = (
            len(SYMMETRIES[settings.theme.symmetry or "half"]) - 1 if settings.theme.is_given else settings.symmetric
        )
        if not settings.percent or target - slack <= len(puzzle.clues) <= target:
            return proved(replace(puzzle, id=code, extra={"code": code, **settings.record()}), deadline, engine)
        reached.append(len(puzzle.clues))
        if min(abs(count - target) for count in reached) > _HOPELESS_MISS + settings.cells // 20:
            break
    raise UnreachableError(_shortfall(settings, reached))


def _draws(settings: Settings) -> int:
    if settings.level and not settings.clues:
        return _DRAWS_FOR_A_LEVEL
    cells_drawn = _CELLS_DRAWN_FOR_LOOKAHEAD if settings.logic == "lookahead" else _CELLS_DRAWN
    return max(_FEWEST_DRAWS, cells_drawn // settings.cells)


def _draw(settings: Settings, code: str, draw: int, engine: str, deadline: Deadline) -> Puzzle | None:
    # The share is left out of the seed, so that the nearest share that a message names can be had.
    seed = code, settings.genre, settings.width, settings.height
    if not settings.level:
        return draw_by_share(settings, Rng(*seed, settings.difficulty, settings.logic, draw), engine, deadline)
    genre, board, theme = GENRES[settings.genre], board_of(settings.width, settings.height), settings.theme
    plan = usual_plan(genre, settings.symmetric)
    if theme.is_given:  # a plan gets several draws, or else those that are hard to meet would seldom come out
        plan = plan_for(genre, board, theme, Rng(*seed, "plan", draw // _DRAWS_A_PLAN))
        plan = eased(plan, settings.level, draw % _DRAWS_A_PLAN)
    aim = Aim(settings.level, plan, numbers=settings.target if settings.clues else None)
    return draw_by_level(genre, board, aim, Rng(*seed, "level", settings.level, draw), deadline)


def _shortfall(settings: Settings, reached: list[int]) -> str:
    kind = f"{settings.width}x{settings.height} {GENRES[settings.genre].title}"
    kind += f" of grade {settings.logic}" if settings.logic else f" of level {settings.level}" if settings.level else ""
    if not reached and settings.theme.is_strict:
        return f"no {kind} was found with this theme: {settings.theme.loosening()}"
    if not reached:
        other = "" if GENRES[settings.genre].is_built_in else ". These rules may not reach that level"
        return f"no {kind} was found{other}: try {'another level, ' * bool(other)}a larger board or another code"
    nearest = min(reached, key=lambda count: abs(count - settings.target))
    share = math.ceil(100_00 * nearest / settings.cells) / 100
    return (
        f"no {kind} was found with {settings.percent:g}% of its cells numbered ({settings.target}); "
        f"the nearest had {nearest}, which is --clues {share:g}"
    )
