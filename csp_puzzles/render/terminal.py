"""Boards drawn in a terminal, or as plain typed grids when the output is piped."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from csp_puzzles.core.board import Cell, Shading
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.formats.typed.lines import DOT, LIAR_MARK
from csp_puzzles.formats.typed.writer import aligned, room_rows
from csp_puzzles.genres.catalogue import genre_of

POINTER, NEW = "*", "<"

# By the arms that a corner has: up 1, down 2, left 4, right 8.
_CORNERS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
# The board sets its own background, so that shaded cells are dark on a dark terminal too.
_PAPER, _FAINT, _FALSE, _POINTED = (
    "38;5;16;48;5;231",
    "38;5;247;48;5;231",
    "1;38;5;160;48;5;231",
    "38;5;16;48;5;221",
)
_INVERTED, _NEW = "38;5;231;48;5;16", "38;5;16;48;5;117"


@dataclass(frozen=True)
class View:
    """The marks with which a puzzle is drawn.

    The `pointed` and the `new` cells each get a sign. False numbers get one only if the shading is `finished`.
    """

    shaded: Shading = frozenset()
    pointed: Collection[int] = ()
    finished: bool = False
    dots: Collection[int] = ()
    new: Collection[int] = ()


@dataclass(frozen=True)
class Screen:
    """A terminal that is `columns` wide. Without `columns`, it takes plain text."""

    columns: int | None = None
    colour: bool = False

    def draw(self, puzzle: Puzzle, *views: View) -> str:
        """Return the puzzle drawn once for each view, side by side where there is room."""
        return self.arranged(puzzle, [self.lines(puzzle, view) for view in views])

    def lines(self, puzzle: Puzzle, view: View) -> list[str]:
        """Return the lines of one view."""
        return self._boxed(puzzle, view, _cell_width(puzzle)) if self._has_boxes(puzzle) else _plain(puzzle, view)

    def arranged(self, puzzle: Puzzle, boards: list[list[str]]) -> str:
        """Return the lines of several views as one text."""
        if not boards:
            return ""
        if not self._has_boxes(puzzle):
            boards = [*boards, room_rows(puzzle)] if puzzle.rooms else boards
        elif (_boxed_width(puzzle) + 2) * len(boards) <= (self.columns or 0):
            return "\n".join(map("  ".join, zip(*boards)))
        return "\n\n".join(map("\n".join, boards))

    def _has_boxes(self, puzzle: Puzzle) -> bool:
        # A typed grid cannot show a loose border, and would be read back as another puzzle.
        return bool(puzzle.loose_borders) or _boxed_width(puzzle) <= (self.columns or 0)

    def _boxed(self, puzzle: Puzzle, view: View, size: int) -> list[str]:
        cells, width, height = self._cells(puzzle, view, size), puzzle.width, puzzle.height

        def has_line(one: Cell, other: Cell) -> bool:
            """Return whether a border or the frame runs between two neighbours, which may be off the board."""
            inside = [puzzle.board.index((r, c)) for r, c in (one, other) if 0 <= r < height and 0 <= c < width]
            return len(inside) == 1 or tuple(inside) in puzzle.borders

        # Without rooms there are no inner lines, and no gaps are left for them.
        rules = range(height + 1) if puzzle.rooms else (0, height)
        posts = range(width + 1) if puzzle.rooms else (0, width)
        lines = []
        for row in range(height + 1):
            rule, line = "", ""
            for col in range(width + 1):
                up, down = has_line((row - 1, col - 1), (row - 1, col)), has_line((row, col - 1), (row, col))
                left, right = has_line((row - 1, col - 1), (row, col - 1)), has_line((row - 1, col), (row, col))
                if col in posts:
                    rule += _CORNERS[up + 2 * down + 4 * left + 8 * right]
                    line += self._paint("│" if down else " ", _PAPER)
                if col < width:
                    rule += ("─" if right else " ") * size
                    line += cells[row * width + col] if row < height else ""
            if row in rules:
                lines.append(self._paint(rule, _PAPER))
            if row < height:
                lines.append(line)
        return lines

    def _cells(self, puzzle: Puzzle, view: View, size: int) -> list[str]:
        cells, bare_black = [], puzzle.bare_black
        for cell, (body, mark) in enumerate(_tokens(puzzle, view)):
            style = _NEW if mark == NEW else _POINTED if mark == POINTER else _FALSE if mark == LIAR_MARK else _PAPER
            if body == "#" or cell in bare_black:
                text = "█" * (size - len(mark)) + mark
            elif body.startswith("#") and self.colour and not mark:
                text, style = f"{body[1:]:>{size - 1}} ", _INVERTED
            elif body.startswith("#"):
                text = f"{body[1:]:█>{size - 1}}{mark or '█'}"
            elif body == ".":
                text, style = f"{mark or '·':>{size - 1}} ", style if mark else _FAINT
            elif puzzle.traits.has_circles and cell in puzzle.clues:
                text = f"({puzzle.numbers.get(cell, ''):>{size - 2}}{mark or ')'}"
            else:
                text = f"{body:>{size - 1}}{mark:1}"
            cells.append(self._paint(text, style))
        return cells

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text


def _cell_width(puzzle: Puzzle) -> int:
    return 2 + max((len(str(clue)) for clue in puzzle.clues.values()), default=1)


def _boxed_width(puzzle: Puzzle) -> int:
    return puzzle.width * (_cell_width(puzzle) + bool(puzzle.rooms)) + 2


def _tokens(puzzle: Puzzle, view: View) -> Sequence[tuple[str, str]]:
    """Return each cell's text, which is its number after any `#` or dot, and the sign that hangs beside it."""
    false = set(genre_of(puzzle).clue_scheme.false_numbers(puzzle, view.shaded) if view.finished else ())
    shaded = view.shaded.union(puzzle.always_shaded)
    return [
        (
            f"{'#' if cell in shaded else DOT if cell in view.dots else ''}{puzzle.clues.get(cell, '')}" or ".",
            NEW if cell in view.new else POINTER if cell in view.pointed else LIAR_MARK if cell in false else "",
        )
        for cell in range(puzzle.board.size)
    ]


def _plain(puzzle: Puzzle, view: View) -> list[str]:
    return aligned([body + mark for body, mark in _tokens(puzzle, view)], puzzle.width)
