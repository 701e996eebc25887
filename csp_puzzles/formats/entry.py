"""What every reader yields: a puzzle or the error in its place, with the line where it starts."""

from collections.abc import Callable
from typing import ParamSpec

from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle

P = ParamSpec("P")

Entry = tuple[int, Puzzle | InputError]


def attempt(line: int, parse: Callable[P, Puzzle], *args: P.args, **kwargs: P.kwargs) -> Entry:
    try:
        return line, parse(*args, **kwargs)
    except InputError as error:
        return line, error


def check_holds(puzzle: Puzzle, holder: str, numbers: range, hidden: bool = True) -> None:
    """Refuses a puzzle that has a number, or a `?`, that the format cannot hold."""
    for cell, clue in puzzle.clues.items():
        if not (clue in numbers if isinstance(clue, int) else hidden):
            span = f": its numbers go from {numbers[0]} to {numbers[-1]}" if isinstance(clue, int) else ""
            raise InputError(f"{holder} cannot hold the {clue} at {puzzle.board.name(cell)}{span}")


def check_cell_count(count: int, width: int, height: int, what: str) -> None:
    if count < width * height:
        raise InputError(
            f"{what} is cut off: it gives {count} of the {width * height} cells of a {width}x{height} board"
        )
    if count > width * height:
        raise InputError(
            f"{what} is too long: it gives more than the {width * height} cells of a {width}x{height} board"
        )
