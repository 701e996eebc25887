"""From a code and settings to a proved puzzle."""

import math
from dataclasses import replace

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.errors import EngineError, UnreachableError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.engines import DEFAULT_ENGINE, engine_names
from csp_puzzles.making.by_logic import thin_to_grade
from csp_puzzles.making.codes import new_code
from csp_puzzles.making.full_board import draw_full_board
from csp_puzzles.making.removal.by_solver import remove_numbers
from csp_puzzles.making.settings import Settings, Size
from csp_puzzles.solving.proof import proved

# Small boards vary widely and are cheap to draw again; large ones all come out much the same.
_CELLS_DRAWN, _CELLS_DRAWN_FOR_LOOKAHEAD, _FEWEST_DRAWS = 4000, 1500, 3
_HOPELESS_MISS = 40  # numbers, beyond a twentieth of the cells


def generate(
    genre: str,
    size: Size = 7,
    *,
    difficulty: str | None = None,
    clues: float | None = None,
    symmetric: bool = False,
    logic: str | None = None,
    code: str | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = None,
) -> Puzzle:
    """A new puzzle, proved unique. The same code and settings give the same puzzle on any engine."""
    settings = Settings.of(genre, size, difficulty, clues, symmetric, logic)
    if timeout is None:
        settings.check_practical()
    return puzzle_for(settings, new_code() if code is None else code, engine, timeout)


def puzzle_for(settings: Settings, code: str, engine: str, timeout: float | None) -> Puzzle:
    puzzle, *others = [_make(settings, code, name, Deadline(timeout)) for name in engine_names(engine)]
    if any(other != puzzle for other in others):
        raise EngineError(f"the engines disagree: the code {code!r} gave two different puzzles")
    return puzzle


def _make(settings: Settings, code: str, engine: str, deadline: Deadline) -> Puzzle:
    target, reached = settings.target, []
    cells_drawn = _CELLS_DRAWN_FOR_LOOKAHEAD if settings.logic == "lookahead" else _CELLS_DRAWN
    for draw in range(max(_FEWEST_DRAWS, cells_drawn // settings.cells)):
        if (puzzle := _draw(settings, code, draw, engine, deadline)) is None:
            continue
        # Numbers that go in pairs may step just past the target.
        if settings.minimal or target - settings.symmetric <= len(puzzle.clues) <= target:
            if settings.logic and engine != "sat":  # no solver has seen this one yet
                proved(puzzle, deadline, engine)
            return proved(replace(puzzle, id=code, extra={"code": code, **settings.record()}), deadline)
        reached.append(len(puzzle.clues))
        if min(abs(count - target) for count in reached) > _HOPELESS_MISS + settings.cells // 20:
            break
    raise UnreachableError(_shortfall(settings, reached))


def _draw(settings: Settings, code: str, draw: int, engine: str, deadline: Deadline) -> Puzzle | None:
    deadline.check()
    # The share is left out of the seed, so that the nearest share that a message names can be had.
    dice = Dice(code, settings.genre, settings.width, settings.height, settings.difficulty, settings.logic, draw)
    if (drawn := draw_full_board(settings, dice, engine, deadline)) is None:
        return None
    full, answer, order = drawn
    full = full.with_shading(answer)
    if settings.logic:
        return thin_to_grade(full, order, settings.target, settings.logic, deadline)
    return remove_numbers(full, answer, order, settings.target, engine, deadline)


def _shortfall(settings: Settings, reached: list[int]) -> str:
    kind = f"{settings.width}x{settings.height} {settings.genre.title()}"
    kind += f" of grade {settings.logic}" if settings.logic else ""
    if not reached:
        return f"no {kind} was found: try a larger board or another code"
    nearest = min(reached, key=lambda count: abs(count - settings.target))
    share = math.ceil(100_00 * nearest / settings.cells) / 100
    return (
        f"no {kind} was found with {settings.percent:g}% of its cells numbered ({settings.target}); "
        f"the nearest had {nearest}, which is --clues {share:g}"
    )
