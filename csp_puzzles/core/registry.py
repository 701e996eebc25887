"""The one registry of genres by name.

A `Puzzle` is built from its genre's name, and a genre's rules are written in terms of `Puzzle`. The registry breaks
that cycle: it lies below both, and knows a genre only as its `Traits`.
"""

import unicodedata
from collections.abc import Mapping
from types import MappingProxyType

from csp_puzzles.core.errors import InputError, quoted
from csp_puzzles.core.phrases import joined
from csp_puzzles.core.traits import Traits

_genres: dict[str, Traits] = {}
REGISTERED: Mapping[str, Traits] = MappingProxyType(_genres)
"""A read-only view of the genres, in the order in which they were added."""


def add_genre(genre: Traits) -> None:
    """Register a genre, in the place of any that has its name."""
    _genres[genre.name] = genre


def remove_genre(name: str) -> None:
    del _genres[name]


def find_genre(name: str) -> str | None:
    """Return the name of the genre that has this name or alias, in any letter case."""
    name = "-".join(unicodedata.normalize("NFKC", name).lower().split())
    if name in _genres:
        return name
    return next((each.name for each in _genres.values() if name in each.aliases), None)


def genre_name(name: object) -> str:
    """Return what `find_genre` does, but raise an `InputError` for an unknown genre."""
    if isinstance(name, str) and (genre := find_genre(name)):
        return genre
    raise InputError(
        f"the genre {quoted(name)} is not supported: use {joined(_genres, 'or')}, or load your own with --rules"
    )
