"""`Puzzle`, the immutable value that every part of the package passes around."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.board import Board, Cell, Edge, Shading, board_of, check_size, rows_of
from csp_puzzles.core.clues import HIDDEN, MAX_NUMBER, Clue, is_clue
from csp_puzzles.core.errors import InputError, UnreachableError, quoted
from csp_puzzles.core.layout import Layout, layout_of
from csp_puzzles.core.liars import LIARS, with_current_liars, without_liars
from csp_puzzles.core.registry import REGISTERED, genre_name
from csp_puzzles.core.rooms import (
    LooseBorders,
    Rooms,
    as_loose_borders,
    border_name,
    check_rooms_stay_whole,
    edges_between,
    rooms_labelled,
)
from csp_puzzles.core.traits import Traits


@dataclass(frozen=True)
class Puzzle:
    """A printed board, with whatever was stored beside it. Lists are accepted in place of the tuples.

    Rooms are numbered from 0 in reading order, whatever labels were given, and a room's own number stands in its first
    cell. `id` and `extra` (the record's other keys) take no part in comparisons.

    `loose_borders` are borders that end inside a room, each as the two cells that it stands between.
    """

    genre: str
    grid: tuple[tuple[Clue | None, ...], ...]
    rooms: tuple[tuple[int, ...], ...] | None = None
    answer: Answer | None = None
    id: str | int | None = field(default=None, compare=False)
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)
    dots: tuple[Cell, ...] = ()
    loose_borders: LooseBorders = ()

    if TYPE_CHECKING:  # the fields hold tuples, but any sequences may be given

        def __init__(
            self,
            genre: str,
            grid: Sequence[Sequence[Clue | None]],
            rooms: Sequence[Sequence[int | str]] | None = None,
            answer: Answer | None = None,
            id: str | int | None = None,
            extra: Mapping[str, Any] = ...,
            dots: Sequence[Sequence[int]] = (),
            loose_borders: Sequence[Sequence[Sequence[int]]] = (),
        ) -> None: ...

    def __post_init__(self) -> None:
        self._set("genre", genre_name(self.genre))
        self._set("grid", _rows("grid", self.grid))
        check_size(len(self.grid[0]) if self.grid else 0, len(self.grid))
        self._check_shape("grid", self.grid)
        if not self._has_plain_numbers:
            for cell, clue in self.clues.items():
                if not is_clue(clue, self.traits.has_arrows):
                    raise InputError(
                        f"{self.board.name(cell)} holds {quoted(clue)}: "
                        f'a cell is empty, a whole number from 0 to {MAX_NUMBER} or "?"'
                        + (', perhaps with an arrow, as in "3↑"' if self.traits.has_arrows else "")
                    )
        has_rooms = self.rooms is not None
        if has_rooms != self.traits.has_rooms:
            raise InputError(f"{self.traits.a_title} {'needs' if self.rooms is None else 'has no'} rooms")
        if self.rooms is not None:
            rooms = _rows("room grid", self.rooms)
            self._check_shape("room grid", rooms)
            if not isinstance(self.rooms, Rooms):
                self._set("rooms", rooms_labelled(self.board, list(chain(*rooms))))
        if self.loose_borders != ():
            self._normalise_loose_borders()
        if self.traits.numbers_rooms:
            self._move_numbers_to_first_cells()
        self._check_stored()

    def _check_stored(self) -> None:
        if self.answer is not None:
            if not isinstance(self.answer, Answer):
                raise InputError(f"the answer is {quoted(self.answer)}: give Answer(rows)")
            self._check_shape("answer", self.answer.rows)
        if not self.board.holds_cells(self.dots):
            raise InputError("the dots must be a list of [row, column] on the board, counted from 0")
        self._set("dots", tuple(sorted(set(map(tuple, self.dots)))))
        if LIARS in self.extra:
            cells, board_and_answer = self.extra[LIARS], (self.genre, self.grid, self.rooms, self.answer)
            are_cells = self.traits.has_false_numbers and self.board.holds_cells(cells) and bool(cells)
            self._set("extra", with_current_liars(self.extra, board_and_answer, are_cells))

    @staticmethod
    def from_dict(record: Mapping[str, Any]) -> "Puzzle":
        """Return the puzzle of a JSON record."""
        from csp_puzzles.formats.record import from_dict

        return from_dict(record)

    def to_dict(self) -> dict[str, Any]:
        """Return the puzzle's JSON record."""
        from csp_puzzles.formats.record import to_dict

        return to_dict(self)

    @property
    def traits(self) -> Traits:
        return REGISTERED[self.genre]

    @property
    def width(self) -> int:
        return len(self.grid[0])

    @property
    def height(self) -> int:
        return len(self.grid)

    @cached_property
    def board(self) -> Board:
        return board_of(len(self.grid[0]), len(self.grid))

    @cached_property
    def layout(self) -> Layout:
        circles = frozenset(self.clues) if self.traits.has_circles else None
        return layout_of(self.board, self.rooms, circles, self.loose_edges)

    @cached_property
    def clues(self) -> Mapping[int, Clue]:
        """The clue of each numbered cell, `?` included."""
        return {index: clue for index, clue in enumerate(chain(*self.grid)) if clue is not None}

    @cached_property
    def _has_plain_numbers(self) -> bool:
        """Whether every clue is a valid number. That is the usual case, and this test is far quicker than a loop."""
        values: Collection[Any] = self.clues.values()
        return set(map(type, values)) == {int} and min(values) >= 0 and max(values) <= MAX_NUMBER

    @cached_property
    def numbers(self) -> Mapping[int, Any]:
        """The number of each cell that shows one: an `int`, or text where it has an arrow."""
        if self._has_plain_numbers:
            return self.clues
        return {index: clue for index, clue in self.clues.items() if isinstance(clue, int) or clue[0] != HIDDEN}

    @cached_property
    def hidden(self) -> frozenset[int]:
        """The cells that hold a `?`."""
        return frozenset(self.clues.keys() - self.numbers.keys())

    @property
    def never_shaded(self) -> Collection[int]:
        """The cells that are unshaded because they are numbered."""
        return () if self.traits.shades_numbers else self.clues.keys()

    @property
    def always_shaded(self) -> Collection[int]:
        """The cells that are shaded because they are numbered."""
        return self.clues.keys() if self.traits.always_shades_numbers else ()

    @property
    def bare_black(self) -> Collection[int]:
        """The cells that are always shaded and hold a `?`, which is drawn as an empty black cell."""
        return {cell for cell in self.always_shaded if self.clues[cell] == HIDDEN}

    @property
    def given_cells(self) -> Collection[int]:
        """The cells that are known to be shaded, or known to be unshaded, because they are numbered."""
        return self.never_shaded or self.always_shaded

    @property
    def removable(self) -> Collection[int]:
        """The cells that hold something that `without_numbers` would remove."""
        return self.numbers.keys() if self.traits.has_circles else self.clues.keys()

    def clues_against(self, shaded: Shading) -> Shading:
        """Return the numbered cells to which this shading gives a shade that they may not have."""
        return shaded.intersection(self.never_shaded) or frozenset(self.always_shaded) - shaded

    @property
    def room_cells(self) -> tuple[tuple[int, ...], ...]:
        return self.rooms.cells if isinstance(self.rooms, Rooms) else ()

    @property
    def room_labels(self) -> tuple[int, ...]:
        """The room of each cell, in reading order."""
        return self.rooms.labels if isinstance(self.rooms, Rooms) else ()

    def room_of(self, cell: int) -> tuple[int, ...]:
        assert isinstance(self.rooms, Rooms)
        return self.rooms.cells[self.rooms.labels[cell]]

    @property
    def loose_edges(self) -> frozenset[Edge]:
        """The edges on which the loose borders lie."""
        return frozenset([(self.board.index(one), self.board.index(other)) for one, other in self.loose_borders])

    @cached_property
    def borders(self) -> frozenset[Edge]:
        """The edges that have a thick line: those between two rooms, and the loose borders."""
        if self.rooms is None:
            return frozenset()
        labels = self.room_labels
        return self.loose_edges.union((a, b) for a, b in chain(*self.board.edges) if labels[a] != labels[b])

    @property
    def shading(self) -> Shading:
        """The stored shading, which may be incomplete or wrong."""
        return self.answer.shading if self.answer else frozenset()

    @property
    def dotted(self) -> frozenset[int]:
        return frozenset(map(self.board.index, self.dots))

    def with_clues(self, clues: Mapping[int, Clue]) -> Self:
        return replace(self, grid=rows_of(list(map(clues.get, range(self.board.size))), self.width))

    def edited(self, edits: Mapping[int, Clue | None]) -> Self:
        """Return the puzzle with these cells set. A cell that maps to None is emptied."""
        return self.with_clues({cell: clue for cell, clue in {**self.clues, **edits}.items() if clue is not None})

    def with_stored(self, **fields: Any) -> Self:
        """Return the puzzle with another `answer`, `id`, `extra` or `dots`. Its board is not checked again."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), **fields)
        other._check_stored()
        return other

    def with_shading(self, shaded: Iterable[int] | None) -> Self:
        return self.with_stored(answer=None if shaded is None else Answer.of(self.board, shaded))

    def without(self, cells: Collection[int]) -> Self:
        return self.with_clues({cell: clue for cell, clue in self.clues.items() if cell not in cells})

    def without_numbers(self, cells: Collection[int]) -> Self:
        """Return the puzzle with these numbers removed. A circle stays, since other numbers depend on it."""
        return self.edited(dict.fromkeys(cells, HIDDEN)) if self.traits.has_circles else self.without(cells)

    def unmarked(self) -> Self:
        return self.with_stored(answer=None, dots=(), extra=without_liars(self.extra))

    def bare(self) -> Self:
        """Return the printed puzzle alone, with nothing stored beside it."""
        return self.with_stored(answer=None, id=None, extra={}, dots=())

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _check_shape(self, what: str, rows: Sequence[Sequence[object]]) -> None:
        if len(rows) != self.height:
            raise InputError(f"the {what} has {len(rows)} rows, but the grid has {self.height}")
        for number, row in enumerate(rows, 1):
            if len(row) != self.width:
                raise InputError(f"row {number} of the {what} has {len(row)} cells, but the grid is {self.width} wide")

    def _normalise_loose_borders(self) -> None:
        """Sort the loose borders. One that stands between two rooms is left out, since the rooms already draw it."""
        board, labels = self.board, self.room_labels
        loose = {(a, b) for a, b in edges_between(board, self.loose_borders) if not labels or labels[a] == labels[b]}
        if loose:
            name, title = border_name(board, min(loose)), self.traits.a_title
            if not isinstance(self.rooms, Rooms):
                raise InputError(f"{title} has no rooms, so {name} cannot stand")
            if not self.traits.takes_loose_borders:
                raise InputError(f"{name} ends inside a room, which {title} does not allow")
            check_rooms_stay_whole(board, self.rooms, loose)
        self._set("loose_borders", as_loose_borders(board, loose))

    def _move_numbers_to_first_cells(self) -> None:
        clues: dict[int, Clue] = {self.room_of(cell)[0]: HIDDEN for cell in self.clues}
        given: dict[int, int] = {}
        for cell, value in self.clues.items():
            if value != HIDDEN:
                first, name = self.room_of(cell)[0], self.board.name
                if given.setdefault(first, cell) != cell:
                    raise InputError(
                        f"one room has numbers at {name(given[first])} and {name(cell)}: "
                        f"{self.traits.a_title} room holds one number or none"
                    )
                clues[first] = value
        if clues != self.clues:
            self._set("grid", rows_of(list(map(clues.get, range(self.board.size))), self.width))
            self._set("clues", dict(sorted(clues.items())))


class UnfilledError(UnreachableError):
    """A failure to fill a draft. `best` is the closest attempt, which leaves the `open` cells undetermined."""

    def __init__(self, message: str, best: Puzzle, open: tuple[Cell, ...]) -> None:
        super().__init__(message, best, open)
        self.best, self.open = best, open


def _rows(what: str, rows: Iterable[Iterable[Any]]) -> tuple[tuple[Any, ...], ...]:
    try:
        return tuple(map(tuple, rows))
    except TypeError:
        raise InputError(f"the {what} must be a list of rows, each a list of cells") from None


def blank(genre: str, width: int, height: int, rooms: Sequence[int] | None = None) -> Puzzle:
    """Return a board with no numbers. `rooms` has a label for each cell in reading order."""
    return Puzzle(genre, ((None,) * width,) * height, None if rooms is None else rows_of(rooms, width))


def check_is_puzzle(value: object) -> None:
    """Reject anything but a `Puzzle`, since a link or the iterator from `load` is easily passed by mistake."""
    if not isinstance(value, Puzzle):
        way = "read it first, with next(load(...))" if isinstance(value, str) else "pass one puzzle at a time"
        raise InputError(f"a Puzzle is needed here, not a {type(value).__name__}: {way}")
