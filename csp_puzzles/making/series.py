"""A run of different puzzles, each with a code of its own."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, count
from typing import Any

from csp_puzzles.core.deadline import FILL_TIMEOUT
from csp_puzzles.core.errors import InputError, PuzzleError, UnreachableError
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.symmetry import fingerprint
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.making.codes import code_at, new_code
from csp_puzzles.making.fill import fill
from csp_puzzles.making.generate import puzzle_for
from csp_puzzles.making.request import Levels, Settings, Size, levels_of
from csp_puzzles.making.themes.theme import NumberSet, Theme

_MOST_REPEATS_IN_A_ROW = 200

Maker = Callable[[str], Puzzle]
"""From a code to its puzzle."""


def generate_many(
    genre: str,
    count: int,
    size: Size = 7,
    *,
    level: Levels | None = None,
    difficulty: str | None = None,
    clues: float | None = None,
    symmetric: bool | None = None,
    logic: str | None = None,
    symmetry: str | None = None,
    apart: bool | None = None,
    numbers: NumberSet | None = None,
    themed: bool = False,
    code: str | None = None,
    start: int = 1,
    not_in: Iterable[Puzzle] = (),
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = None,
    jobs: int | None = 1,
) -> Iterator[Puzzle]:
    """The puzzles of `generate --count`, in order. `level` may be a ladder, such as "1-4"."""
    theme = Theme.of(symmetry, apart, numbers, themed)
    rungs = [Settings.of(genre, size, difficulty, clues, symmetric, logic, each, theme) for each in levels_of(level)]
    run = series(
        generators(rungs, engine, timeout),
        new_code() if code is None else code,
        _places(start, count),
        not_in,
        Workers(jobs),
    )
    return (puzzle for _, puzzle in run)


def fill_many(
    draft: Puzzle,
    count: int,
    *,
    level: Levels | None = None,
    add: bool = False,
    symmetry: str | None = None,
    apart: bool | None = None,
    numbers: NumberSet | None = None,
    themed: bool = False,
    code: str | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = FILL_TIMEOUT,
    jobs: int | None = 1,
) -> Iterator[Puzzle]:
    """The puzzles of `fill --count`, in order."""
    check_is_puzzle(draft)
    settings = {
        "add": add,
        "engine": engine,
        "timeout": timeout,
        **Theme.of(symmetry, apart, numbers, themed)._asdict(),
    }
    makers = [partial(_filled, draft, {**settings, "level": each}) for each in levels_of(level)]
    run = series(makers, new_code() if code is None else code, _places(1, count), (), Workers(jobs))
    return (puzzle for _, puzzle in run)


def generators(rungs: Sequence[Settings], engine: str, timeout: float | None) -> list[Maker]:
    for settings in rungs if timeout is None else ():
        settings.check_practical()
    return [partial(puzzle_for, settings, engine=engine, timeout=timeout) for settings in rungs]


def _filled(draft: Puzzle, settings: dict[str, Any], code: str) -> Puzzle:
    return fill(draft, code=code, **settings)


def _places(start: int, last: int) -> range:
    if not (isinstance(start, int) and isinstance(last, int) and 1 <= start <= last):
        raise InputError(f"a run goes from a start of 1 or more up to its count, not from {start} to {last}")
    return range(start, last + 1)


def series(
    rungs: Sequence[Maker], code: str, places: range, not_in: Iterable[Puzzle], workers: Workers
) -> Generator[tuple[int, Puzzle], None, None]:
    """One puzzle for each of these places, each with the place at which the run would go on.

    The places from 1 rise evenly through the rungs. A repeat, turned or mirrored too, is skipped, and a code past the
    last place makes up for it: at the end or, to keep a ladder in order, at once.
    """
    seen, spare_places, is_ladder = set[int](), count(places.stop), len(rungs) > 1
    if is_ladder and places.stop == 2:
        raise InputError("a range of levels makes a ladder of puzzles: give a --count of 2 or more, or one level")
    for puzzle in not_in:
        check_is_puzzle(puzzle)
        seen.add(fingerprint(puzzle))

    def rung(place: int) -> Maker:
        last = places.stop - 1  # a short ladder skips rungs, but has the top one
        return rungs[-1 if place >= last else (place - 1) * len(rungs) // last]

    tasks, wanted, repeats = ((rung(place), code_at(code, place)) for place in places), len(places), 0
    with closing(workers.map(_attempt, tasks)) as results:
        later = (_attempt((rungs[-1], code_at(code, place))) for place in spare_places)
        for place, made in enumerate(chain(results, later), places.start):
            while True:
                if isinstance(made, PuzzleError):
                    raise made
                repeats = repeats + 1 if made[1] in seen else 0
                if repeats == _MOST_REPEATS_IN_A_ROW:
                    raise UnreachableError(f"{repeats} codes in a row gave repeats: there are few other such puzzles")
                if not repeats or not is_ladder:
                    break
                made = _attempt((rung(place), code_at(code, next(spare_places))))
            if not repeats:
                seen.add(made[1])
                yield place + 1, made[0]
                if not (wanted := wanted - 1):
                    return


def _attempt(task: tuple[Maker, str]) -> tuple[Puzzle, int] | PuzzleError:
    """An error comes back as a value, so that the puzzles before it in a worker's batch are not lost."""
    try:
        puzzle = task[0](task[1])
    except PuzzleError as error:
        return error
    return puzzle, fingerprint(puzzle)
