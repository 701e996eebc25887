"""This module defines `Profile`: how a genre's published puzzles look, which the generator then imitates."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import InputError, quoted


class Profile(NamedTuple):
    """A profile holds figures, not rules. A mapping gives weights, and a spread is a standard deviation."""

    # These say what can be made.
    levels: Sequence[int] = range(1, 6)
    sides: range = range(4, 31)
    least_cells: Mapping[int, int] = {}
    """A level that the smallest boards do not have needs this many cells."""
    max_sparse_cells: Mapping[str, int] = {"minimal": 20 * 20, "lookahead": 20 * 20}
    """Past these sizes, such a request may take hours unless it keeps `sparse_percent` of the cells numbered."""
    sparse_percent: int = 100
    margin_percent: int = 10
    """From 100 cells up, the level below a puzzle's own leaves this share of the cells open."""
    full_board_level: int = 3
    """This level must solve a board before numbers go. A higher one is slow to judge, and removal brings it anyway."""
    max_cells_drawn_again: int = 150
    """Up to this size, a board that is too easy is quicker to draw again than to make harder by local search."""
    caveats: Mapping[str, str] = {}
    """`generate` says this to a user who asks for the genre by one of its other names."""

    # These say how every puzzle looks.
    shaded_percent: float = 25
    """At 100, as many cells are shaded as can be."""
    shaded_spread: float = 2
    """Each puzzle draws its own share of shaded cells with this spread, which is for a board of 100 cells."""
    least_shaded_percent: int = 1
    limits_packing: bool = False
    """If this is true, an easy puzzle never asks for the packing of a large room."""
    numbered_percent: int = 25
    """This is a share of the places for numbers. At 100, puzzles are made by changing numbers, and none ever goes."""
    weights: Mapping[int, int] = {}
    """Where several numbers would hold, each is chosen this often. One that is not listed has the weight 1."""
    dull_below: int = 0
    """Numbers below this come up more often than setters use them, so they are the first to go."""
    number_mix: Mapping[int, int] = {}
    """The numbers that stay should fall in these shares into classes, each named by its least number."""
    exchanges: int = 0
    """Where too many numbers are left and none can go, others are tried in their place this many times."""
    symmetry: str = "none"
    room_shapes: Mapping[tuple[int, int], int] = {(1, 2): 1, (1, 3): 1, (2, 2): 3, (2, 3): 3, (3, 3): 2, (2, 4): 1}
    """Each rectangle may stand either way up. With none, the board is halved until its rooms are small."""
    wanted_by_rooms: Callable[[Board, Sequence[int], Container[int], int], Sequence[int]] | None = None
    """This shortcut lets the shading be mended as each room is laid, so that no solver is needed for that.

    Given the rooms so far, a shading and a cell, it returns any cells of which one must be shaded and none is.
    """

    at_level: Mapping[int, Mapping[str, Any]] = {}
    """Where a level is seldom met on a board of the usual look, these figures stand in place of those above."""

    # These say how hand-set puzzles differ from each other, for `--themed`.
    themed: Mapping[str, Any] = {}
    """These figures stand in place of those above."""
    numbered_spread: int = 4
    room_spread: int = 40
    """This is the spread of the bias towards large rooms, and of that towards thin ones."""
    symmetries: Mapping[str, int] = {"none": 1, "half": 1}
    apart_percent: int = 0
    motifs: Mapping[str, int] = {}
    favourites: Mapping[Sequence[int], int] = {(): 1}
    """A puzzle leans towards one of these sets of numbers. The empty set stands for no such leaning."""
    least_numbers: Mapping[int, int] = {0: 1}
    """A puzzle holds no number below the one that is drawn from these."""
    close_percent: int = 0
    """A number that is to repeat another repeats one right beside it this often."""
    steps_percent: Mapping[str, tuple[int, int]] = {}
    """A puzzle leans towards so many steps of these techniques in 100 cells, each with its spread."""
    firmness: int = 2
    """The search bears this many open cells for one more shaded cell or number as the theme would have it."""

    # These are for a genre whose difficulties also have a share of numbered cells.
    shares: Mapping[str, int] = {}
    default_difficulty: str | None = None
    numbers_share_lines: bool = False
    """With such a difficulty, each number shares its row or its column with another."""
    difficulty_levels: Mapping[str, Sequence[int]] = {}
    """These difficulties have other levels than usual."""
    max_minimal_level: int | None = None
    """On a board of a size that people solve, a minimal puzzle has at most this level."""
    by_share: Mapping[str, Any] = {}
    """These figures stand in place of those above where no `--level` is asked for."""

    def for_variant(self) -> "Profile":
        """Return what a variant inherits. Nobody has tried which levels and shares its rules reach."""
        untried = ["levels", "max_sparse_cells", "sparse_percent", "shares", "default_difficulty", "by_share"]
        untried += ["at_level", "difficulty_levels", "max_minimal_level"]
        return self._replace(**{key: self._field_defaults[key] for key in untried})


_KEYWORDS: dict[str, tuple[Callable[[Any], object], str]] = {
    "levels": (lambda levels: levels and set(levels) <= {1, 2, 3, 4, 5}, "a list of some of 1 to 5"),
    "sides": (lambda sides: isinstance(sides, range) and sides, "a range, such as range(6, 31)"),
    "shaded_percent": (lambda percent: _all_within([percent], 1, 100), "a whole number from 1 to 100"),
    "numbered_percent": (lambda percent: _all_within([percent], 1, 100), "a whole number from 1 to 100"),
    "weights": (lambda weights: _all_within(weights.values(), 0, 10**6), "a whole number for each number"),
    "room_shapes": (lambda shapes: _all_within(chain(*shapes, shapes.values()), 1, 10**6), "like {(2, 3): 1}"),
}


def with_keywords(profile: Profile, keywords: Mapping[str, Any]) -> Profile:
    """Return the profile with the figures that a user gave to `Genre`, once those are checked."""
    for key, value in keywords.items():
        if key not in _KEYWORDS:
            raise InputError(f"a Genre has no keyword {quoted(key)}")
        if not _KEYWORDS[key][0](value):
            raise InputError(f"{key} is {_KEYWORDS[key][1]}, not {quoted(value)}")
    themed = {key: each for key, each in profile.themed.items() if key not in keywords}
    return profile._replace(**keywords, themed=themed)


def _all_within(values: Iterable[object], least: int, most: int) -> bool:
    return all(type(value) is int and least <= value <= most for value in values)
