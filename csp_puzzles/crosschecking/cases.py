"""The seeded cases of a run: each kind in turn, in three bands of size, on boards that grow as the run goes on."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosschecking.kinds import MIN_LARGE_SIDE, Draw, Kind, large_kinds, small_kinds
from csp_puzzles.crosschecking.scope import Scope
from csp_puzzles.crosschecking.search_kinds import search_kinds
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.genres.genre import Genre

_USUAL_MAX_SIZE = 24
_DRAWS_PER_SIDE = 30
_ORDER_OF_BANDS = "SSMSMSMSML"  # small, medium or large
_NEEDED_SORT = {"thin": "thin", "hidden": "hidden", "oblong": "oblong", "long": "oblong"} | dict.fromkeys(
    ["odd-rooms", "returning-run"], "odd-rooms"
)


class Case(NamedTuple):
    kind: str
    puzzle: Puzzle


class _Band:
    """A queue of the kinds that are made at these `sides`. A kind that fails `draws` times in a row is dropped."""

    def __init__(
        self, kinds_of: Callable[[Genre], dict[str, Kind]], sides: range, draws: int, genres: list[Genre], scope: Scope
    ) -> None:
        self._sides, self._draws, self._scope = sides, draws, scope
        self.queue = deque(
            (genre, name, kind)
            for genre in (genres if sides else ())
            for name, kind in kinds_of(genre).items()
            if _NEEDED_SORT.get(name) not in scope.excluded
        )

    def next_case(self, progress: float, rng: Rng, kept: dict[str, list[Puzzle]]) -> Case | None:
        """Return a case of the next kind that can be made. `progress`, from 0 to 1, chooses the side."""
        while self.queue:
            genre, name, kind = self.queue.popleft()
            place = int(progress * len(self._sides))
            for number in range(self._draws):
                # Some kinds need more room, and some are rare on larger boards.
                side = self._sides[(place + number // _DRAWS_PER_SIDE) % len(self._sides)]
                puzzle = kind(Draw(genre, side, rng, self._scope, kept))
                if puzzle and self._scope.admits(puzzle):
                    self.queue.append((genre, name, kind))
                    return Case(name, puzzle.bare())
        return None


def seeded_cases(names: Sequence[str], count: int, code: str, scope: Scope) -> Iterator[Case]:
    """Yield the cases of these genres. A small case stands in wherever the scope allows no larger one."""
    genres, end = [GENRES[name] for name in names], min(scope.max_size or _USUAL_MAX_SIZE, MAX_SIDE) + 1
    bands = {
        "S": _Band(small_kinds, range(3, min(9, end)), 180, genres, scope),
        "M": _Band(search_kinds, range(10, min(17, end)), 12, genres, scope),
        "L": _Band(large_kinds, range(MIN_LARGE_SIDE, end), 20, genres, scope),
    }
    kept: dict[str, list[Puzzle]] = {}
    whole_run = max(count, 4 * len(bands["S"].queue))
    for made, band in zip(range(count), cycle(_ORDER_OF_BANDS)):
        rng, progress = Rng("case", code, made), made / whole_run
        # Large cases start past the least size, so that a short run has long lines of sight too.
        case = bands[band].next_case((1 + 2 * made / count) / 3 if band == "L" else progress, rng, kept)
        case = case or bands["S"].next_case(progress, rng, kept)
        if case is None:
            return
        yield case
