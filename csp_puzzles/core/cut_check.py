"""Checks that a cut forbids no answer. It shares nothing with the search that finds cuts, not even the board's tables.

Link each two cells of the cut that touch diagonally, and link each cell on the border to one point outside. If those
links hold a cycle, shading all the cells splits the board. A graph with at least as many links as points holds one.
"""

from collections.abc import Collection

from csp_puzzles.core.errors import EngineError


def check_cut(width: int, height: int, cut: Collection[int]) -> None:
    cells, size = set(cut), width * height
    if not cells or min(cells) < 0 or max(cells) >= size:
        is_sound = False
    elif width == 1 or height == 1:
        is_sound = bool(cells - {0, size - 1})
    else:
        links = on_border = 0
        for cell in cells:
            col = cell % width
            if col and cell + width - 1 in cells:
                links += 1
            if col < width - 1 and cell + width + 1 in cells:
                links += 1
            if not (0 < col < width - 1 and width <= cell < size - width):
                on_border += 1
        is_sound = links + on_border >= len(cells) + (on_border > 0)
    if not is_sound:
        raise EngineError(f"a cut of the cells {sorted(cells)} does not split the board, so it could forbid an answer")
