"""A record's key `liars`, which tells the answer, and so lasts only as long as that answer and its board."""

from collections.abc import Mapping
from typing import Any

LIARS = "liars"


class _Liars(list[list[int]]):
    """The cells of the false numbers, together with the board and answer that they were given for."""

    given_for: object


def with_current_liars(extra: Mapping[str, Any], board_and_answer: object, are_cells: bool) -> Mapping[str, Any]:
    """Return a new puzzle's other keys, less any `liars` of another board or answer.

    Under that key, anything but a list of cells is the user's own.
    """
    if isinstance(extra[LIARS], _Liars):
        return extra if extra[LIARS].given_for == board_and_answer else without_liars(extra)
    if not are_cells:
        return extra
    liars = _Liars(map(list, extra[LIARS]))
    liars.given_for = board_and_answer
    return {**extra, LIARS: liars}


def without_liars(extra: Mapping[str, Any]) -> Mapping[str, Any]:
    return {key: value for key, value in extra.items() if not isinstance(value, _Liars)}
