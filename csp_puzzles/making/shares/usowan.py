"""A fully numbered Usowan."""

from csp_puzzles.core.puzzle import blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.rooms import halved_rooms
from csp_puzzles.making.shading import draw_shading, share_of
from csp_puzzles.making.shares.full_board import ByShare, FullBoard, Wish
from csp_puzzles.rules.liars.constraint import LIARS
from csp_puzzles.rules.liars.numbering import draw_lie

_MENDING_ROUNDS = 30


def _full_board(wish: Wish, rng: Rng) -> FullBoard | None:
    board = wish.board
    empty = blank("usowan", board.width, board.height, halved_rooms(board, rng))
    answer = draw_shading(board, rng, share_of(board, rng, 25, 27))
    truth, rooms = LIARS.true_numbers(empty, answer), list(empty.room_cells)
    lies: dict[tuple[int, ...], tuple[int, int]] = {}
    for _ in range(_MENDING_ROUNDS):
        for room in rooms:
            liar = rng.pick([cell for cell in room if cell in truth])
            lies[room] = liar, draw_lie(empty, answer, liar, rng)
        false = dict(lies.values())
        puzzle = empty.with_clues(truth | false)
        if not (loose := wish.unsettled(puzzle, answer)):
            return FullBoard(puzzle, answer, rng.shuffled([(cell,) for cell in truth if cell not in false]))
        rooms = sorted({empty.room_of(other) for cell in loose for other in board.neighbours[cell]})
    return None


BY_SHARE = ByShare(
    _full_board,
    percent={"easy": 64, "medium": 57, "hard": 51},
    default="minimal",
    sparse_percent=lambda symmetric, by_logic: 48,
    most_sparse_cells={"lookahead": 60 * 60},
)
