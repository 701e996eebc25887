"""A board as a set of shapes, from which PDF, SVG and PNG are all drawn.

Lengths are measured in cells, and y runs down.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from csp_puzzles.core.clues import Clue, arrow_in
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.genres.catalogue import genre_of
from csp_puzzles.reasoning.path import Flow

SHADED_GREY, GRID_GREY = 0.28, 0.55
DOT_RADIUS, BOLD_LINE = 0.08, 0.085
CIRCLE_RADIUS, CIRCLE_LINE = 0.4, 0.035
DIGIT_HEIGHT = 0.67
"""A digit's height, as a fraction of the font size."""

_DIGIT_WIDTH, _LARGEST_FONT, _NUMBER_ROOM = 0.58, 0.62, 0.8
_FULLEST_FONT, _FULLEST_ROOM = 0.8, 0.88
_BESIDE_ARROW, _ARROW_INSET, _BARB = 0.12, 0.255, 0.075

PATH_KEY = "Settled first: yellow. Last: blue. A red corner: by a trial."
_FIRST, _LAST, _TRIAL = (1, 0.97, 0.62), (0.4, 0.62, 0.93), (0.85, 0.1, 0.1)  # they also darken, for a grey printer
_INSET, _TRIAL_SIDE = 0.1, 0.3

Line = tuple[float, float, float, float]
Colour = tuple[float, ...]


class Square(NamedTuple):
    x: float
    y: float
    side: float
    colour: Colour


class Strokes(NamedTuple):
    width: float
    grey: float
    lines: list[Line]


class Label(NamedTuple):
    """A text that is centred on `x`, with its baseline at `y`."""

    x: float
    y: float
    size: float
    text: str
    grey: float = 0


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    squares: list[Square]
    strokes: list[Strokes]
    labels: list[Label]
    dots: list[tuple[float, float]]
    circles: list[tuple[float, float]]


def draw(puzzle: Puzzle, finished: bool = True, least_font: float = 0, path: Flow | None = None) -> Drawing:
    """Return the shapes of a puzzle and its marks. False numbers are struck through only if the shading is `finished`.

    Numbers grow to the size `least_font`, as far as their cells allow.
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
    false = board.cells(
        genre_of(puzzle).clue_scheme.false_numbers(puzzle, shaded) if puzzle.answer and finished else ()
    )
    strikes: list[Line] = [(col + 0.2, row + 0.8, col + 0.8, row + 0.2) for row, col in false]
    labels, least_font, arrows = [], min(least_font, fullest_font(puzzle)), (list[Line](), list[Line]())
    shaded, is_circled = shaded.union(puzzle.always_shaded), puzzle.traits.has_circles
    wordless = puzzle.hidden if is_circled else puzzle.bare_black
    for cell, clue in puzzle.clues.items():
        if cell in wordless:
            continue
        (row, col), text, arrow = board.cell(cell), _text(clue), arrow_in(clue)
        size = max(least_font, _font(clue, _LARGEST_FONT, _NUMBER_ROOM, is_circled))
        # As in other programs, an arrow that points sideways stands above its number, and an upright one beside it.
        x, y = col + 0.5, row + 0.5
        if arrow in ("↑", "↓"):
            x -= _BESIDE_ARROW
        elif arrow in ("←", "→"):
            y += _BESIDE_ARROW
        labels.append(Label(x, y + size * DIGIT_HEIGHT / 2, size, text, grey=cell in shaded))
        if arrow:
            arrows[cell in shaded].extend(_arrow(col, row, arrow))
    strokes = [
        Strokes(0.02, GRID_GREY, grid),
        Strokes(BOLD_LINE, 0, list(_room_borders(puzzle)) if puzzle.rooms else []),
        Strokes(0.11, 0, frame),
        Strokes(0.045, 0, strikes + arrows[0]),
        Strokes(0.045, 1, arrows[1]),
    ]
    squares = list(_squares(puzzle, path))
    corner = 0.88 if is_circled else 0.82
    dots = [(x + at, y + at) for y, x in puzzle.dots for at in [0.5 if puzzle.grid[y][x] is None else corner]]
    circles = [(col + 0.5, row + 0.5) for row, col in board.cells(puzzle.clues)] if is_circled else []
    return Drawing(width, height, squares, [each for each in strokes if each.lines], labels, dots, circles)


def _squares(puzzle: Puzzle, path: Flow | None) -> Iterator[Square]:
    """Yield the filled squares. On the tint of a solving path, a shaded cell is smaller, so that its tint shows."""
    board, inset = puzzle.board, _INSET if path else 0
    if path:
        for cell, when in path.when.items():
            row, col = board.cell(cell)
            tint = tuple(round(first + when * (last - first), 3) for first, last in zip(_FIRST, _LAST))
            yield Square(col, row, 1, tint)
    for row, col in board.cells(puzzle.shading.difference(puzzle.always_shaded)):
        yield Square(col + inset, row + inset, 1 - 2 * inset, (SHADED_GREY,) * 3)
    for row, col in board.cells(puzzle.always_shaded):
        yield Square(col, row, 1, (0, 0, 0))
    if path:
        for row, col in board.cells(path.trials):
            yield Square(col, row, _TRIAL_SIDE, _TRIAL)


def fullest_font(puzzle: Puzzle) -> float:
    """Return the largest font size at which each of the puzzle's numbers stays inside its cell."""
    clues = set(puzzle.clues.values()) or {0}
    return min(_font(clue, _FULLEST_FONT, _FULLEST_ROOM, puzzle.traits.has_circles) for clue in clues)


def _text(clue: Clue) -> str:
    return str(clue).removesuffix(arrow_in(clue))


def _font(clue: Clue, largest: float, room: float, is_circled: bool) -> float:
    """Return the font size at which a number fits a width of `room`. It is less beside an arrow or in a circle."""
    digits = len(_text(clue))
    share = 1 if not (arrow_in(clue) or is_circled) else 0.9 if digits == 1 else 0.74 if is_circled else 0.66
    return min(largest, room / (_DIGIT_WIDTH * digits)) * share


def _arrow(col: int, row: int, arrow: str) -> list[Line]:
    """Return an arrow's three lines. They are laid out sideways, and transposed for an upright arrow."""
    tail, tip = (0.8, 0.2) if arrow in "←↑" else (0.2, 0.8)
    barb, middle = tip + 0.27 * (tail - tip), _ARROW_INSET if arrow in "←→" else 1 - _ARROW_INSET
    lines = [(tail, middle, tip, middle), (barb, middle - _BARB, tip, middle), (barb, middle + _BARB, tip, middle)]
    if arrow in "←→":
        return [(col + a, row + b, col + c, row + d) for a, b, c, d in lines]
    return [(col + b, row + a, col + d, row + c) for a, b, c, d in lines]


def _room_borders(puzzle: Puzzle) -> Iterator[Line]:
    """Yield each unbroken stretch of border as one line."""
    board, borders = puzzle.board, puzzle.borders
    for at, (above, below) in enumerate(pairwise(board.rows), 1):
        yield from ((start, at, end, at) for start, end in _stretches(edge in borders for edge in zip(above, below)))
    for at, (left, right) in enumerate(pairwise(board.columns), 1):
        yield from ((at, start, at, end) for start, end in _stretches(edge in borders for edge in zip(left, right)))


def _stretches(has_border: Iterable[bool]) -> Iterator[tuple[int, int]]:
    """Yield where each unbroken border starts and ends, along one line of the grid."""
    start = 0
    for is_drawn, run in groupby(has_border):
        end = start + len(list(run))
        if is_drawn:
            yield start, end
        start = end
