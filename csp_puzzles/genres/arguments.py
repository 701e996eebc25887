"""Validation of the arguments of `Genre`, which a user may have written."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from csp_puzzles.core.clues import MAX_NUMBER
from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.rules.clue_scheme import ClueScheme

_MAX_NUMBERS = 1000


def check_rules(clue: object, always: object, numbers: object, has_base: bool) -> None:
    if not (clue or always or has_base):
        raise InputError("a genre needs rules: give clue, always or base")
    if not all(callable(each) or isinstance(each, ClueScheme | None) for each in (clue, always)):
        raise InputError("clue and always are functions that give a list of rules, such as Count")
    if numbers is None and callable(clue) and not has_base:
        raise InputError("a genre with a clue needs numbers: those that the generator may write, such as range(9)")


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not re.fullmatch("[a-z][a-z0-9_-]{0,39}", name.lower()):
        raise InputError(f"a genre's name is a letter, then up to 39 letters, digits and hyphens, not {quoted(name)}")
    return name.lower()


def checked_traits(
    shades_numbers: object, rooms: bool, room_numbers: bool, arrows: bool, circles: bool
) -> dict[str, bool]:
    """Return the fields of `Traits` that these keywords give, after checking that they are compatible."""
    if isinstance(shades_numbers, str) and shades_numbers != "always":
        raise InputError(f'shades_numbers is True, False or "always", not {quoted(shades_numbers)}')
    if room_numbers and (not rooms or arrows or circles or shades_numbers == "always"):
        raise InputError('room_numbers needs rooms=True, and does not go with arrows, circles or "always"')
    if circles and (shades_numbers or arrows):
        raise InputError("a circle is never shaded and holds no arrow: leave out shades_numbers and arrows")
    return {
        "has_rooms": bool(rooms),
        "has_arrows": bool(arrows),
        "shades_numbers": bool(shades_numbers or room_numbers),  # a room's number says nothing of its own cell
        "numbers_rooms": bool(room_numbers),
        "always_shades_numbers": shades_numbers == "always",
        "has_circles": bool(circles),
    }


def checked_numbers(numbers: Iterable[int] | None) -> Sequence[int] | None:
    if numbers is None:
        return None
    listed = list(islice(numbers, _MAX_NUMBERS + 1)) if isinstance(numbers, Iterable) else [numbers]
    if len(listed) > _MAX_NUMBERS or not all(type(each) is int and 0 <= each <= MAX_NUMBER for each in listed):
        raise InputError(f"numbers is up to {_MAX_NUMBERS} whole numbers from 0 to {MAX_NUMBER}, such as range(9)")
    return sorted(set(listed))
