"""Seeded cases, each kind made to catch a mistake that solvers really make."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import NamedTuple

from csp_puzzles.core.board import MAX_SIDE, Board
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import turned
from csp_puzzles.crosscheck import boards
from csp_puzzles.crosscheck.boards import answers_of, traps_of
from csp_puzzles.crosscheck.scope import Scope
from csp_puzzles.genres.catalogue import GENRES
from csp_puzzles.genres.genre import Genre

_SMALLEST_SIDE, _LARGEST_SIDE = 3, 8


class Case(NamedTuple):
    kind: str
    puzzle: Puzzle


@dataclass
class _Draw:
    """One try at a case. Each method gives None where the try does not turn out to be of its kind."""

    genre: Genre
    side: int
    rng: Rng
    max_size: int

    def unique(
        self, width: int = 0, height: int = 0, percent: int | None = None, odd_rooms: bool = False
    ) -> Puzzle | None:
        width, height = (min(each or self.side, self.max_size) for each in (width, height))
        empty = boards.empty_board(self.genre, width, height, self.rng, odd_rooms)
        return boards.minimal(empty, self.rng, percent)

    def spoilt(self, answers: int, spoil: Callable[[Puzzle, int], Puzzle | None]) -> Puzzle | None:
        puzzle = self.unique()
        return self.having(
            answers, spoil(puzzle, self.rng.pick(list(puzzle.clues))) if puzzle and puzzle.clues else None
        )

    def having(self, answers: int, puzzle: Puzzle | None) -> Puzzle | None:
        return puzzle if puzzle and len(answers_of(puzzle)) == answers else None

    def ambiguous(self) -> Puzzle | None:
        is_full = self.genre.look.keeps_every_number
        return self.spoilt(2, self._renumbered if is_full else lambda puzzle, cell: puzzle.without({cell}))

    def impossible(self) -> Puzzle | None:
        return self.spoilt(0, self._renumbered)

    def _renumbered(self, puzzle: Puzzle, cell: int) -> Puzzle:
        return puzzle.edited({cell: self.rng.pick(self.genre.clue_rule.values(puzzle, cell) or [HIDDEN])})

    def hidden(self) -> Puzzle | None:
        """A `?` on a cell that the answer had shaded, or in a number's place."""
        if not (puzzle := self.unique()):
            return None
        cells = sorted(puzzle.shading) if self.rng.chance(0.5) else list(puzzle.clues)
        return puzzle.edited({self.rng.pick(cells): HIDDEN}) if cells else None

    def walled(self, draw_wall: Callable[[Board, Rng], list[int]], closed: bool) -> Puzzle | None:
        """Numbers that a wall across the board would meet. If not `closed`, so does that wall with a gap."""
        empty = boards.empty_board(self.genre, self.side + self.rng.between(0, 1), self.side, self.rng)
        wall, measure = frozenset(draw_wall(empty.board, self.rng)), self.genre.measure
        if (puzzle := traps_of(self.genre).numbered(empty, wall, self.rng)) and not closed:
            assert measure
            puzzle = puzzle.without(measure.places_reading(puzzle, wall, self.rng.pick(sorted(wall))))
        return self.having(int(not closed), puzzle)

    def thin(self) -> Puzzle | None:
        width, height = self.rng.shuffled([1, self.rng.between(1, self.side + 1)])
        empty = boards.empty_board(self.genre, width, height, self.rng)
        puzzle = boards.minimal(empty, self.rng, self.rng.between(0, 50))
        return puzzle.without(list(puzzle.clues)[: self.rng.between(0, 1)]) if puzzle else None

    def wide(self) -> Puzzle | None:
        return self.unique(self.side + 1, self.side - 1)

    def tall(self) -> Puzzle | None:
        return self.unique(self.side - 1, self.side + 1)


_Maker = Callable[[_Draw], Puzzle | None]

_COMMON: dict[str, _Maker] = {
    "unique": _Draw.unique,
    "ambiguous": _Draw.ambiguous,
    "impossible": _Draw.impossible,
    "chain": partial(_Draw.walled, draw_wall=boards.chain, closed=True),
    "ring": partial(_Draw.walled, draw_wall=boards.ring, closed=True),
    "broken-chain": partial(_Draw.walled, draw_wall=boards.chain, closed=False),
    "broken-ring": partial(_Draw.walled, draw_wall=boards.ring, closed=False),
    "thin": _Draw.thin,
    "wide": _Draw.wide,
    "tall": _Draw.tall,
    "turned": _Draw.wide,  # in fact the last wide or tall case, turned or mirrored
    "no-shaded-cell": partial(_Draw.unique, percent=0),
    "hidden": _Draw.hidden,
}
_TRIES_A_SIDE, _MOST_TRIES_WITHIN_A_SIZE = 30, 1000


def seeded_cases(genres: Sequence[str], count: int, code: str, scope: Scope) -> Iterator[Case]:
    """Every kind in turn, on boards that grow as the run goes on."""
    wanted = {"thin": scope.thin, "hidden": scope.hidden}
    kinds = [
        (genre, kind, maker)
        for genre in map(GENRES.__getitem__, genres)
        for kind, maker in {**_COMMON, **traps_of(genre).kinds}.items()
        if wanted.get(kind, True)
        and kind not in traps_of(genre).left_out
        and (scope.odd_rooms or kind not in traps_of(genre).with_odd_rooms)
    ]
    largest = min(_LARGEST_SIDE, scope.max_size or _LARGEST_SIDE)
    last: dict[str, Puzzle] = {}
    turns, made = cycle(kinds), 0
    given_up: set[tuple[str, str]] = set()
    while made < count and len(given_up) < len(kinds):
        genre, kind, maker = next(turns)
        if (genre.name, kind) in given_up:
            continue
        rng = Rng("case", code, made)
        side = _SMALLEST_SIDE + (largest - _SMALLEST_SIDE + 1) * made // max(count, 2 * len(kinds))
        if kind == "turned":
            upright = last.get(rng.pick(("wide", "tall")))
            puzzle = upright and turned(upright, rng.between(1, 7))
        else:
            puzzle = _draw(genre, maker, side, largest, rng, scope)
        if puzzle is None:
            given_up.add((genre.name, kind))
            continue
        last[kind], made = puzzle, made + 1
        yield Case(kind, puzzle.bare())


def _draw(genre: Genre, maker: _Maker, side: int, largest: int, rng: Rng, scope: Scope) -> Puzzle | None:
    """None for a kind that does not fit within the scope's size, or that the rules do not allow."""
    tries = 0
    # Some kinds need more room than the smallest boards have, and some are rare on large ones.
    while not (puzzle := maker(_Draw(genre, side, rng, scope.max_size or MAX_SIDE))) or not scope.admits(puzzle):
        tries += 1
        if tries == (traps_of(genre).most_tries or (scope.max_size and _MOST_TRIES_WITHIN_A_SIZE)):
            return None
        if tries % _TRIES_A_SIDE == 0:
            side = side + 1 if side < largest else _SMALLEST_SIDE
    return puzzle
