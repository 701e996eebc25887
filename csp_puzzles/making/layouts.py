"""Where the making of a puzzle starts, on a layout of ours: rooms, a shading, and a number in every place."""

from collections.abc import Collection, Iterable
from functools import partial

from csp_puzzles.core.board import Board, Shading
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.core.symmetry import images
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.draft_answers import DraftAnswers, never
from csp_puzzles.making.plan import Plan, usual_plan
from csp_puzzles.making.rooms import UNCUT, tiled_rooms
from csp_puzzles.making.shading import Shader
from csp_puzzles.making.state import Sketch
from csp_puzzles.rules.numbering import Order
from csp_puzzles.solving.conflict import conflict_words, numberless_conflict

_MOST_CONFLICTS_A_CELL = 2


def empty_board(
    genre: Genre,
    board: Board,
    labels: list[int],
    shaded: Shading,
    plan: Plan,
    rng: Rng,
    deadline: Deadline,
    movable: bool = True,
) -> tuple[Puzzle, Shading] | None:
    """A board with no numbers and a shading that it allows, which is this one if that will do or is not `movable`.

    Rooms are cut where the genre has them and `labels` has none yet; None if no rooms were found that have an answer.
    """
    for _ in range(_MOST_CONFLICTS_A_CELL * board.size):
        deadline.check()
        if genre.has_rooms:
            shaded = _cut_rooms(board, labels, shaded, plan, rng, movable)
        empty = blank(genre.name, board.width, board.height, labels if genre.has_rooms else None)
        if not (
            broken := [
                constraint for constraint in genre.numberless_constraints(empty) if not constraint.holds(board, shaded)
            ]
        ):
            return empty, shaded
        if movable and not (broken := numberless_conflict(empty, deadline)):
            return empty, DraftAnswers(empty, False, deadline).draw(plan.look.shaded_count(board), rng)
        if not genre.has_rooms:
            raise never(conflict_words(empty, broken))
        at_fault = {labels[cell] for constraint in broken for cell in constraint.cells}
        labels[:] = [UNCUT if label in at_fault else label for label in labels]
    return None


def _cut_rooms(board: Board, labels: list[int], shaded: Shading, plan: Plan, rng: Rng, movable: bool) -> Shading:
    look = plan.look
    if look.wanted_by_rooms is None:
        tiled_rooms(board, labels, rng, look.room_shapes, lambda cells: True, plan.room_turns)
        return shaded
    wanting = partial(look.wanted_by_rooms, board, labels)
    shader = Shader(board, shaded, rng, () if movable else range(board.size), wanting)
    uncut = [cell for cell, label in enumerate(labels) if label == UNCUT]

    def accept(cells: list[int]) -> bool:
        mended = shader.mend(cells)
        (shader.keep if mended else shader.undo)()
        return mended

    tiled_rooms(board, labels, rng, look.room_shapes, accept, plan.room_turns)
    shader.top_up(uncut, len(shaded))
    return frozenset(shader.shaded)


def full_sketch(
    empty: Puzzle, shaded: Shading, rng: Rng, plan: Plan | None = None, fixed: Collection[int] = ()
) -> Sketch | None:
    """With a number wherever one can stand, in place of any that the board has."""
    genre, empty = genre_of(empty), empty.with_clues({})
    plan = plan or usual_plan(genre)
    if genre.look.keeps_every_number and genre.has_plain_numbers:
        return Sketch.of(empty.with_clues(dict.fromkeys(range(empty.board.size), HIDDEN)), shaded, fixed, rng, plan)
    if plan.apart or plan.preferences.only is not None or len(plan.turns) > 2 or not genre.has_plain_numbers:
        return Sketch.of(empty, shaded, fixed, rng, plan, spare_places(empty, plan, rng))
    barred = frozenset() if genre.shades_numbers else shaded
    places = [
        cell
        for cells in together(empty, plan, genre.clue_rule.places(empty))
        for cell in cells
        if barred.isdisjoint(cells)
    ]
    return Sketch.of(empty.with_clues(dict.fromkeys(places, HIDDEN)), shaded, fixed, rng, plan)


def together(puzzle: Puzzle, plan: Plan, cells: Iterable[int]) -> list[tuple[int, ...]]:
    """These cells, each with its images, in reading order."""
    return sorted({images(puzzle.board, plan.turns, cell) for cell in cells})


def spare_places(draft: Puzzle, plan: Plan, rng: Rng) -> Order:
    """Where numbers may be added. If they are to keep apart, as many places as can be, of which no two touch."""
    board, taken = draft.board, set(draft.clues)
    spare = [
        cells for cells in together(draft, plan, genre_of(draft).clue_rule.places(draft)) if taken.isdisjoint(cells)
    ]
    if not plan.apart:
        return spare
    spare, chosen = rng.shuffled(spare), []
    if rng.chance(0.5):  # one colour of the chessboard gives the most
        colour = rng.between(0, 1)
        spare.sort(key=lambda cells: sum(board.cell(cells[0])) % 2 == colour)
    for cells in spare:
        if all(other not in taken and other not in cells for cell in cells for other in board.neighbours[cell]):
            chosen.append(cells)
            taken.update(cells)
    return chosen
