"""Clues. A clue is what a cell holds: a number or `?`, perhaps with an arrow, as in `3↑`."""

import re
from typing import Final

HIDDEN: Final = "?"
MAX_NUMBER = 999_999
ARROWS = "←→↑↓"
"""The arrows, in the order of `Board.rays`."""

Clue = int | str

_WITH_ARROW = re.compile(rf"(0|[1-9][0-9]{{0,5}}|\?)[{ARROWS}]")
_UPSIDE_DOWN, _MIRRORED, _FLIPPED = (str.maketrans(ARROWS, each) for each in ("←→↓↑", "→←↑↓", "↑↓←→"))


def is_clue(value: object, arrows: bool) -> bool:
    if isinstance(value, str):
        return value == HIDDEN or (arrows and _WITH_ARROW.fullmatch(value) is not None)
    return type(value) is int and 0 <= value <= MAX_NUMBER


def number_in(clue: Clue) -> int | None:
    """Return a clue's number, or None for a `?`."""
    return clue if isinstance(clue, int) else None if clue[0] == HIDDEN else int(clue[:-1])


def arrow_in(clue: Clue | None) -> str:
    """Return a clue's arrow, or an empty string if it has none."""
    return clue[-1] if isinstance(clue, str) and clue != HIDDEN else ""


def clue_of(number: int | None, arrow: str = "") -> Clue:
    body = HIDDEN if number is None else number
    return f"{body}{arrow}" if arrow else body


def transformed_clue(clue: Clue | None, transform: int) -> Clue | None:
    """Return the clue with its arrow rotated or reflected like its board. `symmetry` numbers the transforms."""
    if isinstance(clue, str):
        for table, wanted in (_UPSIDE_DOWN, transform & 1), (_MIRRORED, transform & 2), (_FLIPPED, transform & 4):
            clue = clue.translate(table) if wanted else clue
    return clue


def distance(one: Clue, other: Clue) -> int:
    """Return the size of the mistake that a setter makes by writing one clue instead of the other.

    A different arrow counts for a little more than a number that is off by one.
    """
    distance = 2 * abs((number_in(one) or 0) - (number_in(other) or 0))
    if arrow_in(one) != arrow_in(other):
        distance += 3
    return distance
