"""Draws room plans. Each is a label for every cell."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

from csp_puzzles.core.board import Board
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import image

UNCUT = -1
_MOST_HALVED_CELLS = 6
_SHAPES_TRIED, _SETBACKS_A_CELL = 6, 2


def tiled_rooms(
    board: Board,
    labels: list[int],
    rng: Rng,
    shapes: Mapping[tuple[int, int], int],
    accept: Callable[[list[int]], bool],
    turns: Sequence[int] = (0,),
) -> None:
    """Labels the `UNCUT` cells with rectangles, in reading order. A room's label is its first cell.

    `shapes` weighs each pair of sides, which may stand either way up.

    Each room is laid with its images under the `turns`, and `accept` is shown all their cells. Where no room is
    accepted, those around are taken up again; if that goes on too long, what is left stays uncut.
    """
    weights = {**shapes, **{(b, a): weight for (a, b), weight in shapes.items()}}
    start, setbacks = 0, _SETBACKS_A_CELL * board.size
    rooms: dict[int, list[int]] = {}
    for cell, label in enumerate(labels):
        rooms.setdefault(label, []).append(cell)

    def with_images(room: list[int]) -> list[list[int]]:
        found = {tuple(sorted([image(board, turn, cell) for cell in room])) for turn in turns[1:]}
        return [room, *map(list, sorted(found - {tuple(room)}))]

    def take_up(room: list[int]) -> int:
        for each in (taken := with_images(room)):
            _label(labels, each, UNCUT)
        return min(min(taken))

    if UNCUT in rooms:
        take_up(rooms[UNCUT])
    while setbacks and UNCUT in labels[start:]:
        start = labels.index(UNCUT, start)
        choices = {shape: weights[shape] for shape in _free_shapes(board, labels, start) if shape in weights}
        for _ in range(min(_SHAPES_TRIED, len(choices))):
            height, width = shape = list(choices)[rng.weighted(list(choices.values()))]
            del choices[shape]
            laid = with_images([start + row * board.width + col for row in range(height) for col in range(width)])
            if len(set(cells := list(chain(*laid)))) < len(cells):
                continue
            for room in laid:
                rooms[room[0]] = room
                _label(labels, room, room[0])
            if accept(cells):
                break
            _label(labels, cells, UNCUT)
        else:
            around = sorted({labels[cell] for cell in board.neighbours[start] + board.diagonals[start]} - {UNCUT})
            for label in rng.shuffled(around)[: rng.between(1, 3)]:
                start = min(start, take_up(rooms[label]))
            setbacks -= 1
    for region in board.regions([cell for cell in range(board.size) if labels[cell] == UNCUT]):
        _label(labels, region, region[0])


def _label(labels: list[int], cells: Sequence[int], label: int) -> None:
    for cell in cells:
        labels[cell] = label


def _free_shapes(board: Board, labels: list[int], start: int) -> Iterator[tuple[int, int]]:
    widest = min(board.width - start % board.width, 8)
    for height, first in enumerate(range(start, board.size, board.width)[:8], 1):
        widest = next((col for col in range(widest) if labels[first + col] != UNCUT), widest)
        yield from ((height, width) for width in range(1, widest + 1))


def halved_rooms(board: Board, rng: Rng) -> list[int]:
    """Rectangles of 2 to 6 cells, made by repeated splitting."""
    labels = [0] * board.size
    pending = [(range(board.height), range(board.width))]
    while pending:
        rows, cols = pending.pop()
        if len(rows) * len(cols) > _MOST_HALVED_CELLS:
            halves = [pair for pair in _halves(rows, cols) if all(len(r) * len(c) >= 2 for r, c in pair)]
            pending += rng.pick(halves)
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


def grown_rooms(board: Board, rng: Rng) -> list[int]:
    """Rooms of any shape."""
    labels = {cell: cell for cell in rng.shuffled(range(board.size))[: 1 + board.size // 4]}
    while len(labels) < board.size:
        cell = rng.pick(list(labels))
        labels.setdefault(rng.pick(board.neighbours[cell]), labels[cell])
    return [labels[cell] for cell in range(board.size)]
