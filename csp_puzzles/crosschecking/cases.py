"""This module deals out the seeded cases of a run: every kind in turn, on boards that grow as the run goes on."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import turned
from csp_puzzles.crosschecking.boards import has_odd_room
from csp_puzzles.crosschecking.kinds import (
    LEAST_LARGE_SIDE,
    WITH_ODD_ROOMS,
    Attempt,
    Kind,
    has_own_kinds,
    large_kinds,
    small_kinds,
)
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.genres.genre import Genre

_SMALL_SIDES = range(3, 9)
_USUAL_MAX_SIZE = 24
_CASES_FOR_A_LARGE_ONE = 10
_ATTEMPTS_A_SIDE = 30
_MOST_ATTEMPTS_AT_A_LARGE_CASE, _MOST_ATTEMPTS_IN_A_DECLARED_GENRE, _MOST_ATTEMPTS = 20, 60, 1000


class Case(NamedTuple):
    kind: str
    puzzle: Puzzle


@dataclass(frozen=True)
class Scope:
    """A scope says which boards the solver claims to handle."""

    hidden: bool = True
    odd_rooms: bool = True
    thin: bool = True
    max_size: int | None = None

    def admits(self, puzzle: Puzzle) -> bool:
        return (
            (self.hidden or not puzzle.hidden)
            and max(puzzle.width, puzzle.height) <= (self.max_size or MAX_SIDE)
            and (self.thin or not puzzle.board.thin)
            and (self.odd_rooms or not has_odd_room(puzzle))
        )


def seeded_cases(genres: Sequence[str], count: int, code: str, scope: Scope) -> Iterator[Case]:
    """Yield the cases. Every tenth is large, where the scope allows that. A kind that cannot be made is dropped."""
    wanted = {"thin": scope.thin, "hidden": scope.hidden} | dict.fromkeys(WITH_ODD_ROOMS, scope.odd_rooms)

    def queue_of(kinds_of: Callable[[Genre], dict[str, Kind]]) -> deque[tuple[Genre, str, Kind]]:
        listed = [(GENRES[genre], *item) for genre in genres for item in kinds_of(GENRES[genre]).items()]
        return deque(each for each in listed if wanted.get(each[1], True))

    longest = min(scope.max_size or _USUAL_MAX_SIZE, MAX_SIDE)
    small, small_sides = queue_of(small_kinds), range(_SMALL_SIDES.start, min(_SMALL_SIDES.stop, longest + 1))
    large, large_sides = queue_of(large_kinds), range(LEAST_LARGE_SIDE, longest + 1)
    made, whole_run, latest = 0, max(count, 2 * len(small)), dict[str, Puzzle]()
    while made < count and small:
        is_large = bool(large and large_sides) and (made + 1) % _CASES_FOR_A_LARGE_ONE == 0
        queue, rng = large if is_large else small, Rng("case", code, made)
        genre, name, kind = queue.popleft()
        if is_large:  # the first is past the least size, so that a short run has long lines of sight too
            side = large_sides[len(large_sides) * (count + 2 * made) // (3 * count)]
            puzzle = _make(genre, kind, range(side, side + 1), side, _MOST_ATTEMPTS_AT_A_LARGE_CASE, rng, scope)
        elif name == "turned":
            upright = latest.get(rng.pick(("wide", "tall")))
            puzzle = turned(upright, rng.between(1, 7)) if upright else None
        else:
            attempts = _MOST_ATTEMPTS if has_own_kinds(genre) else _MOST_ATTEMPTS_IN_A_DECLARED_GENRE
            puzzle = _make(
                genre, kind, small_sides, small_sides[len(small_sides) * made // whole_run], attempts, rng, scope
            )
        if puzzle:
            queue.append((genre, name, kind))
            latest[name], made = puzzle, made + 1
            yield Case(name, puzzle.bare())


def _make(genre: Genre, kind: Kind, sides: range, side: int, attempts: int, rng: Rng, scope: Scope) -> Puzzle | None:
    """Return a board of this kind, or None if it does not fit the scope or the rules do not allow it."""
    for attempt in range(1, attempts + 1):
        if (puzzle := kind(Attempt(genre, side, rng, scope.max_size or MAX_SIDE))) and scope.admits(puzzle):
            return puzzle
        if attempt % _ATTEMPTS_A_SIDE == 0:  # some kinds need more room, and some are rare on larger boards
            side = side + 1 if side + 1 in sides else sides.start
    return None
