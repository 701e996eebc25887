"""The cutting of a board into rectangular rooms that have an answer.

Rooms are given as a label for each cell. The board is tiled in reading order, with random backtracking.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import image
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.making.plan import Plan
from csp_puzzles.making.shading import ShadingEditor
from csp_puzzles.rules.constraint import Constraint
from csp_puzzles.solving.conflict import minimal_conflict

MAX_HALVED_CELLS = 6  # the largest room that `halved_rooms` leaves, as in published puzzles cut by halving
_SMALL_ROOMS = {(1, 2): 2, (1, 3): 2, (2, 2): 3, (2, 3): 3}  # shape weights that mimic halving, for symmetric rooms
_SHAPES_TRIED, _BACKTRACKS_PER_CELL = 6, 2  # tiling backtracks only so far, and then leaves an odd room
UNCUT = -1


def cut_rooms(
    draft: Puzzle, labels: list[int], shaded: Shading, plan: Plan, rng: Rng, deadline: Deadline
) -> tuple[Puzzle, Shading] | None:
    """Cut the `UNCUT` cells of `labels`, and return the board with those rooms, or None if none had an answer.

    The shading that comes with it is `shaded`, mended to suit the rooms if the profile knows how. If the draft has
    marks, the rooms must suit `shaded` as it is.
    """
    genre, board, profile, is_fixed = genre_of(draft), draft.board, plan.profile, bool(draft.shading or draft.dots)
    wanted = profile.wanted_by_rooms and partial(profile.wanted_by_rooms, board, labels)
    editor = ShadingEditor(board, shaded, rng, range(board.size) if is_fixed else (), wanted)

    def accept(cells: list[int]) -> bool:
        is_mended = editor.mend(cells)
        if is_mended:
            editor.commit()
        else:
            editor.undo()
        return is_mended

    for _ in range(_BACKTRACKS_PER_CELL * board.size):
        deadline.check()
        uncut = [cell for cell, label in enumerate(labels) if label == UNCUT]
        if profile.room_shapes or len(plan.room_turns) > 1:
            _tile(board, labels, rng, profile.room_shapes or _SMALL_ROOMS, accept, plan.room_turns)
        else:
            labels[:] = halved_rooms(board, rng)
        editor.top_up(uncut, len(shaded))
        editor.commit()
        empty = blank(genre.name, board.width, board.height, labels)
        rules = genre.numberless_constraints(empty)
        broken: Sequence[Constraint] = [each for each in rules if not each.holds(board, editor.shaded)]
        if broken and not is_fixed:  # another shading may suit these rooms
            broken = minimal_conflict(empty, rules, deadline)
        if not broken:
            return empty, frozenset(editor.shaded)
        uncut_rooms_at(labels, [cell for constraint in broken for cell in constraint.cells])
    return None


def uncut_rooms_at(labels: list[int], cells: Sequence[int]) -> None:
    at_fault = {labels[cell] for cell in cells}
    labels[:] = [UNCUT if label in at_fault else label for label in labels]


def _tile(
    board: Board,
    labels: list[int],
    rng: Rng,
    shapes: Mapping[tuple[int, int], int],
    accept: Callable[[list[int]], bool],
    turns: Sequence[int],
) -> None:
    """Label the `UNCUT` cells with rectangles, each by its first cell. `shapes` weighs each pair of sides.

    Each room is laid with its images under the `turns`, and `accept` is shown all their cells. Where no room is
    accepted, those around are taken up again. If that goes on too long, what is left becomes rooms of any shape.
    """
    weights = {**shapes, **{(b, a): weight for (a, b), weight in shapes.items()}}
    start, backtracks_left = 0, _BACKTRACKS_PER_CELL * board.size
    rooms: dict[int, list[int]] = {}
    for cell, label in enumerate(labels):
        rooms.setdefault(label, []).append(cell)

    def with_images(room: list[int]) -> list[list[int]]:
        found = {tuple(sorted([image(board, turn, cell) for cell in room])) for turn in turns[1:]}
        return [room, *map(list, sorted(found - {tuple(room)}))]

    def take_up(room: list[int]) -> int:
        taken = with_images(room)
        for each in taken:
            _label(labels, each, UNCUT)
        return min(min(taken))

    if UNCUT in rooms:
        take_up(rooms[UNCUT])
    while backtracks_left and UNCUT in labels[start:]:
        start = labels.index(UNCUT, start)
        choices = {shape: weights[shape] for shape in _free_shapes(board, labels, start) if shape in weights}
        for height, width in islice(rng.by_weight(choices), _SHAPES_TRIED):
            laid = with_images([start + row * board.width + col for row in range(height) for col in range(width)])
            cells = list(chain(*laid))
            if len(set(cells)) < len(cells):  # the room overlaps one of its images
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
            backtracks_left -= 1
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


def halved_rooms(board: Board, rng: Rng, max_cells: int = MAX_HALVED_CELLS) -> list[int]:
    """Return labels for rectangles of 2 to `max_cells` cells, made by splitting the board again and again."""
    labels = [0] * board.size
    pending = [(range(board.height), range(board.width))]
    while pending:
        rows, cols = pending.pop()
        if len(rows) * len(cols) > max_cells:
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
