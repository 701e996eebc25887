"""Where the making of a puzzle starts, on a layout of ours: rooms, a shading, and a number in every place."""

from collections.abc import Collection
from functools import partial

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.genres import Genre, genre_of
from csp_puzzles.making.drawing.rooms import UNCUT, tiled_rooms
from csp_puzzles.making.drawing.shading import Shader
from csp_puzzles.making.shaping.first_answer import DraftAnswers, never
from csp_puzzles.making.shaping.sketch import Sketch
from csp_puzzles.solving.conflict import conflict_words, numberless_conflict

_MOST_CONFLICTS_A_CELL = 2


def empty_board(
    genre: Genre, board: Board, labels: list[int], shaded: Shading, fixed: Puzzle | None, dice: Dice, deadline: Deadline
) -> tuple[Puzzle, Shading] | None:
    """A board with no numbers and a shading that it allows, which is this one if that will do.

    Rooms are cut where the genre has them and `labels` has none yet; None if no rooms were found that have an answer.
    The shading keeps the marks of the `fixed` draft.
    """
    for _ in range(_MOST_CONFLICTS_A_CELL * board.size):
        if genre.has_rooms:
            shaded = _cut_rooms(genre, board, labels, shaded, dice, movable=fixed is None)
        empty = blank(genre.name, board.width, board.height, labels if genre.has_rooms else None)
        if not (broken := [unit for unit in genre.numberless_units(empty) if not unit.holds(board, shaded)]):
            return empty, shaded
        if fixed is None and not (broken := numberless_conflict(empty, deadline)):
            return empty, DraftAnswers(empty, False, deadline).draw(genre.look.shaded_count(board), dice)
        if not genre.has_rooms:
            raise never(conflict_words(empty, broken))
        at_fault = {labels[cell] for unit in broken for cell in unit.cells}
        labels[:] = [UNCUT if label in at_fault else label for label in labels]
    return None


def _cut_rooms(genre: Genre, board: Board, labels: list[int], shaded: Shading, dice: Dice, movable: bool) -> Shading:
    look = genre.look
    if look.wanted_by_rooms is None:
        tiled_rooms(board, labels, dice, look.room_shapes, lambda room: True)
        return shaded
    wanting = partial(look.wanted_by_rooms, board, labels)
    shader = Shader(board, shaded, dice, () if movable else range(board.size), wanting)
    uncut = [cell for cell, label in enumerate(labels) if label == UNCUT]

    def accept(room: list[int]) -> bool:
        mended = shader.mend(room)
        (shader.keep if mended else shader.undo)()
        return mended

    tiled_rooms(board, labels, dice, look.room_shapes, accept)
    shader.top_up(uncut, len(shaded))
    return frozenset(shader.shaded)


def full_sketch(
    empty: Puzzle, shaded: Shading, dice: Dice, symmetric: bool = False, fixed: Collection[int] = ()
) -> Sketch | None:
    """With a number wherever one can stand, in place of any that the board has."""
    genre, last = genre_of(empty), empty.board.size - 1
    places = genre.meaning.places(empty)
    if not genre.has_plain_numbers:
        spare = sorted({tuple(sorted({cell, last - cell if symmetric else cell})) for cell in places})
        return Sketch.of(empty.with_clues({}), shaded, fixed, dice, spare)
    barred = frozenset() if genre.shades_numbers else shaded
    barred |= {last - cell for cell in barred if symmetric}
    return Sketch.of(empty.with_clues({cell: HIDDEN for cell in places if cell not in barred}), shaded, fixed, dice)
