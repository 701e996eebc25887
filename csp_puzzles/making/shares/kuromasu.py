"""A fully numbered Kuromasu, whose numbers may stand in symmetric pairs."""

from bisect import bisect
from collections import Counter

from csp_puzzles.core.puzzle import blank
from csp_puzzles.core.rng import Rng
from csp_puzzles.making.shading import draw_shading, share_of
from csp_puzzles.making.shares.full_board import ByShare, FullBoard, Wish
from csp_puzzles.rules.sight.constraint import SIGHT

_SIZE_STEPS = (4, 7, 10)
_PUBLISHED_SIZES = (16, 34, 15, 35)  # per cent of numbers up to 3, 6, 9 and beyond
_SMALL_SIZES = (100, 30, 3, 1)  # small numbers act locally, which keeps large sparse boards provable


def _full_board(wish: Wish, rng: Rng) -> FullBoard:
    board, last = wish.board, wish.board.size - 1
    empty, answer = (
        blank("kuromasu", board.width, board.height),
        draw_shading(board, rng, share_of(board, rng, 18, 20)),
    )
    # With every unshaded cell numbered, a rival could only unshade cells, and the numbers beside those would see more.
    numbers = SIGHT.true_numbers(empty, answer)
    puzzle, units = empty.with_clues(numbers), list[tuple[int, ...]](zip(numbers))
    while wish.symmetric:
        puzzle = empty.with_clues({cell: value for cell, value in numbers.items() if last - cell in numbers})
        units = [tuple(sorted({cell, last - cell})) for cell in puzzle.clues if cell <= last - cell]
        if not (loose := wish.unsettled(puzzle, answer)):
            break
        answer -= loose | {last - cell for cell in loose}  # both cells of each pair can then be numbered
        numbers = SIGHT.true_numbers(empty, answer)
    # Sizes that the board has too few of come late in the order, and so tend to stay.
    size = {cell: bisect(_SIZE_STEPS, value) for cell, value in puzzle.numbers.items()}
    shares = _SMALL_SIZES if wish.hard_to_prove else _PUBLISHED_SIZES
    wanted = {each: shares[each] / count for each, count in Counter(size.values()).items()}
    units.sort(key=lambda unit: -rng.fraction() / max(wanted[size[cell]] for cell in unit))
    return FullBoard(puzzle, answer, units)


BY_SHARE = ByShare(
    _full_board,
    percent={"easy": 47, "medium": 34, "hard": 25},
    default="medium",
    sparse_percent=lambda symmetric, by_logic: 20 if by_logic else 17 if symmetric else 15,
    most_sparse_cells={None: 45 * 45, "lookahead": 32 * 32},
)
