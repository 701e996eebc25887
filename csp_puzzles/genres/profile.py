"""How a genre's puzzles look when we make them, as measured on published ones."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from csp_puzzles.core.board import Board
from csp_puzzles.core.errors import InputError, quoted


class Style(NamedTuple):
    """How hand-set puzzles differ from each other, for `--themed`. Mappings give weights; a spread is a deviation."""

    symmetries: Mapping[str, int] = {"none": 1, "half": 1}
    apart_percent: int = 0
    motifs: Mapping[str, int] = {}
    shaded_percent: int = 0
    """This, the next, `dull_below` and `room_shapes` are the look's own unless given."""
    numbered_percent: int = 0
    shaded_spread: int = 2
    numbered_spread: int = 4
    favourites: Mapping[Sequence[int], int] = {(): 1}
    """Sets of numbers, of which a puzzle leans towards one; the empty set is for none."""
    least_numbers: Mapping[int, int] = {0: 1}
    """A puzzle holds none below the one that is drawn."""
    dull_below: int = 0
    firmness: int = 2
    """How many open cells the search will bear for one more cell or number as it should be."""
    walls_percent: int = 0
    """Wall steps in 100 cells; 0 for any."""
    walls_spread: int = 0
    close_percent: int = 0
    room_shapes: Mapping[tuple[int, int], int] = {}
    room_spread: int = 40
    """Of the leaning towards large rooms, and of that towards thin ones."""


class Look(NamedTuple):
    levels: Sequence[int] = range(1, 6)
    sides: range = range(4, 31)
    """Of boards that are made to a level."""
    least_cells: Mapping[int, int] = {}
    """For a level that the smallest boards do not have."""
    shaded_percent: int = 25
    """To aim for; 100 is as many cells as can be."""
    least_shaded_percent: int = 1
    """A puzzle with less is drawn again."""
    numbered_percent: int = 25
    """Of the places for numbers."""
    exchanges: int = 0
    """Where too many numbers are left and none can go: how often to try others in their place."""
    keeps_every_number: bool = False
    """Its puzzles are then made and mended by changing numbers, never by adding or removing them."""
    weights: Mapping[int, int] = {}
    """As in `Preferences`."""
    dull_below: int = 0
    """Numbers below this come up more often than setters use them, so they are the first to be taken away."""
    symmetric: bool = False
    """Whether, by default, a half turn leaves the numbered cells in place."""
    room_shapes: Mapping[tuple[int, int], int] = {(1, 2): 1, (1, 3): 1, (2, 2): 3, (2, 3): 3, (3, 3): 2, (2, 4): 1}
    """The weight of each rectangle, which may stand either way up."""
    wanted_by_rooms: Callable[[Board, Sequence[int], Container[int], int], Sequence[int]] | None = None
    """From a board's labels so far, a shading and a cell: cells of which one must be shaded and none is, if any.

    With it, the shading is mended as each room is laid, and no solver is needed to find rooms that have an answer.
    """

    style: Style = Style()

    def shaded_count(self, board: Board) -> int:
        return (board.size * self.shaded_percent + 50) // 100


def checked_look(inherited: Look, given: Mapping[str, Any]) -> Look:
    for key in given.keys() - Look._fields:
        raise InputError(f"a Genre has no keyword {quoted(key)}")
    look = inherited._replace(**given)
    for key, is_right, wanted in (
        ("levels", look.levels and set(look.levels) <= {1, 2, 3, 4, 5}, "a list of some of 1 to 5"),
        ("sides", isinstance(look.sides, range) and look.sides, "a range, such as range(6, 31)"),
        ("shaded_percent", _all_within([look.shaded_percent], 1, 100), "a whole number from 1 to 100"),
        ("numbered_percent", _all_within([look.numbered_percent], 1, 100), "a whole number from 1 to 100"),
        ("weights", _all_within(look.weights.values(), 0, 10**6), "a whole number for each number"),
        ("room_shapes", _all_within(chain(*look.room_shapes, look.room_shapes.values()), 1, 10**6), "like {(2, 3): 1}"),
    ):
        if not is_right:
            raise InputError(f"{key} is {wanted}, not {quoted(getattr(look, key))}")
    return look


def _all_within(values: Iterable[object], least: int, most: int) -> bool:
    return all(type(value) is int and least <= value <= most for value in values)
