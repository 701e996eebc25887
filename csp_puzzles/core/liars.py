"""The `liars` key of a record. It reveals the answer, so it is dropped when the answer or the board changes."""

from collections.abc import Mapping
from typing import Any

LIARS = "liars"


class _Liars(list[list[int]]):
    """The cells of the false numbers, together with the board and answer that they were given for."""

    given_for: object


def with_current_liars(extra: Mapping[str, Any], board_and_answer: object, are_cells: bool) -> Mapping[str, Any]:
    """Return a new puzzle's extra keys, without any `liars` that belongs to another board or answer.

    A value of `liars` that is not a list of cells is the user's own data, and is kept.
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
