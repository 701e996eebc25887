"""The one drawing of a board from which PDF, SVG and PNG are made. A cell is one unit; y runs down."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres import genre_of

SHADED_GREY, GRID_GREY = 0.28, 0.55
DOT_RADIUS, BOLD_LINE = 0.08, 0.085
DIGIT_HEIGHT = 0.67
"""As a share of the font size."""

_DIGIT_WIDTH, _LARGEST_FONT, _NUMBER_ROOM = 0.58, 0.62, 0.8
_FULLEST_FONT, _FULLEST_ROOM = 0.8, 0.88

Line = tuple[float, float, float, float]


class Strokes(NamedTuple):
    width: float
    grey: float
    lines: list[Line]


class Label(NamedTuple):
    """`x` is its middle and `y` its baseline."""

    x: float
    y: float
    size: float
    text: str
    grey: float = 0


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    squares: list[tuple[int, int]]
    strokes: list[Strokes]
    labels: list[Label]
    dots: list[tuple[float, float]]


def draw(puzzle: Puzzle, finished: bool = True, least_font: float = 0) -> Drawing:
    """With its marks. False numbers are struck only if the shading is `finished`.

    Numbers grow to `least_font`, as far as their cells allow.
    """
    width, height, board, shaded = puzzle.width, puzzle.height, puzzle.board, puzzle.shading
    grid: list[Line] = [(x, 0, x, height) for x in range(1, width)]
    grid += [(0, y, width, y) for y in range(1, height)]
    frame: list[Line] = [
        (0, 0, width, 0),
        (0, height, width, height),
        (0, 0, 0, height),
        (width, 0, width, height),
    ]
    false = board.cells(genre_of(puzzle).meaning.false_numbers(puzzle, shaded) if puzzle.answer and finished else ())
    strikes: list[Line] = [(col + 0.2, row + 0.8, col + 0.8, row + 0.2) for row, col in false]
    labels, least_font = [], min(least_font, fullest_font(puzzle))
    for cell, clue in puzzle.clues.items():
        row, col = board.cell(cell)
        size = max(least_font, min(_LARGEST_FONT, _NUMBER_ROOM / (_DIGIT_WIDTH * len(str(clue)))))
        labels.append(Label(col + 0.5, row + 0.5 + size * DIGIT_HEIGHT / 2, size, str(clue), grey=cell in shaded))
    strokes = [
        Strokes(0.02, GRID_GREY, grid),
        Strokes(BOLD_LINE, 0, list(_room_borders(puzzle))),
        Strokes(0.11, 0, frame),
        Strokes(0.045, 0, strikes),
    ]
    squares = [(col, row) for row, col in board.cells(shaded)]
    dots = [(col + at, row + at) for row, col in puzzle.dots for at in [0.5 if puzzle.grid[row][col] is None else 0.82]]
    return Drawing(width, height, squares, [each for each in strokes if each.lines], labels, dots)


def fullest_font(puzzle: Puzzle) -> float:
    """The largest at which each of its numbers stays inside its cell."""
    longest = max((len(str(clue)) for clue in puzzle.clues.values()), default=1)
    return min(_FULLEST_FONT, _FULLEST_ROOM / (_DIGIT_WIDTH * longest))


def _room_borders(puzzle: Puzzle) -> Iterator[Line]:
    rooms = puzzle.rooms or ()
    yield from ((start, at, end, at) for at, start, end in _runs(rooms))
    yield from ((at, start, at, end) for at, start, end in _runs(tuple(zip(*rooms))))


def _runs(rows: tuple[tuple[int, ...], ...]) -> Iterator[tuple[int, int, int]]:
    """Each unbroken border above a row: the row, and where it starts and ends."""
    for at in range(1, len(rows)):
        start = 0
        for differs, run in groupby(map(int.__ne__, rows[at - 1], rows[at])):
            end = start + len(list(run))
            if differs:
                yield at, start, end
            start = end
