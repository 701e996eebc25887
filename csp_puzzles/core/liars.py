"""A record's key `liars`, which tells the answer, and so lasts only as long as that answer and its board."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from csp_puzzles.core.puzzle import Puzzle

LIARS = "liars"


class _Liars(list[list[int]]):
    """The cells of the false numbers, together with what they were given for."""

    given_for: object

    @classmethod
    def of(cls, cells: Iterable[Sequence[int]], puzzle: "Puzzle") -> "_Liars":
        liars = cls(map(list, cells))
        liars.given_for = _board_and_answer(puzzle)
        return liars


def _board_and_answer(puzzle: "Puzzle") -> object:
    return puzzle.genre, puzzle.grid, puzzle.rooms, puzzle.answer


def with_current_liars(puzzle: "Puzzle") -> Mapping[str, Any]:
    """Return a new puzzle's other keys, less any `liars` of another board or answer.

    Under that key, anything but a list of cells is the user's own.
    """
    value = puzzle.extra[LIARS]
    if isinstance(value, _Liars):
        return puzzle.extra if value.given_for == _board_and_answer(puzzle) else without_liars(puzzle.extra)
    if value and puzzle.traits.has_false_numbers and puzzle.board.holds_cells(value):
        return {**puzzle.extra, LIARS: _Liars.of(value, puzzle)}
    return puzzle.extra


def without_liars(extra: Mapping[str, Any]) -> Mapping[str, Any]:
    return {key: value for key, value in extra.items() if not isinstance(value, _Liars)}
