"""The small and the large kinds of case. Each is made to catch a mistake that solvers really make.

A kind is a function that makes one random draw, and returns None where the board is not of that kind.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.crosschecking import boards
from csp_puzzles.crosschecking.scope import Scope, has_odd_room
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.all_different.constraint import ALL_DIFFERENT
from csp_puzzles.rules.liars.constraint import LIARS
from csp_puzzles.rules.room_count.constraint import ROOM_COUNT
from csp_puzzles.rules.sight.constraint import SIGHT

MIN_LARGE_SIDE = 12
_LONGEST_SIDE = 24


@dataclass
class Draw:
    """One try at a case of about `side` cells a side. Its methods make the kinds."""

    genre: Genre
    side: int
    rng: Rng
    scope: Scope
    kept: dict[str, list[Puzzle]]
    """The puzzles of each genre that later cases of the run may start from."""

    def unique(
        self, width: int = 0, height: int = 0, percent: int | None = None, odd_rooms: bool = False
    ) -> Puzzle | None:
        """Return a puzzle with no spare number and its answer stored. `percent` is the share of shaded cells."""
        empty = boards.empty_board(self.genre, width or self.side, height or self.side, self.rng, odd_rooms)
        return boards.minimal(empty, self.rng, percent)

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
        """Put a `?` on a cell that the answer had shaded, or in the place of a number, perhaps a false one."""
        if not (puzzle := self.unique()):
            return None
        false = self.genre.clue_scheme.false_numbers(puzzle, puzzle.shading)
        cells = self.rng.pick([sorted(puzzle.shading), list(puzzle.clues), false or list(puzzle.clues)])
        return puzzle.edited({self.rng.pick(cells): HIDDEN}) if cells else None

    def walled(self) -> Puzzle | None:
        """Number the board to fit a ring or a chain of shaded cells that cuts it, and leave it no answer."""
        empty = boards.empty_board(self.genre, self.side, self.side, self.rng)
        wall = frozenset(self.rng.pick((boards.chain, boards.ring))(empty.board, self.rng))
        return _if_it_has(0, boards.numbered(empty, boards.around_wall(empty, wall), self.rng))

    def thin(self) -> Puzzle | None:
        width, height = self.rng.shuffled([1, self.rng.between(1, self.side + 1)])
        empty = boards.empty_board(self.genre, width, height, self.rng)
        if self.genre.has_circles:  # few of these are unique, since a shaded end hides nothing
            return boards.numbered(empty, frozenset(), self.rng)
        puzzle = boards.minimal(empty, self.rng, self.rng.between(0, 50))
        if not puzzle or self.genre.sites.are_all_numbered:
            return puzzle
        return puzzle.without(list(puzzle.clues)[: self.rng.between(0, 1)])

    def oblong(self) -> Puzzle | None:
        width, height = self.rng.shuffled([self.side, self.rng.between(2, self.side - 1)])
        return self.unique(width, height)

    def long(self) -> Puzzle | None:
        """Number a board that is over twice as long as it is wide, where that fits. Any rooms may be long too."""
        longest = self.scope.max_size or _LONGEST_SIDE
        short = self.rng.between(2, max(2, min(5, (longest - 1) // 2)))
        width, height = self.rng.shuffled([short, self.rng.between(min(2 * short + 1, longest), longest)])
        return self._numbered(boards.empty_board(self.genre, width, height, self.rng, max_room=6 * short), 100)

    def odd_rooms(self) -> Puzzle | None:
        """Draw rooms of any shape. Declared rules may leave these no answer, which a solver must then find out."""
        puzzle = self.unique(odd_rooms=True)
        if not puzzle and boards.plain_scheme(self.genre) not in _BY_RULE:
            puzzle = boards.empty_board(self.genre, self.side, self.side, self.rng, odd_rooms=True)
        return puzzle if puzzle and has_odd_room(puzzle) else None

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
        return self._numbered(self._large_board(), 100 if self.genre.sites.are_all_numbered else 6)

    def _numbered(self, empty: Puzzle, shaded_percent: int) -> Puzzle | None:
        shaded = boards.random_answer(empty, shaded_percent, self.rng)
        return None if shaded is None else boards.numbered(empty, shaded, self.rng)

    def long_wall(self, closed: bool) -> Puzzle | None:
        """Number a large board to fit a long wall that cuts it or, if not `closed`, that has one gap."""
        empty = self._large_board()
        wall = max((self.rng.pick((boards.chain, boards.ring))(empty.board, self.rng) for _ in range(8)), key=len)
        shaded = boards.around_wall(empty, frozenset(wall if closed else self.rng.shuffled(wall)[1:]))
        is_cut = len(empty.board.regions(set(range(empty.board.size)) - shaded)) > 1
        return boards.numbered(empty, shaded, self.rng) if is_cut == closed else None

    def _large_board(self) -> Puzzle:
        least = self.side if "oblong" in self.scope.excluded else MIN_LARGE_SIDE
        width, height = self.rng.shuffled([self.side, self.rng.pick([self.side, self.rng.between(least, self.side)])])
        return boards.large_board(self.genre, width, height, self.rng)


Kind = Callable[[Draw], Puzzle | None]


def _if_it_has(answers: int, puzzle: Puzzle | None) -> Puzzle | None:
    return puzzle if puzzle and len(boards.answers_of(puzzle)) == answers else None


_BY_RULE: dict[object, dict[str, Kind]] = {
    SIGHT: {},
    LIARS: {"empty-room": Draw.empty_room},
    ROOM_COUNT: {"returning-run": Draw.returning_run},
    ALL_DIFFERENT: {"lone-shaded": Draw.lone_shaded},
}


def small_kinds(genre: Genre) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {
        "unique": Draw.unique,
        "ambiguous": Draw.ambiguous,
        "impossible": Draw.impossible,
        "thin": Draw.thin,
        "oblong": Draw.oblong,
        "long": Draw.long,
        "hidden": Draw.hidden,
    }
    rule = boards.plain_scheme(genre)
    # Where numbers must differ, some cell can always be shaded, and a twin could stand in for each cell of a wall.
    if rule is not ALL_DIFFERENT:
        kinds |= {"wall": Draw.walled, "no-shaded-cell": partial(Draw.unique, percent=0)}
    if genre.has_rooms:
        kinds["odd-rooms"] = Draw.odd_rooms
    return kinds | _BY_RULE.get(rule, {})


def large_kinds(genre: Genre) -> dict[str, Kind]:
    """Return the large kinds. The numbers of a room, or numbers that must differ, force no wall."""
    if genre.numbers_rooms or genre.sites.are_all_numbered:
        return {"large": Draw.large}
    walls = {
        "long-wall": partial(Draw.long_wall, closed=True),
        "long-detour": partial(Draw.long_wall, closed=False),
    }
    return {"large": Draw.large, **walls}
