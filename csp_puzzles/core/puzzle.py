"""The frozen values that every part passes around."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, Final, Literal, Self, TypeVar

from csp_puzzles.core.board import Board, Cell, Shading, board_of, cell_name, check_size
from csp_puzzles.core.errors import InputError, quoted

HIDDEN: Final = "?"
MAX_NUMBER = 999_999

Clue = int | Literal["?"]
T = TypeVar("T")

_GENRE_NAMES = {"kuromasu": "kuromasu", "kurodoko": "kuromasu", "usowan": "usowan", "usoone": "usowan"}


def find_genre(name: str) -> str | None:
    return _GENRE_NAMES.get(name.strip().lower())


def genre_name(name: object) -> str:
    if isinstance(name, str) and (genre := find_genre(name)):
        return genre
    raise InputError(f"the genre {quoted(name)} is not supported: use kuromasu or usowan")


def rows_of(cells: Sequence[T], width: int) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(cells[start : start + width]) for start in range(0, len(cells), width))


@dataclass(frozen=True)
class Answer:
    """A shading: one string a row, `#` for shaded and `.` for unshaded."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(self.rows))
        for number, row in enumerate(self.rows, 1):
            if not isinstance(row, str) or row.strip("#."):
                raise InputError(f"row {number} of the answer is {quoted(row)}: use a string of # and .")

    @classmethod
    def of(cls, board: Board, shaded: Iterable[int]) -> Self:
        cells = ["."] * board.size
        for cell in shaded:
            cells[cell] = "#"
        return cls(tuple(map("".join, rows_of(cells, board.width))))

    @cached_property
    def shading(self) -> Shading:
        return frozenset([index for index, mark in enumerate("".join(self.rows)) if mark == "#"])

    @property
    def shaded(self) -> tuple[Cell, ...]:
        return tuple(divmod(index, len(self.rows[0])) for index in sorted(self.shading))

    def __str__(self) -> str:
        return "\n".join(self.rows)


@dataclass(frozen=True)
class Puzzle:
    """A printed puzzle and what was stored with it. Lists are accepted for the tuples.

    Rooms are numbered from 0 in reading order, whatever labels were given. `id` and `extra` (the
    record's other keys) take no part in comparisons.
    """

    genre: str
    grid: tuple[tuple[Clue | None, ...], ...]
    rooms: tuple[tuple[int, ...], ...] | None = None
    answer: Answer | None = None
    id: str | int | None = field(default=None, compare=False)
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "genre", genre_name(self.genre))
        check_size(len(self.grid[0]) if self.grid else 0, len(self.grid))
        object.__setattr__(self, "grid", tuple(map(tuple, self.grid)))
        self._check_shape("grid", self.grid)
        for index, clue in self.clues.items():
            if clue != HIDDEN and (type(clue) is not int or not 0 <= clue <= MAX_NUMBER):
                raise InputError(
                    f"{cell_name(divmod(index, self.width))} holds {quoted(clue)}: "
                    f'a cell is empty, a whole number from 0 to {MAX_NUMBER} or "?"'
                )
        if (self.rooms is None) == (self.genre == "usowan"):
            raise InputError("a Usowan needs rooms" if self.rooms is None else "a Kuromasu has no rooms")
        if self.rooms is not None:
            self._number_rooms(self.rooms)
        if self.answer is not None:
            self._check_shape("answer", self.answer.rows)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def board(self) -> Board:
        return board_of(self.width, self.height)

    @cached_property
    def clues(self) -> Mapping[int, Clue]:
        """The numbered cells, `?` included."""
        return {index: clue for index, clue in enumerate(chain(*self.grid)) if clue is not None}

    @cached_property
    def numbers(self) -> Mapping[int, int]:
        """The numbered cells whose value is shown."""
        return {index: clue for index, clue in self.clues.items() if isinstance(clue, int)}

    @cached_property
    def room_cells(self) -> tuple[tuple[int, ...], ...]:
        rooms: dict[int, list[int]] = {}
        for index, room in enumerate(chain(*self.rooms or ())):
            rooms.setdefault(room, []).append(index)
        return tuple(map(tuple, rooms.values()))

    def with_clues(self, clues: Mapping[int, Clue]) -> Self:
        return replace(self, grid=rows_of([clues.get(cell) for cell in range(self.board.size)], self.width))

    def edited(self, edits: Mapping[int, Clue | None]) -> Self:
        """With these cells set, or emptied by None."""
        return self.with_clues({cell: clue for cell, clue in {**self.clues, **edits}.items() if clue is not None})

    def with_shading(self, shaded: Iterable[int] | None) -> Self:
        return replace(self, answer=None if shaded is None else Answer.of(self.board, shaded))

    def without(self, cells: Collection[int]) -> Self:
        return self.with_clues({cell: clue for cell, clue in self.clues.items() if cell not in cells})

    def bare(self) -> Self:
        """The printed puzzle alone."""
        return replace(self, answer=None, id=None, extra={})

    def _repr_svg_(self) -> str:
        from csp_puzzles.render.images import svg

        return svg(self)

    def _check_shape(self, what: str, rows: Sequence[Sequence[object]]) -> None:
        if len(rows) != self.height:
            raise InputError(f"the {what} has {len(rows)} rows, but the grid has {self.height}")
        for number, row in enumerate(rows, 1):
            if len(row) != self.width:
                raise InputError(f"row {number} of the {what} has {len(row)} cells, but the grid is {self.width} wide")

    def _number_rooms(self, rooms: Sequence[Sequence[object]]) -> None:
        self._check_shape("room grid", rooms)
        labels, board = list(chain(*rooms)), self.board
        for index, label in enumerate(labels):
            if type(label) not in (int, str):
                raise InputError(f"{board.name(index)} has no room: give it a number or a name")
        first: dict[object, int] = {}
        for region in board.regions(range(board.size), lambda a, b: labels[a] == labels[b]):
            label = labels[region[0]]
            if first.setdefault(label, region[0]) != region[0]:
                raise InputError(
                    f"room {quoted(label)} is in separate pieces, "
                    f"one at {board.name(first[label])} and one at {board.name(region[0])}"
                )
        number = {label: place for place, label in enumerate(first)}
        object.__setattr__(self, "rooms", rows_of([number[label] for label in labels], self.width))


def blank(genre: str, width: int, height: int, rooms: Sequence[int] | None = None) -> Puzzle:
    """A board with no numbers; `rooms` has a label for each cell in reading order."""
    return Puzzle(genre, ((None,) * width,) * height, None if rooms is None else rows_of(rooms, width))
