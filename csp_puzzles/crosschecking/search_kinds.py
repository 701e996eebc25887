"""The kinds of case on which a solver has to search, and on which connectivity decides much.

Most start from a minimal puzzle whose answer is shaded as densely as can be. That is slow to make, so it serves a case
of each kind, each time turned or mirrored anew.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from csp_puzzles.core.deadline import Deadline, WorkLimit
from csp_puzzles.core.errors import UndecidedError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.symmetry import transformed
from csp_puzzles.crosschecking.kinds import Draw, Kind
from csp_puzzles.engines.choice import INCREMENTAL
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making import pipeline
from csp_puzzles.making.attempt import Attempt, Context
from csp_puzzles.making.plan import draw_plan
from csp_puzzles.making.request import MINIMAL, USUAL_LEVEL, Request
from csp_puzzles.reasoning.prober import DIRECT
from csp_puzzles.solving.compiler import compile_puzzle
from csp_puzzles.solving.cut_loop import CutLoop, cut_loop_for

_WORK_PER_PUZZLE = 20_000
_OBLONG_CHANCE, _SPARSE_SHARE = 0.25, 0.25
_DENSE_PUZZLES_COMPARED = 4


@dataclass(order=True)
class _Pair:
    """A puzzle that has exactly two answers without this `number`, and their Hamming `distance`."""

    distance: int
    number: int = field(compare=False)
    puzzle: Puzzle = field(compare=False)


def search_kinds(genre: Genre) -> dict[str, Kind]:
    if genre.sites.are_all_numbered:  # its answers are dense in any case, and no number can go
        return {"generated": _generated}
    return {
        "dense": _dense,
        "far-apart": partial(_two_answers, far_apart=True),
        "two-answers": partial(_two_answers, far_apart=False),
        "sparse": _sparse,
        "generated": _generated,
    }


def _is_quick_to_make(genre: Genre) -> bool:
    """Return whether a full board is nearly always unique, so that the generator needs no search."""
    return bool(genre.profile.clue_percents)


def _made(draw: Draw, is_dense: bool) -> Puzzle | None:
    """Make one attempt at a puzzle with the generator's pipeline."""
    genre, rng = draw.genre, draw.rng
    sides = [side for side in genre.profile.sides if side <= draw.side][-4:]
    if not sides:
        return None
    is_oblong = "oblong" not in draw.scope.excluded and rng.chance(_OBLONG_CHANCE)
    size = sides[-1], rng.pick(sides) if is_oblong else sides[-1]
    wanted = USUAL_LEVEL if _is_quick_to_make(genre) else DIRECT
    level = min(genre.profile.levels, key=lambda each: abs(each - wanted))
    if is_dense:
        request = Request.for_size(genre.name, size, difficulty=MINIMAL)
    else:
        request = Request.for_size(genre.name, size, level=level)
    plan = draw_plan(request, rng)
    if is_dense:
        plan = replace(plan, profile=plan.profile._replace(shaded_percent=100, dull_below=2))
    try:
        return pipeline.run(Attempt(Context(request, INCREMENTAL, WorkLimit(_WORK_PER_PUZZLE)), plan, rng))
    except UndecidedError:
        return None


def _generated(draw: Draw) -> Puzzle | None:
    return _made(draw, is_dense=False)


def _dense(draw: Draw) -> Puzzle | None:
    """Return a dense minimal puzzle. Where those are quick to make, take the one of several that needs most cuts."""
    tries = _DENSE_PUZZLES_COMPARED if _is_quick_to_make(draw.genre) else 1
    puzzles = sorted(filter(None, [_made(draw, is_dense=True) for _ in range(tries)]), key=_cuts_needed, reverse=True)
    draw.kept[draw.genre.name] = puzzles
    return puzzles[0] if puzzles else None


def _cuts_needed(puzzle: Puzzle) -> int:
    loop = cut_loop_for(puzzle, Deadline())
    loop.second_answer(puzzle.shading, lean="neither")
    return len(loop.model.cuts)


def _kept_dense(draw: Draw) -> list[Puzzle]:
    """Return the latest dense puzzles, each turned anew."""
    if not draw.kept.get(draw.genre.name):
        _dense(draw)
    return [transformed(puzzle, draw.rng.between(0, 7)) for puzzle in draw.kept[draw.genre.name]]


def _true_numbers(draw: Draw, puzzle: Puzzle) -> list[int]:
    """Return, in a random order, the numbers that can go and leave the answer standing."""
    false = draw.genre.clue_scheme.false_numbers(puzzle, puzzle.shading)
    return draw.rng.shuffled(sorted(puzzle.numbers.keys() - false))


def _sparse(draw: Draw) -> Puzzle | None:
    """Return a dense puzzle less most of its numbers."""
    for puzzle in _kept_dense(draw):
        numbers = _true_numbers(draw, puzzle)
        return puzzle.without_numbers(set(numbers[int(_SPARSE_SHARE * len(numbers)) :]))
    return None


def _two_answers(draw: Draw, far_apart: bool) -> Puzzle | None:
    """Return a dense puzzle less one number, with just two answers. `far_apart` takes the two that differ most."""
    pairs = (pair for puzzle in _kept_dense(draw) for pair in _pairs(puzzle, _true_numbers(draw, puzzle)))
    best = max(pairs, default=None) if far_apart else next(pairs, None)
    if best is None:
        del draw.kept[draw.genre.name]
        return None
    return best.puzzle.without_numbers([best.number])


def _pairs(puzzle: Puzzle, numbers: list[int]) -> Iterator[_Pair]:
    model = compile_puzzle(puzzle, Deadline(), optional=numbers)
    model.block(puzzle.shading)
    loop = CutLoop(model)
    for number in numbers:
        assume = [-selector if cell == number else selector for cell, selector in model.number_selectors.items()]
        second = loop.answer(assume)
        if second is not None and loop.second_answer(second, assume=assume) is None:
            yield _Pair(len(second ^ puzzle.shading), number, puzzle)
