"""The text of puzzlekit: a typed grid under a line with its height and width."""

from collections.abc import Sequence

from csp_puzzles.core.puzzle import MAX_NUMBER, Puzzle
from csp_puzzles.formats.entry import check_holds
from csp_puzzles.formats.rows import Row


def size_in(row: Row) -> tuple[int, int] | None:
    """The height and width, if the row is two numbers alone."""
    numbers = [cell for cell in row.cells if cell]
    if len(numbers) == 2 and row.cells[:2] == numbers and all(n.isdecimal() and len(n) < 20 for n in numbers):
        return int(numbers[0]), int(numbers[1])
    return None


def fits(size: tuple[int, int], rows: Sequence[Row]) -> bool:
    """Whether these rows are the numbers, or the numbers and rooms, of a board of that size."""
    height, width = size
    ends_filled = any(row.filled for row in rows[-height:])
    return len(rows) in (height, 2 * height) and ends_filled and all(len(row.cells) == width for row in rows)


def write(puzzle: Puzzle) -> str:
    check_holds(puzzle, "puzzlekit text", range(MAX_NUMBER + 1), hidden=False)
    lines = [f"{puzzle.height} {puzzle.width}"]
    lines += [" ".join("-" if clue is None else str(clue) for clue in row) for row in puzzle.grid]
    lines += [" ".join(str(room + 1) for room in row) for row in puzzle.rooms or ()]
    return "\n".join(lines)
