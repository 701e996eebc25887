"""What any page with a board needs. Its scripts are ES modules, named as in `#web/board.js`, with no build step."""

from itertools import chain
from typing import Any

from csp_puzzles.core.puzzle import Puzzle


def board_data(puzzle: Puzzle) -> dict[str, Any]:
    """What `grid.js` is made from."""
    return {
        "width": puzzle.width,
        "clues": list(chain(*puzzle.grid)),
        "rooms": puzzle.rooms and list(chain(*puzzle.rooms)),
        "shadesNumbers": puzzle.traits.shades_numbers,
    }
