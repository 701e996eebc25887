"""Runs of different puzzles, each made from a random seed of its own. A seed is text, and is named `code`."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, islice
from typing import Any

from csp_puzzles.core.deadline import FILL_TIMEOUT
from csp_puzzles.core.errors import InputError, PuzzleError, UnreachableError, as_puzzle_error
from csp_puzzles.core.liars import LIARS
from csp_puzzles.core.puzzle import Puzzle, check_is_puzzle
from csp_puzzles.core.symmetry import fingerprint
from csp_puzzles.engines.choice import DEFAULT_ENGINE
from csp_puzzles.genres.catalogue import genre_named, genre_of
from csp_puzzles.making.fill import filled
from csp_puzzles.making.generate import generated
from csp_puzzles.making.request import Levels, Request, Size, levels_of, new_code, without_settings
from csp_puzzles.parallel.workers import Workers

_MAX_REPEATS_IN_A_ROW = 200  # after this many duplicates in a row, a run concludes that few other puzzles exist

Maker = Callable[[str], Puzzle]
"""A function that turns a seed into its puzzle."""


@dataclass(frozen=True)
class _Generator:
    """The maker for `generate`, which can also recognise the records that it made."""

    request: Request
    engine: str
    timeout: float | None

    def __call__(self, code: str) -> Puzzle:
        return generated(self.request, self.engine, self.timeout, code)

    def has_made(self, puzzle: Puzzle) -> bool:
        """Return whether the puzzle's record has a seed, and exactly this version and these settings."""
        code, draft = puzzle.extra.get("code"), self.request.draft
        if not isinstance(code, str) or (puzzle.genre, puzzle.board) != (draft.genre, draft.board):
            return False
        others = {"size", "proofs", LIARS, *without_settings(puzzle.extra)}
        return {key: value for key, value in puzzle.extra.items() if key not in others} == self.request.record(code)


def generate_many(
    genre: str,
    count: int,
    size: Size = 7,
    *,
    code: str | None = None,
    start: int = 1,
    not_in: Iterable[Puzzle] = (),
    jobs: int | None = 1,
    **options: Any,
) -> Iterator[Puzzle]:
    """Yield the puzzles of `generate --count`. The `options` are those of `generate`, and `level` may be a ladder."""
    makers, code = generators(genre, size, **options), new_code() if code is None else code
    return (puzzle for _, puzzle in series(makers, code, _positions(start, count), not_in, Workers(jobs)))


def fill_many(
    draft: Puzzle,
    count: int,
    *,
    level: Levels | None = None,
    code: str | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = FILL_TIMEOUT,
    jobs: int | None = 1,
    **options: Any,
) -> Iterator[Puzzle]:
    """Yield the puzzles of `fill --count`. The `options` are those of `fill`, and `level` may be a ladder."""
    check_is_puzzle(draft)
    levels = levels_of(genre_of(draft), level, options.get("technique"))
    requests = [Request.for_draft(draft, level=each, **options) for each in levels]
    makers, code = [partial(filled, each, engine, timeout) for each in requests], new_code() if code is None else code
    return (puzzle for _, puzzle in series(makers, code, _positions(1, count), (), Workers(jobs)))


def generators(
    genre: str,
    size: Size,
    level: Levels | None = None,
    engine: str = DEFAULT_ENGINE,
    timeout: float | None = None,
    **options: Any,
) -> list[Maker]:
    """Return a maker for each level of the ladder, once all the requests are checked."""
    levels = levels_of(genre_named(genre), level, options.get("technique"))
    requests = [Request.for_size(genre, size, level=each, **options) for each in levels]
    if timeout is None:
        for request in requests:
            request.check_practical()
    return [_Generator(request, engine, timeout) for request in requests]


def code_at(code: str, position: int) -> str:
    """Return the seed at this position of a run, counted from 1."""
    return code if position == 1 else f"{code}-{position}"


def _positions(start: int, last: int) -> range:
    if not (isinstance(start, int) and isinstance(last, int) and 1 <= start <= last):
        raise InputError(f"a run goes from a start of 1 or more up to its count, not from {start} to {last}")
    return range(start, last + 1)


def series(
    rungs: Sequence[Maker], code: str, positions: range, not_in: Iterable[Puzzle], workers: Workers
) -> Generator[tuple[int, Puzzle], None, None]:
    """Yield a puzzle for each of these positions of a run, each with the position at which the run would resume.

    `rungs` has a maker for each level, and the positions from 1 are spread evenly over them. A repeat, even a turned or
    mirrored one, is skipped, and a seed past the last position replaces it. The replacement comes at the end of the run
    or, to keep a ladder of levels in order, at once. A seed is not even tried if a record in `not_in` shows that one of
    the makers has used it.
    """
    is_ladder = len(rungs) > 1
    if is_ladder and positions.stop == 2:
        raise InputError("a range of levels makes a ladder of puzzles: give a --count of 2 or more, or one level")
    earlier, spent_codes = set[int](), set[str]()
    for puzzle in not_in:
        check_is_puzzle(puzzle)
        earlier.add(fingerprint(puzzle))
        if any(isinstance(rung, _Generator) and rung.has_made(puzzle) for rung in rungs):
            spent_codes.add(puzzle.extra["code"])

    def is_fresh(position: int) -> bool:
        return code_at(code, position) not in spent_codes

    def rung(position: int) -> Maker:
        last = positions.stop - 1  # a short ladder skips rungs, but has the top one
        return rungs[-1 if position >= last else (position - 1) * len(rungs) // last]

    wanted, repeats, seen = len(positions), 0, set[int]()
    further_positions = filter(is_fresh, count(positions.stop))
    stand_ins: dict[int, int] = {}
    if is_ladder and spent_codes:  # settled now, so that it does not matter how far ahead the workers are
        stand_ins = {position: next(further_positions) for position in positions if not is_fresh(position)}
    todo = iter(positions) if is_ladder else filter(is_fresh, count(positions.start))
    tasks = ((position, rung(position), code_at(code, stand_ins.get(position, position))) for position in todo)
    with closing(workers.map(_attempt, islice(tasks, wanted))) as results:
        for position, made in chain(results, map(_attempt, tasks)):
            while True:
                if isinstance(made, PuzzleError):
                    raise made
                puzzle, key = made
                # Only repeats within this run suggest that puzzles are few. A match in `not_in` may just mean that
                # those puzzles were made from the same seeds.
                repeats = repeats + 1 if key in seen else 0
                if repeats == _MAX_REPEATS_IN_A_ROW:
                    raise UnreachableError(f"{repeats} codes in a row gave repeats: there are few other such puzzles")
                is_new = key not in seen and key not in earlier
                seen.add(key)
                if is_new or not is_ladder:
                    break
                _, made = _attempt((position, rung(position), code_at(code, next(further_positions))))
            if is_new:
                yield position + 1, puzzle
                wanted -= 1
                if not wanted:
                    return


def _attempt(task: tuple[int, Maker, str]) -> tuple[int, tuple[Puzzle, int] | PuzzleError]:
    """Return the task's position, and its puzzle with the fingerprint.

    An error is returned rather than raised, so that the earlier results of a worker's batch are not lost.
    """
    position, maker, code = task
    try:
        puzzle = maker(code)
    except Exception as error:
        return position, as_puzzle_error(error)
    return position, (puzzle, fingerprint(puzzle))
