"""The data that describes a printed board to the scripts of a page."""

from itertools import chain
from typing import Any

from csp_puzzles.core.puzzle import Puzzle


def board_data(puzzle: Puzzle) -> dict[str, Any]:
    """Return the data from which `grid.js` makes its `Grid`."""
    return {
        "width": puzzle.width,
        "clues": list(chain(*puzzle.grid)),
        "rooms": puzzle.rooms and list(chain(*puzzle.rooms)),
        "looseBorders": sorted(puzzle.loose_edges),
        "shadesNumbers": puzzle.traits.shades_numbers,
        "alwaysShadesNumbers": puzzle.traits.always_shades_numbers,
        "hasCircles": puzzle.traits.has_circles,
    }
