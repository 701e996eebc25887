"""What a puzzle must know of its genre to check its own shape. `genres` fills the list."""

from dataclasses import dataclass

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.words import joined


@dataclass(eq=False)
class Kind:
    name: str
    title: str
    aliases: tuple[str, ...]
    has_rooms: bool
    has_arrows: bool
    shades_numbers: bool
    """Whether a numbered cell may be shaded."""
    numbers_rooms: bool
    """Whether a number belongs to its room, and not to its cell."""


KINDS: dict[str, Kind] = {}


def find_genre(name: str) -> str | None:
    name = name.strip().lower()
    return name if name in KINDS else next((kind.name for kind in KINDS.values() if name in kind.aliases), None)


def genre_name(name: object) -> str:
    if isinstance(name, str) and (genre := find_genre(name)):
        return genre
    raise InputError(f"the genre {quoted(name)} is not supported: use {joined(KINDS, 'or')}")
