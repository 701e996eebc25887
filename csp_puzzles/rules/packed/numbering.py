"""Numbers follow from the shading. Rooms are laid one by one, and the shading is mended after each."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache, partial
from itertools import takewhile

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.making.drawing.rooms import UNCUT, tiled_rooms
from csp_puzzles.making.drawing.shading import Shader
from csp_puzzles.rules.numbering import CountedMaking
from csp_puzzles.rules.packed import RULES
from csp_puzzles.rules.packing import placement_columns

_ROOM_SHAPES = {
    (1, 1): 1,
    (1, 2): 3,
    (1, 3): 6,
    (1, 4): 2,
    (1, 5): 2,
    (2, 2): 22,
    (2, 3): 22,
    (2, 4): 8,
    (3, 3): 26,
    (2, 5): 4,
    (3, 4): 8,
}
_WEIGHT_OF_0 = 500


class HeyawakeMaking(CountedMaking):
    rules = RULES
    shaded_percent, numbered_percent = 29, 50
    dull_below = 2

    def cut_rooms(self, board: Board, labels: list[int], shaded: Shading, dice: Dice, movable: bool) -> Shading:
        shader = Shader(board, shaded, dice, () if movable else range(board.size), partial(_long_run, board, labels))
        uncut = [cell for cell, label in enumerate(labels) if label == UNCUT]

        def accept(room: list[int]) -> bool:
            mended = shader.mend(room)
            (shader.keep if mended else shader.undo)()
            return mended

        tiled_rooms(board, labels, dice, _ROOM_SHAPES, accept)
        shader.top_up(uncut, len(shaded))
        return frozenset(shader.shaded)

    def telling(self, draft: Puzzle, cell: int, dice: Dice) -> Mapping[int, bool]:
        """Setters favour the numbers that fit their room in few ways: the highest and, less so, 0."""
        room = draft.room_of(cell)
        if room[0] not in draft.hidden or not (lists := _placement_lists(draft.board, room)):
            return {}
        weights = [1 + 3000 // ways.bit_length() ** 2 if any(columns) else _WEIGHT_OF_0 for columns, ways in lists]
        columns, ways = lists[dice.weighted(weights)]
        chosen = dice.between(0, ways.bit_length() - 1)
        return {cell: bool(column >> chosen & 1) for cell, column in zip(room, columns)}


@lru_cache(maxsize=1024)
def _placement_lists(board: Board, room: tuple[int, ...]) -> list[tuple[list[int], int]]:
    """For each number that fits the room, in few enough ways to list."""
    lists = (placement_columns(board, room, count) for count in range(len(room) + 1))
    return list(filter(None, takewhile(lambda each: not each or each[1], lists)))


def _long_run(board: Board, labels: Sequence[int], shaded: Container[int], cell: int) -> Sequence[int]:
    """Unshaded cells in line with this one that cross two room borders."""
    rays = board.rays[cell]
    for back, forth in rays[:2], rays[2:]:
        run = [*reversed(_clear(back, shaded)), cell, *_clear(forth, shaded)]
        borders = [place for place in range(1, len(run)) if labels[run[place]] != labels[run[place - 1]]]
        if len(borders) > 1:
            return run[borders[0] - 1 : borders[1] + 1]
    return ()


def _clear(ray: range, shaded: Container[int]) -> range:
    return ray[: next((distance for distance, cell in enumerate(ray) if cell in shaded), len(ray))]


MAKING = HeyawakeMaking()
