"""Puzzles turned, mirrored and cropped."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.board import rows_of
from csp_puzzles.core.clues import Clue, turned_clue
from csp_puzzles.core.dice import digest
from csp_puzzles.core.puzzle import Puzzle

T = TypeVar("T")
Grid = tuple[tuple[Clue | None, ...], ...]


def _pick(
    grid: Sequence[Sequence[T]], rows: Sequence[int], cols: Sequence[int], flip: bool
) -> tuple[tuple[T, ...], ...]:
    part = tuple([tuple([grid[row][col] for col in cols]) for row in rows])
    return tuple(zip(*part)) if flip else part


def _way(puzzle: Puzzle, turn: int) -> tuple[range, range, bool]:
    return range(puzzle.height)[:: -1 if turn & 1 else 1], range(puzzle.width)[:: -1 if turn & 2 else 1], turn > 3


def picked(puzzle: Puzzle, rows: Sequence[int], cols: Sequence[int], flip: bool = False) -> Puzzle:
    """These rows and columns in this order, with the stored answer's; `flip` then swaps rows with columns."""
    answer = puzzle.answer and Answer(tuple(map("".join, _pick(puzzle.answer.rows, rows, cols, flip))))
    rooms = puzzle.rooms and _pick(puzzle.rooms, rows, cols, flip)
    return Puzzle(puzzle.genre, _pick(puzzle.grid, rows, cols, flip), rooms, answer)


def turned(puzzle: Puzzle, turn: int) -> Puzzle:
    """One of the eight ways to turn and mirror it, from 0."""
    return picked(replace(puzzle, grid=_with_arrows_turned(puzzle, puzzle.grid, turn)), *_way(puzzle, turn))


def _with_arrows_turned(puzzle: Puzzle, grid: Grid, turn: int) -> Grid:
    if not puzzle.traits.has_arrows:
        return grid
    return tuple(tuple(turned_clue(clue, bool(turn & 1), bool(turn & 2), turn > 3) for clue in row) for row in grid)


def fingerprint(puzzle: Puzzle) -> int:
    """The same for a printed puzzle however it is turned or mirrored."""
    grid = puzzle.grid
    if puzzle.traits.numbers_rooms:  # a turn gives a room another first cell
        grid = rows_of([puzzle.clues.get(puzzle.room_of(cell)[0]) for cell in range(puzzle.board.size)], puzzle.width)
    forms = []
    for turn in range(8):
        way, number = _way(puzzle, turn), dict[int, int]()
        labels = chain(*_pick(puzzle.rooms, *way)) if puzzle.rooms else ()
        shown = _pick(_with_arrows_turned(puzzle, grid, turn), *way)
        forms.append(repr((shown, [number.setdefault(label, len(number)) for label in labels])))
    return digest(puzzle.genre, min(forms)) % 2**90
