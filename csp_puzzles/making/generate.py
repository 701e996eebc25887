"""From a code and settings to a proved puzzle."""

import math
from dataclasses import replace

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.errors import UndecidedError, UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines import DEFAULT_ENGINE, engine_names
from csp_puzzles.genres import GENRES
from csp_puzzles.making.by_level import draw_by_level
from csp_puzzles.making.by_share import draw_by_share
from csp_puzzles.making.codes import new_code
from csp_puzzles.making.settings import Settings, Size
from csp_puzzles.solving.proof import proved

# Small boards vary widely and are cheap to draw again; large ones all come out much the same.
_CELLS_DRAWN, _CELLS_DRAWN_FOR_LOOKAHEAD, _FEWEST_DRAWS = 4000, 1500, 3
_DRAWS_FOR_A_LEVEL = 2000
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
    code: str | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = None,
) -> Puzzle:
    """A new puzzle, proved unique. The same code and settings give the same puzzle on any engine."""
    settings = Settings.of(genre, size, difficulty, clues, symmetric, logic, level)
    if timeout is None:
        settings.check_practical()
    return puzzle_for(settings, new_code() if code is None else code, engine, timeout)


def puzzle_for(settings: Settings, code: str, engine: str, timeout: float | None) -> Puzzle:
    engine_names(engine)  # refuses an unknown one before any work is done
    if timeout is not None or GENRES[settings.genre].spelling:
        return _searched(settings, code, engine, Deadline(timeout))
    # Nobody has tried which levels these rules reach. A limit never changes which puzzle comes out.
    seconds = _SECONDS_UNTRIED + settings.cells // _CELLS_A_SECOND
    try:
        return _searched(settings, code, engine, Deadline(seconds))
    except UndecidedError:
        raise UnreachableError(f"{_shortfall(settings, [])}; --timeout gives more than {seconds} s") from None


def _searched(settings: Settings, code: str, engine: str, deadline: Deadline) -> Puzzle:
    target, reached = settings.target, []
    for draw in range(_draws(settings)):
        deadline.check()
        if (puzzle := _draw(settings, code, draw, engine, deadline)) is None:
            continue
        # Numbers that go in pairs may step just past the target.
        if not settings.percent or target - settings.symmetric <= len(puzzle.clues) <= target:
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
    if settings.level:
        return draw_by_level(settings, Dice(*seed, "level", settings.level, draw), deadline)
    return draw_by_share(settings, Dice(*seed, settings.difficulty, settings.logic, draw), engine, deadline)


def _shortfall(settings: Settings, reached: list[int]) -> str:
    kind = f"{settings.width}x{settings.height} {GENRES[settings.genre].title}"
    kind += f" of grade {settings.logic}" if settings.logic else f" of level {settings.level}" if settings.level else ""
    if not reached:
        other = "" if GENRES[settings.genre].spelling else ". These rules may not reach that level"
        return f"no {kind} was found{other}: try {'another level, ' * bool(other)}a larger board or another code"
    nearest = min(reached, key=lambda count: abs(count - settings.target))
    share = math.ceil(100_00 * nearest / settings.cells) / 100
    return (
        f"no {kind} was found with {settings.percent:g}% of its cells numbered ({settings.target}); "
        f"the nearest had {nearest}, which is --clues {share:g}"
    )
