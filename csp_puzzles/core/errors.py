"""The errors that the package raises on purpose, and the safe quoting of users' text in them."""

from csp_puzzles.core.keywords import with_keywords


class PuzzleError(Exception):
    """The base of every error that the package raises on purpose. Its message is written for the user.

    A message is written with command-line options, such as `--level`. `str` turns those into Python keywords.
    """

    @property
    def for_command(self) -> str:
        return str(self.args[0]) if self.args else ""

    def __str__(self) -> str:
        return with_keywords(self.for_command)


class InputError(PuzzleError, ValueError):
    """An input or setting that cannot be used. `line` counts from 1."""

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause, line, source)
        self.command_cause, self.line, self.source = cause, line, source

    @property
    def cause(self) -> str:
        return with_keywords(self.command_cause)

    def at(self, line: int | None = None, source: str | None = None) -> "InputError":
        """Return the same error, with any part of its location that was still unknown filled in."""
        return InputError(self.command_cause, self.line or line, self.source or source)

    @property
    def place(self) -> str | None:
        if self.source and self.line:
            return f"{self.source}:{self.line}"
        return self.source or (f"line {self.line}" if self.line else None)

    @property
    def for_command(self) -> str:
        return f"{self.place}: {self.command_cause}" if self.place else self.command_cause

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class GenreError(InputError):
    """A fault in a user's `genre` that casts doubt on its other puzzles too, so that all workers must hear of it."""

    def __init__(self, cause: str, line: int, source: str, genre: str) -> None:
        super().__init__(cause, line, source)
        self.args, self.genre = (cause, line, source, genre), genre


class UnreachableError(PuzzleError):
    """A well-formed request that no puzzle meets: its settings are out of reach, or its puzzle cannot be repaired."""


class UndecidedError(PuzzleError):
    """A time limit, or the limit on a model's size, that was reached before there was a result."""


class EngineError(PuzzleError):
    """A disagreement between two checks that must agree, which is a bug in csp-puzzles or in a solver."""


class WorkerError(PuzzleError):
    """The loss of a worker process."""


class InternalError(PuzzleError):
    """An unforeseen exception, which is a bug in csp-puzzles."""


def as_puzzle_error(error: Exception) -> PuzzleError:
    """Return any exception as a `PuzzleError`, so that it can be reported in the place of one puzzle's result."""
    if isinstance(error, PuzzleError):
        return error
    if isinstance(error, MemoryError):
        return UndecidedError("the memory ran out")
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
    return InternalError(f"internal error, please report it: {type(error).__name__}: {one_line(error)}{place}")


def quoted(text: object, limit: int = 30) -> str:
    """Return a piece of the user's input, shortened and made safe to print in a message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "…")


def one_line(text: object) -> str:
    """Return the user's text with no line break, and no control character that a terminal would obey."""
    return " ".join("".join(char if char.isprintable() else " " for char in str(text)).split())
