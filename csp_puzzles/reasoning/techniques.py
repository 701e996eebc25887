"""The techniques of each genre, and the level at which each first appears."""

from typing import get_args

from csp_puzzles.core.puzzle import blank
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.propagator import Technique

_ABOVE_LEVEL_ONE = {"wall": 2, "clash": 2, "one-liar": 2, "pattern": 3, "trial": 3, "chain": 4}
FIRST_LEVEL = dict.fromkeys(get_args(Technique), 1) | _ABOVE_LEVEL_ONE
_SHARED = ("neighbour", "wall", "trial", "chain")
_SIDE = 6


def techniques_of(genre: Genre) -> list[str]:
    """Return the techniques that a step can have in this genre. They are read off the constraints of a sample board."""
    rooms = [row // 2 * _SIDE + col // 2 for row in range(_SIDE) for col in range(_SIDE)] if genre.has_rooms else None
    empty = blank(genre.name, _SIDE, _SIDE, rooms)
    places = genre.sites.places(empty)
    place = places[len(places) // 2]
    found: set[str] = set(_SHARED)
    for puzzle in [empty, *[empty.with_clues({place: value}) for value in genre.values(empty, place)]]:
        for constraint in genre.constraints(puzzle):
            found.update(constraint.techniques)
    return [name for name in FIRST_LEVEL if name in found]
