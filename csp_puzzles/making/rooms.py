"""The division of a board into rectangular rooms that have an answer.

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

MAX_HALVED_CELLS = 6  # the largest room that `halved_rooms` leaves, as in published puzzles drawn by halving
_SMALL_ROOMS = {(1, 2): 2, (1, 3): 2, (2, 2): 3, (2, 3): 3}  # shape weights that mimic halving, for symmetric rooms
_SHAPES_TRIED, _BACKTRACKS_PER_CELL = 6, 2  # tiling backtracks only so far, and then leaves an odd room
NO_ROOM = -1


def draw_rooms(
    draft: Puzzle, labels: list[int], shaded: Shading, plan: Plan, rng: Rng, deadline: Deadline
) -> tuple[Puzzle, Shading] | None:
    """Divide the `NO_ROOM` cells of `labels` into rooms. Return that board, or None if no layout had an answer.

    The shading that comes with it is `shaded`, changed to suit the rooms if the profile knows how. If the draft has
    marks, the rooms must suit `shaded` as it is.
    """
    genre, board, profile, is_fixed = genre_of(draft), draft.board, plan.profile, bool(draft.shading or draft.dots)
    wanted = profile.wanted_by_rooms and partial(profile.wanted_by_rooms, board, labels)
    editor = ShadingEditor(board, shaded, rng, range(board.size) if is_fixed else (), wanted)

    def accept(cells: list[int]) -> bool:
        is_shaded_enough = editor.shade_required(cells)
        if is_shaded_enough:
            editor.commit()
        else:
            editor.undo()
        return is_shaded_enough

    for _ in range(_BACKTRACKS_PER_CELL * board.size):
        deadline.check()
        roomless = [cell for cell, label in enumerate(labels) if label == NO_ROOM]
        if profile.room_shapes or len(plan.room_transforms) > 1:
            _tile(board, labels, rng, profile.room_shapes or _SMALL_ROOMS, accept, plan.room_transforms)
        else:
            labels[:] = halved_rooms(board, rng)
        editor.top_up(roomless, len(shaded))
        editor.commit()
        empty = blank(genre.name, board.width, board.height, labels)
        rules = genre.numberless_constraints(empty)
        broken: Sequence[Constraint] = [each for each in rules if not each.holds(board, editor.shaded)]
        if broken and not is_fixed:  # another shading may suit these rooms
            broken = minimal_conflict(empty, rules, deadline)
        if not broken:
            return empty, frozenset(editor.shaded)
        erase_rooms_at(labels, [cell for constraint in broken for cell in constraint.cells])
    return None


def erase_rooms_at(labels: list[int], cells: Sequence[int]) -> None:
    at_fault = {labels[cell] for cell in cells}
    labels[:] = [NO_ROOM if label in at_fault else label for label in labels]


def _tile(
    board: Board,
    labels: list[int],
    rng: Rng,
    shapes: Mapping[tuple[int, int], int],
    accept: Callable[[list[int]], bool],
    transforms: Sequence[int],
) -> None:
    """Label the `NO_ROOM` cells with rectangles, each by its first cell. `shapes` weighs each pair of sides.

    Each room is laid with its images under the `transforms`, and `accept` is shown all their cells. Where no room is
    accepted, those around are taken up again. If that goes on too long, what is left becomes rooms of any shape.
    """
    weights = {**shapes, **{(b, a): weight for (a, b), weight in shapes.items()}}
    start, backtracks_left = 0, _BACKTRACKS_PER_CELL * board.size
    rooms: dict[int, list[int]] = {}
    for cell, label in enumerate(labels):
        rooms.setdefault(label, []).append(cell)

    def with_images(room: list[int]) -> list[list[int]]:
        found = {tuple(sorted([image(board, transform, cell) for cell in room])) for transform in transforms[1:]}
        return [room, *map(list, sorted(found - {tuple(room)}))]

    def take_up(room: list[int]) -> int:
        taken = with_images(room)
        for each in taken:
            _label(labels, each, NO_ROOM)
        return min(min(taken))

    if NO_ROOM in rooms:
        take_up(rooms[NO_ROOM])
    while backtracks_left and NO_ROOM in labels[start:]:
        start = labels.index(NO_ROOM, start)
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
            _label(labels, cells, NO_ROOM)
        else:
            around = sorted({labels[cell] for cell in board.neighbours[start] + board.diagonals[start]} - {NO_ROOM})
            for label in rng.shuffled(around)[: rng.between(1, 3)]:
                start = min(start, take_up(rooms[label]))
            backtracks_left -= 1
    for region in board.regions([cell for cell in range(board.size) if labels[cell] == NO_ROOM]):
        _label(labels, region, region[0])


def _label(labels: list[int], cells: Sequence[int], label: int) -> None:
    for cell in cells:
        labels[cell] = label


def _free_shapes(board: Board, labels: list[int], start: int) -> Iterator[tuple[int, int]]:
    widest = min(board.width - start % board.width, 8)
    for height, first in enumerate(range(start, board.size, board.width)[:8], 1):
        widest = next((col for col in range(widest) if labels[first + col] != NO_ROOM), widest)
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
    # A long rectangle is not split lengthwise, which would leave the board in thin strips.
    if 2 * len(rows) > len(cols):
        yield from (((rows[:at], cols), (rows[at:], cols)) for at in range(1, len(rows)))
    if 2 * len(cols) > len(rows):
        yield from (((rows, cols[:at]), (rows, cols[at:])) for at in range(1, len(cols)))
