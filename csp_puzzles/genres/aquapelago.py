"""This module declares Aquapelago."""

from collections.abc import Container
from functools import partial

from csp_puzzles.core.board import Board
from csp_puzzles.genres import profiles
from csp_puzzles.genres.genre import Genre
from csp_puzzles.rules.declared.count import Count
from csp_puzzles.rules.declared.value import Value


def _group_size(board: Board, start: int, most: int, shaded: Container[int]) -> int:
    """Count no further than one past `most`. The fewer cells are read, the stronger is the cut."""
    group, seen = [start], {start}
    for cell in group:
        for other in board.diagonals[cell]:
            if other not in seen:
                seen.add(other)
                if other in shaded:
                    group.append(other)
                    if len(group) > most:
                        return len(group)
    return len(group)


GENRE = Genre(
    "aquapelago",
    words="No 2×2 block is all unshaded. "
    "A number tells how many shaded cells are in its group, which is joined at the corners.",
    numbers=range(1, 13),
    shades_numbers="always",
    clue=lambda board, cell, number: [
        Value(partial(_group_size, board, cell, number), number, monotone=True, name="group", what="cells in its group")
    ],
    always=lambda board, rooms: [
        Count(block, range(1, 5), name="open-block", where="(as every 2×2 block does)") for block in board.blocks(2, 2)
    ],
    example="aquapelago/5/5/k2v2h",
    profile=profiles.AQUAPELAGO,
)
