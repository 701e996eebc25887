"""`Profile`, the statistics of a genre's published puzzles, which the generator imitates."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import InputError, quoted


class Profile(NamedTuple):
    """A genre's parameters for generation, not rules. Mappings give weights, and spreads are standard deviations."""

    # The limits of what can be generated.
    levels: Sequence[int] = range(1, 6)
    sides: range = range(4, 31)
    least_cells: Mapping[int, int] = {}
    """The minimum number of cells for each level that the smallest boards cannot reach."""
    max_sparse_cells: Mapping[str, int] = {"minimal": 20 * 20, "lookahead": 20 * 20}
    """The sizes past which a sparse request may take hours, unless it keeps `sparse_percent` of the cells numbered."""
    sparse_percent: int = 100
    margin_percent: int = 10
    """The share of cells that the level below a puzzle's own must leave open, on boards of 100 cells or more."""
    full_board_level: int = 3
    """The level that must solve a board before clue removal. Higher ones are slow to test, and removal reaches them."""
    max_cells_drawn_again: int = 150
    """The size up to which redrawing a board that is too easy is quicker than making it harder by local search."""
    caveats: Mapping[str, str] = {}
    """What `generate` tells a user who asks for the genre by one of its other names."""

    # The look of every puzzle.
    shaded_percent: float = 25
    """The density of shaded cells. At 100, as many cells as possible are shaded."""
    shaded_spread: float = 2
    """The spread with which each puzzle draws its own share of shaded cells, given for a board of 100 cells."""
    least_shaded_percent: int = 1
    limits_packing: bool = False
    """Whether an easy puzzle must never require working out the packing of a large room."""
    numbered_percent: int = 25
    """The share of places that hold a number. At 100, puzzles are made by changing numbers, and none is removed."""
    weights: Mapping[int, int] = {}
    """The weight of each number, for choosing among several that would hold. An unlisted number has the weight 1."""
    dull_below: int = 0
    """The bound below which numbers arise more often than setters use them, and so are removed first."""
    number_mix: Mapping[int, int] = {}
    """The target share of each class of numbers among those that remain. A class is keyed by its least number."""
    exchanges: int = 0
    """How many times to try swapping in other numbers when too many remain and none can be removed."""
    symmetry: str = "none"
    room_shapes: Mapping[tuple[int, int], int] = {(1, 2): 1, (1, 3): 1, (2, 2): 3, (2, 3): 3, (3, 3): 2, (2, 4): 1}
    """The rectangles for rooms, in either orientation. With none, the board is halved until rooms are small."""
    wanted_by_rooms: Callable[[Board, Sequence[int], Container[int], int], Sequence[int]] | None = None
    """A shortcut that lets the shading be repaired as each room is placed, without a solver.

    Given the rooms so far, a shading and a cell, it returns any cells of which one must be shaded and none is.
    """

    at_level: Mapping[int, Mapping[str, Any]] = {}
    """Overrides of the parameters above, for levels that boards of the usual look seldom reach."""

    # How hand-set puzzles differ from each other, for `--themed`.
    themed: Mapping[str, Any] = {}
    """Overrides of the parameters above."""
    numbered_spread: int = 4
    room_spread: int = 40
    """The spread of the bias towards large rooms, and of the bias towards thin ones."""
    symmetries: Mapping[str, int] = {"none": 1, "half": 1}
    apart_percent: int = 0
    motifs: Mapping[str, int] = {}
    favourites: Mapping[Sequence[int], int] = {(): 1}
    """Sets of numbers, of which each puzzle favours one. The empty set stands for no preference."""
    least_numbers: Mapping[int, int] = {0: 1}
    """The distribution from which each puzzle draws a lower bound on its numbers."""
    close_percent: int = 0
    """How often a number that is to repeat another repeats an adjacent one."""
    steps_percent: Mapping[str, tuple[int, int]] = {}
    """The target number of steps per 100 cells for each of these techniques, with its spread."""
    theme_weight: int = 2
    """The theme's weight in the search: how many open cells one more shaded cell or number that fits it is worth."""

    # For a genre whose difficulties also set a share of numbered cells.
    clue_percents: Mapping[str, int] = {}
    default_difficulty: str | None = None
    numbers_share_lines: bool = False
    """Whether, at such a difficulty, each number shares its row or its column with another."""
    difficulty_levels: Mapping[str, Sequence[int]] = {}
    """The difficulties whose levels differ from the usual ones."""
    max_minimal_level: int | None = None
    """The highest level of a minimal puzzle, on a board of a size that people solve."""
    without_level: Mapping[str, Any] = {}
    """Overrides of the parameters above, for level 6, and for `--difficulty`, `--clues` or `--logic` with no level."""

    def for_variant(self) -> "Profile":
        """Return the profile that a variant inherits. The levels and shares that its rules can reach are untested."""
        untried = [
            "levels",
            "max_sparse_cells",
            "sparse_percent",
            "clue_percents",
            "default_difficulty",
            "without_level",
        ]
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
    """Validate the parameters that a user passed to `Genre`, and return the profile with them set."""
    for key, value in keywords.items():
        if key not in _KEYWORDS:
            raise InputError(f"a Genre has no keyword {quoted(key)}")
        if not _KEYWORDS[key][0](value):
            raise InputError(f"{key} is {_KEYWORDS[key][1]}, not {quoted(value)}")
    themed = {key: each for key, each in profile.themed.items() if key not in keywords}
    return profile._replace(**keywords, themed=themed)


def _all_within(values: Iterable[object], least: int, most: int) -> bool:
    return all(type(value) is int and least <= value <= most for value in values)
