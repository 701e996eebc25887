"""Rotation, reflection and cropping of cells and puzzles.

A *transform* is one of the eight symmetries of a square, numbered from 0. Its three bits say whether the rows are
reversed, whether the columns are, and whether rows and columns then swap.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.board import Board, rows_of
from csp_puzzles.core.clues import Clue, transformed_clue
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.rng import digest
from csp_puzzles.core.rooms import LooseBorders

T = TypeVar("T")
Grid = tuple[tuple[Clue | None, ...], ...]

SYMMETRIES = {
    "none": (0,),
    "half": (0, 3),
    "mirror": (0, 2),
    "mirrors": (0, 1, 2, 3),
    "diagonals": (0, 3, 4, 7),
    "quarter": (0, 3, 5, 6),
    "full": tuple(range(8)),
}
"""The symmetries, each given as its group of transforms."""


def needs_square(symmetry: str) -> bool:
    """Return whether one of this symmetry's transforms swaps rows with columns."""
    return any(transform & 4 for transform in SYMMETRIES[symmetry])


def image(board: Board, transform: int, cell: int) -> int:
    """Return the cell that a transform maps this one to. Swapping rows with columns needs a square board."""
    row, col = board.cell(cell)
    row, col = board.height - 1 - row if transform & 1 else row, board.width - 1 - col if transform & 2 else col
    return board.index((col, row) if transform & 4 else (row, col))


@lru_cache(maxsize=2**13)
def images(board: Board, transforms: tuple[int, ...], cell: int) -> tuple[int, ...]:
    """Return the orbit of a cell under a group of transforms."""
    return (
        tuple(sorted({image(board, transform, cell) for transform in transforms})) if len(transforms) > 1 else (cell,)
    )


def transforms_keeping(board: Board, groups: Iterable[Iterable[int]]) -> tuple[int, ...]:
    """Return the transforms that map each of these groups of cells onto one of them."""
    own = set(map(frozenset, groups))
    return tuple(
        transform
        for transform in range(8 if board.width == board.height else 4)
        if all(frozenset(image(board, transform, cell) for cell in group) in own for group in own)
    )


def _pick(
    grid: Sequence[Sequence[T]], rows: Sequence[int], cols: Sequence[int], flip: bool
) -> tuple[tuple[T, ...], ...]:
    part = tuple([tuple([grid[row][col] for col in cols]) for row in rows])
    return tuple(zip(*part)) if flip else part


def _way(puzzle: Puzzle, transform: int) -> tuple[range, range, bool]:
    return (
        range(puzzle.height)[:: -1 if transform & 1 else 1],
        range(puzzle.width)[:: -1 if transform & 2 else 1],
        transform > 3,
    )


def picked(puzzle: Puzzle, rows: Sequence[int], cols: Sequence[int], flip: bool = False) -> Puzzle:
    """Return the puzzle of these rows and columns, in this order. With `flip`, rows and columns then swap."""
    answer = None
    if puzzle.answer:
        answer = Answer(tuple(map("".join, _pick(puzzle.answer.rows, rows, cols, flip))))
    rooms = _pick(puzzle.rooms, rows, cols, flip) if puzzle.rooms else None
    loose = _pick_loose_borders(puzzle, rows, cols, flip)
    return Puzzle(puzzle.genre, _pick(puzzle.grid, rows, cols, flip), rooms, answer, loose_borders=loose)


def _pick_loose_borders(puzzle: Puzzle, rows: Sequence[int], cols: Sequence[int], flip: bool) -> LooseBorders:
    """Return the loose borders that have both their cells among these rows and columns, in their new places."""
    found = []
    for pair in puzzle.loose_borders:
        if all(row in rows and col in cols for row, col in pair):
            places = [(rows.index(row), cols.index(col)) for row, col in pair]
            one, other = sorted((col, row) if flip else (row, col) for row, col in places)
            found.append((one, other))
    return tuple(sorted(found))


def transformed(puzzle: Puzzle, transform: int) -> Puzzle:
    return picked(
        replace(puzzle, grid=_with_arrows_transformed(puzzle, puzzle.grid, transform)), *_way(puzzle, transform)
    )


def _with_arrows_transformed(puzzle: Puzzle, grid: Grid, transform: int) -> Grid:
    if not puzzle.traits.has_arrows:
        return grid
    return tuple(tuple(transformed_clue(clue, transform) for clue in row) for row in grid)


def fingerprint(puzzle: Puzzle) -> int:
    """Return a hash of a printed puzzle that stays the same however the puzzle is turned or mirrored."""
    grid = puzzle.grid
    if puzzle.traits.numbers_rooms:  # a transform gives a room another first cell
        grid = rows_of([puzzle.clues.get(puzzle.room_of(cell)[0]) for cell in range(puzzle.board.size)], puzzle.width)
    forms = []
    for transform in range(8):
        way, number = _way(puzzle, transform), dict[int, int]()
        labels = chain(*_pick(puzzle.rooms, *way)) if puzzle.rooms else ()
        shown = _pick(_with_arrows_transformed(puzzle, grid, transform), *way)
        rooms = [number.setdefault(label, len(number)) for label in labels]
        forms.append(repr((shown, rooms, *_pick_loose_borders(puzzle, *way))))
    return digest(puzzle.genre, min(forms)) % 2**90
