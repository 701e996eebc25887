"""What the readers and writers of all formats share: errors that stand in for a puzzle, and marks."""

from collections.abc import Callable, Iterable
from itertools import compress
from typing import ParamSpec

from csp_puzzles.core.answer import Answer
from csp_puzzles.core.errors import InputError
from csp_puzzles.core.puzzle import Puzzle
from csp_puzzles.core.registry import find_genre

P = ParamSpec("P")

Entry = tuple[int, Puzzle | InputError]
"""What every reader yields: the line where a puzzle starts, and the puzzle or the error in its place."""


def attempt(line: int, parse: Callable[P, Puzzle], *args: P.args, **kwargs: P.kwargs) -> Entry:
    try:
        return line, parse(*args, **kwargs)
    except InputError as error:
        return line, error


class BadPuzzleError(InputError):
    """An error that stands in for one puzzle, with as much of the puzzle's name as could be read."""

    id: str | int | None = None
    genre: str | None = None
    record: int | None = None
    """Its number, if it is a JSON record that shares its line with another."""

    @classmethod
    def of(
        cls, error: InputError, line: int | None, source: str | None = None, record: int | None = None
    ) -> "BadPuzzleError":
        bad = cls(error.command_cause, line, source)
        bad.record = record
        if isinstance(error, BadPuzzleError):
            bad.id, bad.genre = error.id, error.genre
        return bad


class EmptyListError(InputError):
    """The error for a source that is `[]`: a valid list of no puzzles, which leaves a command nothing to do."""

    def at(self, line: int | None = None, source: str | None = None) -> InputError:
        return EmptyListError(self.command_cause, None, source)


def named(entry: Entry, name: object, genre: object) -> Entry:
    """Return the entry. An error in it gets this id and this genre, where they are valid ones."""
    line, item = entry
    if isinstance(item, InputError):
        item = BadPuzzleError.of(item, item.line)
        item.id = name if isinstance(name, str | int) and not isinstance(name, bool) else None
        item.genre = find_genre(genre) if isinstance(genre, str) else None
    return line, item


def with_marks(puzzle: Puzzle, shaded: Iterable[bool], dotted: Iterable[bool]) -> Puzzle:
    """Return the puzzle with these marks, which are given cell by cell. With none shaded, no answer is stored."""
    board = puzzle.board
    shading, dots = (list(compress(range(board.size), each)) for each in (shaded, dotted))
    marked = puzzle.with_stored(answer=Answer.of(board, shading) if shading else None, dots=board.cells(dots))
    return with_printed_shading(marked)


def with_printed_shading(puzzle: Puzzle) -> Puzzle:
    """Add the cells that are printed shaded to any stored shading, since nobody need mark those."""
    missing = set(puzzle.always_shaded) - puzzle.shading - puzzle.dotted
    return puzzle.with_shading(puzzle.shading | missing) if puzzle.answer and missing else puzzle


def marks_of(puzzle: Puzzle, holder: str) -> list[str]:
    """Return `#`, `+` or `.` for each cell. `holder` names the format, for the error where a cell has both marks."""
    shaded, dotted = with_printed_shading(puzzle).shading, puzzle.dotted
    if both := shaded.union(puzzle.always_shaded) & dotted:
        raise InputError(f"{holder} cannot hold {puzzle.board.name(min(both))}, which is shaded and has a dot")
    return ["#" if cell in shaded else "+" if cell in dotted else "." for cell in range(puzzle.board.size)]
