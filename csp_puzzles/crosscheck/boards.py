"""The seeded boards that cases are made from."""

from collections.abc import Sequence
from typing import TypeVar

from csp_puzzles.core.board import Board, Shading, board_of
from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.dice import Dice
from csp_puzzles.core.puzzle import Answer, Puzzle, blank
from csp_puzzles.genres import false_numbers, true_numbers
from csp_puzzles.genres.parts.making import draw_rooms, draw_shading
from csp_puzzles.making.removal.by_solver import remove_numbers
from csp_puzzles.making.repair.correcting import corrected
from csp_puzzles.solving.uniqueness import first_answers

T = TypeVar("T")


def answers_of(puzzle: Puzzle) -> list[Shading]:
    return first_answers(puzzle, 2, "sat", Deadline())


def empty_board(genre: str, width: int, height: int, dice: Dice, odd_rooms: bool = False) -> Puzzle:
    board = board_of(width, height)
    rooms = None if genre != "usowan" else _odd_rooms(board, dice) if odd_rooms else draw_rooms(board, dice)
    return blank(genre, width, height, rooms)


def _odd_rooms(board: Board, dice: Dice) -> list[int]:
    labels = {cell: cell for cell in dice.shuffled(range(board.size))[: 1 + board.size // 4]}
    while len(labels) < board.size:
        cell = dice.pick(list(labels))
        labels.setdefault(dice.pick(board.neighbours[cell]), labels[cell])
    return [labels[cell] for cell in range(board.size)]


def numbered(empty: Puzzle, shaded: Shading) -> Puzzle | None:
    """Every unshaded cell numbered to fit this shading, which need not be connected."""
    if any(shaded.issuperset(room) for room in empty.room_cells):
        return None
    return corrected(empty.with_clues(true_numbers(empty, shaded)), shaded).with_shading(shaded)


def minimal(empty: Puzzle, dice: Dice, shaded_percent: int = 25) -> Puzzle | None:
    """A unique puzzle with no spare number and its answer stored; None if this draw gives none."""
    answer = draw_shading(empty.board, dice, -(-empty.board.size * shaded_percent // 100))
    full = numbered(empty, answer)
    if full is None or answers_of(full) != [answer]:
        return None
    order = dice.shuffled([(cell,) for cell in sorted(full.clues.keys() - false_numbers(full, answer))])
    return remove_numbers(full, answer, order, 0, "sat", Deadline())


def ring(board: Board, dice: Dice) -> list[int]:
    """The outline of a tilted rectangle."""
    most = min(board.width, board.height) - 1
    one = dice.between(1, most - 1)
    other = dice.between(1, most - one)
    row, col = dice.between(0, board.height - 1 - one - other), dice.between(other, board.width - 1 - one)
    cells = []
    for length, down, right in (one, 1, 1), (other, 1, -1), (one, -1, -1), (other, -1, 1):
        for _ in range(length):
            cells.append(board.index((row, col)))
            row, col = row + down, col + right
    return cells


def chain(board: Board, dice: Dice) -> list[int]:
    """A diagonal walk from the top border to the first other border cell that it meets."""
    row, col = 0, dice.between(1, board.width - 2)
    cells = [col]
    while len(cells) == 1 or cells[-1] not in board.border:
        row, col = row + 1, col + dice.pick((-1, 1))
        cells.append(board.index((row, col)))
    return cells


def picked(puzzle: Puzzle, rows: Sequence[int], cols: Sequence[int], flipped: bool = False) -> Puzzle:
    """These rows and columns in this order, with the stored answer's; `flipped` then swaps rows with columns."""

    def pick(grid: Sequence[Sequence[T]]) -> tuple[tuple[T, ...], ...]:
        part = tuple(tuple(grid[row][col] for col in cols) for row in rows)
        return tuple(zip(*part)) if flipped else part

    answer = puzzle.answer and Answer(tuple(map("".join, pick(puzzle.answer.rows))))
    return Puzzle(puzzle.genre, pick(puzzle.grid), puzzle.rooms and pick(puzzle.rooms), answer)
