"""Draws the seeded parts of a puzzle: its answer, rooms and lies."""

from collections.abc import Iterator, Sequence

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.connectivity import can_shade
from csp_puzzles.core.dice import Dice
from csp_puzzles.genres.usowan import rules as usowan

Order = Sequence[tuple[int, ...]]
"""Numbered cells in the order in which they are tried for removal; those of one tuple go together."""

_LIE_WEIGHTS = (42, 29, 21, 6, 1)
_MOST_ROOM_CELLS = 6


def draw_shading(board: Board, dice: Dice, count: int) -> Shading:
    """Up to `count` shaded cells that keep the shared rules."""
    shaded: set[int] = set()
    for cell in dice.shuffled(range(board.size)):
        if len(shaded) == count:
            break
        if can_shade(board, shaded, cell):
            shaded.add(cell)
    return frozenset(shaded)


def draw_rooms(board: Board, dice: Dice) -> list[int]:
    """A room label for each cell: rectangles of 2 to 6 cells, made by repeated splitting."""
    labels = [0] * board.size
    pending = [(range(board.height), range(board.width))]
    while pending:
        rows, cols = pending.pop()
        if len(rows) * len(cols) > _MOST_ROOM_CELLS:
            halves = [pair for pair in _halves(rows, cols) if all(len(r) * len(c) >= 2 for r, c in pair)]
            pending += dice.pick(halves)
            continue
        for row in rows:
            for col in cols:
                labels[board.index((row, col))] = board.index((rows[0], cols[0]))
    return labels


def _halves(rows: range, cols: range) -> Iterator[tuple[tuple[range, range], tuple[range, range]]]:
    # No cut along a long rectangle, which would leave the board in thin strips.
    if 2 * len(rows) > len(cols):
        yield from (((rows[:at], cols), (rows[at:], cols)) for at in range(1, len(rows)))
    if 2 * len(cols) > len(rows):
        yield from (((rows, cols[:at]), (rows, cols[at:])) for at in range(1, len(cols)))


def draw_lie(board: Board, shaded: Shading, cell: int, dice: Dice) -> int:
    """A false Usowan number for this cell that could have been true."""
    truth, most = usowan.count(board, shaded, cell), len(board.neighbours[cell])
    return dice.weighted(
        [share * (value != truth and value <= max(most, 1)) for value, share in enumerate(_LIE_WEIGHTS)]
    )
