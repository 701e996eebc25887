"""This module defines the kinds of case. Each is made to catch a mistake that solvers really make.

A kind is a function that makes one random attempt, and returns None where the board is not of that kind.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN, number_in
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosschecking import boards
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.all_different.constraint import ALL_DIFFERENT
from csp_puzzles.rules.liars.constraint import LIARS
from csp_puzzles.rules.liars.numbering import draw_lie
from csp_puzzles.rules.room_count.constraint import ROOM_COUNT
from csp_puzzles.rules.sight.constraint import SIGHT

LEAST_LARGE_SIDE = 12
WITH_ODD_ROOMS = ("odd-rooms", "returning-run")

_Wall = Callable[[Board, Rng], list[int]]


@dataclass
class Attempt:
    """This is one attempt at a case of about `side` cells a side. Its methods make the kinds."""

    genre: Genre
    side: int
    rng: Rng
    max_size: int

    def unique(
        self, width: int = 0, height: int = 0, percent: int | None = None, odd_rooms: bool = False
    ) -> Puzzle | None:
        """Return a puzzle with no spare number and its answer stored. `percent` is the share of shaded cells."""
        width, height = (min(each or self.side, self.max_size) for each in (width, height))
        return boards.minimal(boards.empty_board(self.genre, width, height, self.rng, odd_rooms), self.rng, percent)

    def unique_where(self, holds: Callable[[Puzzle], object]) -> Puzzle | None:
        puzzle = self.unique()
        return puzzle if puzzle and holds(puzzle) else None

    def zero(self) -> Puzzle | None:
        """In some declared genres, only a room of one cell can hold a 0."""
        puzzle = self.unique(odd_rooms=self.genre.has_rooms and self.rng.chance(0.5))
        return puzzle if puzzle and _has_zero(puzzle) else None

    def mutated(self, answers: int, mutate: Callable[[Puzzle, int], Puzzle | None]) -> Puzzle | None:
        """Change a unique puzzle at one numbered cell so that it has this many answers, where 2 stands for several."""
        puzzle = self.unique()
        return _if_it_has(
            answers, mutate(puzzle, self.rng.pick(list(puzzle.clues))) if puzzle and puzzle.clues else None
        )

    def ambiguous(self) -> Puzzle | None:
        if self.genre.has_circles:  # no circle can go without changing other numbers
            empty = boards.empty_board(self.genre, self.side, self.side, self.rng)
            shaded = boards.random_answer(empty, self.genre.profile.shaded_percent, self.rng)
            return None if shaded is None else _if_it_has(2, boards.numbered(empty, shaded, self.rng))
        is_full = self.genre.sites.are_all_numbered
        return self.mutated(2, self._renumbered if is_full else lambda puzzle, cell: puzzle.without({cell}))

    def impossible(self) -> Puzzle | None:
        return self.mutated(0, self._renumbered)

    def _renumbered(self, puzzle: Puzzle, cell: int) -> Puzzle:
        return puzzle.edited({cell: self.rng.pick(self.genre.clue_scheme.values(puzzle, cell) or [HIDDEN])})

    def hidden(self) -> Puzzle | None:
        """Put a `?` on a cell that the answer had shaded, or in a number's place."""
        if not (puzzle := self.unique()):
            return None
        cells = sorted(puzzle.shading) if self.rng.chance(0.5) else list(puzzle.clues)
        return puzzle.edited({self.rng.pick(cells): HIDDEN}) if cells else None

    def walled(self, draw_wall: _Wall, closed: bool) -> Puzzle | None:
        """Number the board to fit a wall of shaded cells that cuts it. If not `closed`, one gap in it fits too."""
        empty = boards.empty_board(self.genre, self.side + self.rng.between(0, 1), self.side, self.rng)
        wall, measure = frozenset(draw_wall(empty.board, self.rng)), self.genre.measure
        if (puzzle := boards.numbered(empty, boards.around_wall(empty, wall), self.rng)) and not closed:
            assert measure
            puzzle = puzzle.without(measure.places_reading(puzzle, wall, self.rng.pick(sorted(wall))))
        return _if_it_has(int(not closed), puzzle)

    def thin(self) -> Puzzle | None:
        width, height = self.rng.shuffled([1, self.rng.between(1, self.side + 1)])
        empty = boards.empty_board(self.genre, width, height, self.rng)
        if self.genre.has_circles:  # few of these are unique, since a shaded end hides nothing
            return boards.numbered(empty, frozenset(), self.rng)
        puzzle = boards.minimal(empty, self.rng, self.rng.between(0, 50))
        return puzzle.without(list(puzzle.clues)[: self.rng.between(0, 1)]) if puzzle else None

    def wide(self) -> Puzzle | None:
        return self.unique(self.side + 1, self.side - 1)

    def tall(self) -> Puzzle | None:
        return self.unique(self.side - 1, self.side + 1)

    def odd_rooms(self) -> Puzzle | None:
        """Draw rooms of any shape. Declared rules may leave these no answer, which a solver must then find out."""
        puzzle = self.unique(odd_rooms=True)
        if not (puzzle or has_own_kinds(self.genre)):
            puzzle = boards.empty_board(self.genre, self.side, self.side, self.rng, odd_rooms=True)
        return puzzle if puzzle and boards.has_odd_room(puzzle) else None

    def two_digits(self) -> Puzzle | None:
        side = self.side + 3
        puzzle = self.unique(side, side, percent=15)
        return puzzle if puzzle and max(puzzle.numbers.values()) >= max(10, 2 * side - 4) else None

    def miscounted_liars(self, second: bool) -> Puzzle | None:
        """Leave no answer, though one shading fails only by a room with a second false number, or with none."""

        def mutate(puzzle: Puzzle, cell: int) -> Puzzle | None:
            shaded = puzzle.shading
            if second == (cell in LIARS.false_numbers(puzzle, shaded)):
                return None
            value = draw_lie(puzzle, shaded, cell, self.rng) if second else LIARS.true_value(puzzle, shaded, cell)
            return puzzle.edited({cell: value})

        return self.mutated(0, mutate)

    def empty_room(self) -> Puzzle | None:
        return self.mutated(0, lambda puzzle, _: puzzle.without(self.rng.pick(puzzle.room_cells)))

    def returning_run(self) -> Puzzle:
        """Leave no answer, only because a run crosses a room that lies within another, and comes back."""
        inner = self.rng.between(1, self.side - 2) * self.side + self.rng.between(1, self.side - 2)
        rooms = [int(cell == inner) for cell in range(self.side**2)]
        return blank(self.genre.name, self.side, self.side, rooms).with_clues({0: 0, inner: 0})

    def lone_shaded(self) -> Puzzle | None:
        """Leave several answers, which differ only in a cell whose number is not repeated."""
        return self.mutated(2, lambda puzzle, _: puzzle.edited({self.rng.pick(sorted(puzzle.shading)): self.side + 1}))

    def large(self) -> Puzzle | None:
        """Number every place of a large board. So few cells are shaded that some lines of sight cross all of it."""
        empty = self._large_board()
        shaded = boards.random_answer(empty, 100 if self.genre.sites.are_all_numbered else 6, self.rng)
        return None if shaded is None else boards.numbered(empty, shaded, self.rng)

    def long_wall(self, closed: bool) -> Puzzle | None:
        """Number a large board to fit a long wall that cuts it or, if not `closed`, that has one gap."""
        empty = self._large_board()
        wall = max((self.rng.pick((boards.chain, boards.ring))(empty.board, self.rng) for _ in range(8)), key=len)
        shaded = boards.around_wall(empty, frozenset(wall if closed else self.rng.shuffled(wall)[1:]))
        is_cut = len(empty.board.regions(set(range(empty.board.size)) - shaded)) > 1
        return boards.numbered(empty, shaded, self.rng) if is_cut == closed else None

    def _large_board(self) -> Puzzle:
        width, height = self.rng.shuffled([self.side, self.rng.between(LEAST_LARGE_SIDE, self.side)])
        return boards.large_board(self.genre, width, height, self.rng)


Kind = Callable[[Attempt], Puzzle | None]


def _if_it_has(answers: int, puzzle: Puzzle | None) -> Puzzle | None:
    return puzzle if puzzle and len(boards.answers_of(puzzle)) == answers else None


def _counts_across_rooms(puzzle: Puzzle) -> bool:
    around = puzzle.board.neighbours
    return any(puzzle.shading.intersection(around[cell]).difference(puzzle.room_of(cell)) for cell in puzzle.clues)


def _has_zero(puzzle: Puzzle) -> bool:
    return 0 in map(number_in, puzzle.clues.values())


def _has_lone_number(puzzle: Puzzle) -> bool:
    return any(len(puzzle.clues.keys() & room) == 1 for room in puzzle.room_cells)


_COMMON: dict[str, Kind] = {
    "unique": Attempt.unique,
    "ambiguous": Attempt.ambiguous,
    "impossible": Attempt.impossible,
    "chain": partial(Attempt.walled, draw_wall=boards.chain, closed=True),
    "ring": partial(Attempt.walled, draw_wall=boards.ring, closed=True),
    "broken-chain": partial(Attempt.walled, draw_wall=boards.chain, closed=False),
    "broken-ring": partial(Attempt.walled, draw_wall=boards.ring, closed=False),
    "thin": Attempt.thin,
    "wide": Attempt.wide,
    "tall": Attempt.tall,
    "turned": Attempt.wide,  # in fact the last wide or tall case, turned or mirrored
    "no-shaded-cell": partial(Attempt.unique, percent=0),
    "hidden": Attempt.hidden,
}
_SHADED_NUMBER = partial(Attempt.unique_where, holds=lambda puzzle: puzzle.shading.intersection(puzzle.clues))
_BY_RULE: dict[object, dict[str, Kind]] = {
    SIGHT: {"two-digits": Attempt.two_digits},
    LIARS: {
        "across-rooms": partial(Attempt.unique_where, holds=_counts_across_rooms),
        "lone-number": partial(Attempt.unique_where, holds=_has_lone_number),
        "two-liars": partial(Attempt.miscounted_liars, second=True),
        "no-liar": partial(Attempt.miscounted_liars, second=False),
        "empty-room": Attempt.empty_room,
        "odd-rooms": Attempt.odd_rooms,
    },
    ROOM_COUNT: {
        "returning-run": Attempt.returning_run,
        "shaded-number": _SHADED_NUMBER,
        "zero": partial(Attempt.unique_where, holds=_has_zero),
        "odd-rooms": Attempt.odd_rooms,
    },
    ALL_DIFFERENT: {"lone-shaded": Attempt.lone_shaded},
}


def has_own_kinds(genre: Genre) -> bool:
    """Say whether the genre's rule has kinds of its own. Of any other, it is not known which kinds it allows."""
    return boards.plain_scheme(genre) in _BY_RULE


def small_kinds(genre: Genre) -> dict[str, Kind]:
    if (rule := boards.plain_scheme(genre)) in _BY_RULE:
        kinds = _COMMON | _BY_RULE[rule]
        # Where numbers must differ, some cell can always be shaded, and a twin could stand in for each cell of a wall.
        left_out = ["no-shaded-cell", "chain", "ring", "broken-chain", "broken-ring"] if rule is ALL_DIFFERENT else []
    else:
        kinds = _COMMON | {"shaded-number": _SHADED_NUMBER, "zero": Attempt.zero, "odd-rooms": Attempt.odd_rooms}
        has_zero = genre.numbers is None or 0 in genre.numbers
        applies = {"shaded-number": not genre.numbers_settle_cells, "zero": has_zero, "odd-rooms": genre.has_rooms}
        left_out = ["broken-chain", "broken-ring", *[name for name in applies if not applies[name]]]
    return {name: kind for name, kind in kinds.items() if name not in left_out}


def large_kinds(genre: Genre) -> dict[str, Kind]:
    """Return the large kinds. The numbers of a room, or numbers that must differ, force no wall."""
    if genre.numbers_rooms or genre.sites.are_all_numbered:
        return {"large": Attempt.large}
    walls = {
        "long-wall": partial(Attempt.long_wall, closed=True),
        "long-detour": partial(Attempt.long_wall, closed=False),
    }
    return {"large": Attempt.large, **walls}
