"""Seeded cases, each kind made to catch a mistake that solvers really make."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from csp_puzzles.core.board import Board
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import HIDDEN, Puzzle
from csp_puzzles.crosscheck import boards
from csp_puzzles.crosscheck.boards import answers_of
from csp_puzzles.crosscheck.scope import Scope, has_odd_room
from csp_puzzles.genres import false_numbers, genre_of
from csp_puzzles.genres.parts.making import draw_lie

_SMALLEST_SIDE, _LARGEST_SIDE = 3, 8


class Case(NamedTuple):
    kind: str
    puzzle: Puzzle


@dataclass
class _Draw:
    """One try at a case. Each method gives None where the try does not turn out to be of its kind."""

    genre: str
    side: int
    dice: Dice

    def _empty(self, width: int = 0, height: int = 0, odd_rooms: bool = False) -> Puzzle:
        return boards.empty_board(self.genre, width or self.side, height or self.side, self.dice, odd_rooms)

    def unique(self, width: int = 0, height: int = 0) -> Puzzle | None:
        return boards.minimal(self._empty(width, height), self.dice)

    def _spoilt(self, answers: int, spoil: Callable[[Puzzle, int], Puzzle | None]) -> Puzzle | None:
        """A unique puzzle, changed at one number so that it has this many answers."""
        puzzle = self.unique()
        spoilt = spoil(puzzle, self.dice.pick(list(puzzle.clues))) if puzzle and puzzle.clues else None
        return spoilt if spoilt and len(answers_of(spoilt)) == answers else None

    def ambiguous(self) -> Puzzle | None:
        return self._spoilt(2, lambda puzzle, cell: puzzle.without({cell}))

    def impossible(self) -> Puzzle | None:
        return self._spoilt(0, lambda p, cell: p.edited({cell: self.dice.pick(genre_of(p).values(p.board))}))

    def hidden(self) -> Puzzle | None:
        """A `?` on a cell that the answer had shaded, or in a number's place."""
        if not (puzzle := self.unique()) or not puzzle.answer:
            return None
        cells = sorted(puzzle.answer.shading) if self.dice.chance(0.5) else list(puzzle.clues)
        return puzzle.edited({self.dice.pick(cells): HIDDEN}) if cells else None

    def walled(self, draw_wall: Callable[[Board, Dice], list[int]], closed: bool) -> Puzzle | None:
        """Numbers that a wall across the board would meet. If not `closed`, so does that wall with a gap."""
        empty = self._empty(self.side + self.dice.between(0, 1))
        wall = frozenset(draw_wall(empty.board, self.dice))
        if (puzzle := boards.numbered(empty, wall)) and not closed:
            gap = self.dice.pick(sorted(wall))
            puzzle = puzzle.without(genre_of(puzzle).counters(puzzle.board, wall, gap))
        return puzzle if puzzle and len(answers_of(puzzle)) == (not closed) else None

    def thin(self) -> Puzzle | None:
        sides = self.dice.shuffled([1, self.dice.between(1, self.side + 1)])
        puzzle = boards.minimal(self._empty(sides[0], sides[1]), self.dice, self.dice.between(0, 50))
        return puzzle.without(list(puzzle.clues)[: self.dice.between(0, 1)]) if puzzle else None

    def wide(self) -> Puzzle | None:
        return self.unique(self.side + 1, self.side - 1)

    def tall(self) -> Puzzle | None:
        return self.unique(self.side - 1, self.side + 1)

    def unshaded(self) -> Puzzle | None:
        return boards.minimal(self._empty(), self.dice, shaded_percent=0)

    def two_digits(self) -> Puzzle | None:
        side = self.side + 3
        puzzle = boards.minimal(self._empty(side, side), self.dice, shaded_percent=15)
        return puzzle if puzzle and max(puzzle.numbers.values()) >= max(10, 2 * side - 4) else None

    def odd_rooms(self) -> Puzzle | None:
        puzzle = boards.minimal(self._empty(odd_rooms=True), self.dice)
        return puzzle if puzzle and has_odd_room(puzzle) else None

    def across_rooms(self) -> Puzzle | None:
        if not (puzzle := self.unique()) or not puzzle.answer:
            return None
        shaded, around = puzzle.answer.shading, puzzle.board.neighbours
        beyond = (
            shaded.intersection(around[c]).difference(room)
            for room in puzzle.room_cells
            for c in room
            if c in puzzle.clues
        )
        return puzzle if any(beyond) else None

    def lone_number(self) -> Puzzle | None:
        puzzle = self.unique()
        return puzzle if puzzle and any(len(puzzle.clues.keys() & room) == 1 for room in puzzle.room_cells) else None

    def empty_room(self) -> Puzzle | None:
        return self._spoilt(0, lambda puzzle, _: puzzle.without(self.dice.pick(puzzle.room_cells)))

    def miscounted_liars(self, second: bool) -> Puzzle | None:
        """No answer, though one shading fails only by a room with a second false number, or with none."""

        def spoil(puzzle: Puzzle, cell: int) -> Puzzle | None:
            shaded = puzzle.answer.shading if puzzle.answer else frozenset()
            if second == (cell in false_numbers(puzzle, shaded)):
                return None
            truth = genre_of(puzzle).count(puzzle.board, shaded, cell)
            return puzzle.edited({cell: draw_lie(puzzle.board, shaded, cell, self.dice) if second else truth})

        return self._spoilt(0, spoil)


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
    "no-shaded-cell": _Draw.unshaded,
    "hidden": _Draw.hidden,
}
_KINDS: dict[str, dict[str, _Maker]] = {
    "kuromasu": {**_COMMON, "two-digits": _Draw.two_digits},
    "usowan": {
        **_COMMON,
        "across-rooms": _Draw.across_rooms,
        "lone-number": _Draw.lone_number,
        "two-liars": partial(_Draw.miscounted_liars, second=True),
        "no-liar": partial(_Draw.miscounted_liars, second=False),
        "empty-room": _Draw.empty_room,
        "odd-rooms": _Draw.odd_rooms,
    },
}
_TRIES_A_SIDE = 30


def seeded_cases(genres: Sequence[str], count: int, code: str, scope: Scope) -> Iterator[Case]:
    """Every kind in turn, on boards that grow as the run goes on."""
    wanted = {"thin": scope.thin, "hidden": scope.hidden, "odd-rooms": scope.odd_rooms}
    kinds = [(genre, kind) for genre in genres for kind in _KINDS[genre] if wanted.get(kind, True)]
    last: dict[str, Puzzle] = {}
    for place, (genre, kind) in enumerate(islice(cycle(kinds), count)):
        dice = Dice("case", code, place)
        side = _SMALLEST_SIDE + (_LARGEST_SIDE - _SMALLEST_SIDE + 1) * place // max(count, 2 * len(kinds))
        last[kind] = (
            _turned(last[dice.pick(("wide", "tall"))], dice)
            if kind == "turned"
            else _draw(genre, kind, side, dice, scope)
        )
        yield Case(kind, last[kind].bare())


def _draw(genre: str, kind: str, side: int, dice: Dice, scope: Scope) -> Puzzle:
    tries = 0
    # Some kinds need more room than the smallest boards have, and some are rare on large ones.
    while not (puzzle := _KINDS[genre][kind](_Draw(genre, side, dice))) or not scope.admits(puzzle):
        tries += 1
        if tries % _TRIES_A_SIDE == 0:
            side = side + 1 if side < _LARGEST_SIDE else _SMALLEST_SIDE
    return puzzle


def _turned(puzzle: Puzzle, dice: Dice) -> Puzzle:
    turn = dice.between(1, 7)
    rows, cols = range(puzzle.height), range(puzzle.width)
    return boards.picked(puzzle, rows[:: -1 if turn & 1 else 1], cols[:: -1 if turn & 2 else 1], flipped=turn > 3)
