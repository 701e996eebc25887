"""A run of different puzzles, each with a code of its own."""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import chain, count

from csp_puzzles.core.dice import digest
from csp_puzzles.core.errors import PuzzleError, UnreachableError
from csp_puzzles.core.parallel import Workers
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.making.codes import code_at
from csp_puzzles.making.generate import puzzle_for
from csp_puzzles.making.settings import Settings

_MOST_REPEATS_IN_A_ROW = 200


def series(
    settings: Settings, code: str, places: range, engine: str, timeout: float | None, workers: Workers
) -> Generator[tuple[int, Puzzle], None, None]:
    """One puzzle for each of these places, with its place. A repeat is skipped, and a later place makes up for it."""
    make = partial(_attempt, settings, code, engine, timeout)
    seen, repeats = set[int](), 0
    with closing(workers.map(make, places)) as made:
        for place, puzzle in enumerate(chain(made, map(make, count(places.stop))), places.start):
            if isinstance(puzzle, PuzzleError):
                raise puzzle
            key = digest(puzzle.grid, puzzle.rooms) % 2**60
            repeats = repeats + 1 if key in seen else 0
            if repeats == _MOST_REPEATS_IN_A_ROW:
                raise UnreachableError(f"{repeats} codes in a row gave repeats: these settings have few other puzzles")
            if not repeats:
                seen.add(key)
                yield place, puzzle
            if len(seen) == places.stop - places.start:
                return


def _attempt(settings: Settings, code: str, engine: str, timeout: float | None, place: int) -> Puzzle | PuzzleError:
    """An error comes back as a value, so that the puzzles before it in a worker's batch are not lost."""
    try:
        return puzzle_for(settings, code_at(code, place), engine, timeout)
    except PuzzleError as error:
        return error
