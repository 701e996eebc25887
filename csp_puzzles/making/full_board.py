"""A fully numbered board with one answer, and the order in which its numbers are tried for removal.

An ambiguous board is mended at its open cells. Those are a fact about the board, unlike the rival
that a solver happens to find, so the result does not depend on the engine.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from csp_puzzles.core.board import Board, Shading, board_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Puzzle, blank
from csp_puzzles.genres import true_numbers
from csp_puzzles.genres.parts.making import Order, draw_lie, draw_rooms, draw_shading
from csp_puzzles.logic.levels import start
from csp_puzzles.making.settings import Settings
from csp_puzzles.solving.backbone import open_cells

_SIZE_STEPS = (4, 7, 10)
_PUBLISHED_SIZES = (16, 34, 15, 35)  # per cent of Kuromasu numbers up to 3, 6, 9 and beyond
_SMALL_SIZES = (100, 30, 3, 1)  # small numbers act locally, which keeps large sparse boards provable
_MENDING_ROUNDS = 30

Unsettled = Callable[[Puzzle, Shading], set[int]]


class FullBoard(NamedTuple):
    puzzle: Puzzle
    answer: Shading
    order: Order


def draw_full_board(settings: Settings, dice: Dice, engine: str, deadline: Deadline) -> FullBoard | None:
    board = board_of(settings.width, settings.height)

    def unsettled(puzzle: Puzzle, answer: Shading) -> set[int]:
        return set(start(puzzle).open_cells()) if settings.logic else open_cells(puzzle, answer, engine, deadline)

    if settings.genre == "usowan":
        return _usowan(board, dice, unsettled)
    puzzle, answer = _kuromasu(board, settings.symmetric, dice, unsettled)
    last = board.size - 1
    units: list[tuple[int, ...]] = [(cell,) for cell in puzzle.clues]
    if settings.symmetric:
        units = [tuple(sorted({cell, last - cell})) for cell in puzzle.clues if cell <= last - cell]
    # Sizes that the board has too few of come late in the order, and so tend to stay.
    size = {cell: bisect(_SIZE_STEPS, value) for cell, value in puzzle.numbers.items()}
    shares = _SMALL_SIZES if settings.large_and_sparse and not settings.logic else _PUBLISHED_SIZES
    wanted = {each: shares[each] / count for each, count in Counter(size.values()).items()}
    units.sort(key=lambda unit: -dice.fraction() / max(wanted[size[cell]] for cell in unit))
    return FullBoard(puzzle, answer, units)


def _shade(board: Board, dice: Dice, least: int, most: int) -> Shading:
    return draw_shading(board, dice, (board.size * dice.between(10 * least, 10 * most) + 500) // 1000)


def _kuromasu(board: Board, symmetric: bool, dice: Dice, unsettled: Unsettled) -> tuple[Puzzle, Shading]:
    empty, answer, last = (
        blank("kuromasu", board.width, board.height),
        _shade(board, dice, 18, 20),
        board.size - 1,
    )
    if not symmetric:
        # A rival could only unshade cells, and the numbers beside those would see more.
        return empty.with_clues(true_numbers(empty, answer)), answer
    while True:
        numbers = true_numbers(empty, answer)
        puzzle = empty.with_clues({cell: value for cell, value in numbers.items() if last - cell in numbers})
        if not (loose := unsettled(puzzle, answer)):
            return puzzle, answer
        answer -= loose | {last - cell for cell in loose}  # both cells of each pair can then be numbered


def _usowan(board: Board, dice: Dice, unsettled: Unsettled) -> FullBoard | None:
    empty = blank("usowan", board.width, board.height, draw_rooms(board, dice))
    answer = _shade(board, dice, 25, 27)
    truth, room_of = true_numbers(empty, answer), {cell: room for room in empty.room_cells for cell in room}
    lies: dict[tuple[int, ...], tuple[int, int]] = {}
    rooms = list(empty.room_cells)
    for _ in range(_MENDING_ROUNDS):
        for room in rooms:
            liar = dice.pick([cell for cell in room if cell in truth])
            lies[room] = liar, draw_lie(board, answer, liar, dice)
        false = dict(lies.values())
        puzzle = empty.with_clues(truth | false)
        if not (loose := unsettled(puzzle, answer)):
            return FullBoard(puzzle, answer, dice.shuffled([(cell,) for cell in truth if cell not in false]))
        rooms = sorted({room_of[other] for cell in loose for other in board.neighbours[cell]})
    return None
