"""Descriptions of the genres, for a site's help page or a prompt."""

from dataclasses import dataclass

from csp_puzzles.core.board import MAX_SIDE
from csp_puzzles.core.results import Data
from csp_puzzles.genres.catalogue import GENRES, genre_named
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.request import MIN_SIDE
from csp_puzzles.reasoning.techniques import techniques_of


@dataclass(frozen=True)
class Description(Data):
    """A genre's complete rules, as `words`, and the `levels` and `sides` at which it can be generated."""

    name: str
    aliases: tuple[str, ...]
    words: str
    levels: tuple[int, ...]
    sides: tuple[int, ...]
    techniques: tuple[str, ...]


def list_genres(name: str | None = None) -> list[Description]:
    """Return a description of each genre, the registered ones too, or only of the one with this name."""
    genres = GENRES.values() if name is None else [genre_named(name)]
    return list(map(_description, genres))


def _description(genre: Genre) -> Description:
    levels = tuple(sorted(genre.levels))
    sides = tuple(side for side in range(MIN_SIDE, MAX_SIDE + 1) if side in genre.profile.sides)
    return Description(genre.name, tuple(genre.aliases), genre.all_words, levels, sides, tuple(techniques_of(genre)))
