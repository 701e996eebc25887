"""Puzzles of a level, on a layout of ours.

Either every place is numbered, the board is reshaped until the level solves it, and it is thinned; or the numbered
cells are laid out first, in a motif, and the board is reshaped until it has just that level.
"""

from functools import partial

from csp_puzzles.core.bitboard import cells_in
from csp_puzzles.core.board import Board
from csp_puzzles.core.clues import HIDDEN
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import UnreachableError
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.genres.genre import Genre
from csp_puzzles.making.draft_answers import DraftAnswers
from csp_puzzles.making.layout import motif_layout
from csp_puzzles.making.layouts import empty_board, full_sketch
from csp_puzzles.making.local_search import Reshaping
from csp_puzzles.making.rooms import UNCUT
from csp_puzzles.making.shading import Shader, draw_shading
from csp_puzzles.making.state import Sketch
from csp_puzzles.making.thinning import PATIENCE_A_CELL, Aim, thinned

_MOST_RECUTS = 50
_CELLS_A_RECUT = 40  # where a look is wanted: more would leave the rooms smaller than was planned
_PATIENCE_WITH_ROOMS, _PATIENCE_A_CELL_OF_A_MOTIF = 200, 3
_CELLS_THINNED = 600  # in all, where several thinnings are compared
_SPOTS_POLISHED, _WALLS_COUNTED = 40, 30
_HARDEST_FULL_BOARD = 3  # harder reasoning is slow to judge, and the removal brings it in anyway


def draw_by_level(genre: Genre, board: Board, aim: Aim, rng: Rng, deadline: Deadline) -> Puzzle | None:
    """None if this draw gives no puzzle of exactly the level."""
    plan, look = aim.plan, aim.plan.look
    if plan.motif and aim.numbers is None and not genre.has_rooms:
        return _on_a_motif(genre, board, aim, rng, deadline)
    shaded = draw_shading(board, rng, look.shaded_count(board))
    labels, keeps_all = [UNCUT] * board.size, look.keeps_every_number
    patience = _PATIENCE_WITH_ROOMS if genre.has_rooms else PATIENCE_A_CELL * board.size
    recuts, hardest = _MOST_RECUTS, _HARDEST_FULL_BOARD
    if plan.leaning and genre.has_rooms:  # its rooms may be large, and those need harder reasoning
        recuts, hardest = max(2, board.size // _CELLS_A_RECUT), hardest + 1
    for _ in range(recuts):
        start = empty_board(genre, board, labels, shaded, plan, rng, deadline)
        if start is None or (sketch := full_sketch(*start, rng, plan)) is None:
            return None
        level = aim.level if keeps_all else min(aim.level, hardest)
        reshaping = Reshaping(sketch, level, keeps_all, rng, deadline)
        if reshaping.run(patience):
            is_bare = 100 * sketch.answer.bit_count() < look.least_shaded_percent * board.size
            return None if is_bare else _best_thinned(sketch.puzzle(), aim, rng, deadline)
        if not genre.has_rooms:
            break
        # Some rooms leave a few cells open whatever the shading. Those are cut anew.
        shaded, stuck = sketch.puzzle().shading, {labels[cell] for cell in cells_in(reshaping.stuck)}
        labels = [UNCUT if label in stuck else label for label in labels]
    return None


def _best_thinned(full: Puzzle, aim: Aim, rng: Rng, deadline: Deadline) -> Puzzle | None:
    count = max(1, _CELLS_THINNED // full.board.size) if aim.plan.leaning else 1
    puzzles = filter(None, [thinned(full, aim, rng, deadline) for _ in range(count)])
    return min(puzzles, key=partial(aim.cost_of_walls, deadline=deadline), default=None)


def _on_a_motif(genre: Genre, board: Board, aim: Aim, rng: Rng, deadline: Deadline) -> Puzzle | None:
    look = aim.plan.look
    layout = motif_layout(board, aim.plan, board.size * look.numbered_percent // 100, (), rng)
    draft = blank(genre.name, board.width, board.height).with_clues(dict.fromkeys(layout, HIDDEN))
    if genre.numberless_constraints(draft) or not genre.has_plain_numbers:
        try:
            shaded = DraftAnswers(draft, False, deadline).draw(look.shaded_count(board), rng)
        except UnreachableError:  # the rules do not allow this layout
            return None
    else:
        (shader := Shader(board, (), rng, draft.never_shaded)).top_up(range(board.size), look.shaded_count(board))
        shaded = frozenset(shader.shaded)
    if (sketch := Sketch.of(draft, shaded, (), rng, aim.plan)) is None:
        return None
    reshaping = Reshaping(sketch, aim.level, True, rng, deadline)
    if not reshaping.run(_PATIENCE_A_CELL_OF_A_MOTIF * board.size):
        return None
    reshaping.polish(_SPOTS_POLISHED, _WALLS_COUNTED, partial(aim.cost_of_walls, deadline=deadline))
    return sketch.puzzle()
