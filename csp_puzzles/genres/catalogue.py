"""This module lists the genres by name. It starts with the built-in ones, and `own_genres` adds those of users."""

from importlib import import_module

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.traits import TRAITS, genre_name
from csp_puzzles.genres.genre import Genre

_FILES = "kuromasu usowan heyawake hitori yajisan_kazusan kurochute ayeheya context smullyan"
_REPLACEABLE_FILES = "aquapelago akichiwake one_room_one_door oasis"


def _load(files: str) -> dict[str, Genre]:
    return {genre.name: genre for genre in [import_module(f"{__package__}.{file}").GENRE for file in files.split()]}


REPLACEABLE = _load(_REPLACEABLE_FILES)
"""A user's genre may take the name of one of these, and then stands in for it."""
GENRES = _load(_FILES) | REPLACEABLE
TRAITS.update(GENRES)
for _genre in GENRES.values():
    _genre.is_built_in = True
FLAGSHIPS = ("kuromasu", "usowan")
"""`crosscheck` tests these where no genre is named."""


def genre_named(name: object) -> Genre:
    return GENRES[genre_name(name)]


def genre_of(puzzle: Puzzle) -> Genre:
    return GENRES[puzzle.genre]
