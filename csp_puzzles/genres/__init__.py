"""The genres, a folder each. Nothing outside this package names one, or asks which it has."""

from importlib import import_module

from csp_puzzles.core.kinds import KINDS, genre_name
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.genre import Genre

__all__ = ["FLAGSHIPS", "GENRES", "Genre", "genre_named", "genre_of"]

_FOLDERS = (
    "kuromasu",
    "usowan",
    "heyawake",
    "hitori",
)

GENRES: dict[str, Genre] = {name: import_module(f"{__name__}.{name}").GENRE for name in _FOLDERS}
KINDS.update(GENRES)
FLAGSHIPS = ("kuromasu", "usowan")
"""`crosscheck` tests these where no genre is named."""


def genre_named(name: object) -> Genre:
    return GENRES[genre_name(name)]


def genre_of(puzzle: Puzzle) -> Genre:
    return GENRES[puzzle.genre]
