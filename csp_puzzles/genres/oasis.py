"""This module declares Oasis."""

from collections.abc import Container
from functools import partial

from csp_puzzles.core.layout import Layout
from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.declared.value import Value


def _circles_reached(board: Layout, start: int, most: int, shaded: Container[int]) -> int:
    """Count no further than one past `most`. The fewer cells are read, the stronger is the cut."""
    region, seen, count = [start], {start}, 0
    for cell in region:
        for other in board.neighbours[cell]:
            if other not in seen:
                seen.add(other)
                if other in board.circles:
                    count += 1
                    if count > most:
                        return count
                elif other not in shaded:
                    region.append(other)
    return count


GENRE = Genre(
    "oasis",
    words="No 2×2 block is all unshaded. "
    "A number tells how many other circles it can reach through unshaded cells that have no circle.",
    numbers=range(1, 10),
    circles=True,
    clue=lambda board, cell, number: [
        Value(
            partial(_circles_reached, board, cell, number), number, monotone=True, name="reach", what="circles in reach"
        )
    ],
    always=lambda board, rooms: [
        Count(block, range(1, 5), name="open-block", where="(as every 2×2 block does)") for block in board.blocks(2, 2)
    ],
    example="oasis/5/5/g322j3o41h1h",
    profile=profiles.OASIS,
)
