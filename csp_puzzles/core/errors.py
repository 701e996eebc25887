"""This module holds the errors that the package raises on purpose, and makes users' text safe to quote in them."""

from csp_puzzles.core.keywords import with_keywords


class PuzzleError(Exception):
    """Every error that the package raises on purpose is a `PuzzleError`. Its message is written for the user.

    A message is written with the command's options, such as `--level`. As a string, it names the keywords of Python.
    """

    @property
    def for_command(self) -> str:
        return str(self.args[0]) if self.args else ""

    def __str__(self) -> str:
        return with_keywords(self.for_command)


class InputError(PuzzleError, ValueError):
    """Some input or setting cannot be used. `line` counts from 1."""

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause, line, source)
        self.command_cause, self.line, self.source = cause, line, source

    @property
    def cause(self) -> str:
        return with_keywords(self.command_cause)

    def at(self, line: int | None = None, source: str | None = None) -> "InputError":
        """Return the same error with whichever part of its place was still unknown filled in."""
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


class ImpureCallbackError(InputError):
    """A function of a user's `genre` was caught not being what it seems, so nothing more may rest on it."""

    def __init__(self, cause: str, line: int, source: str, genre: str) -> None:
        super().__init__(cause, line, source)
        self.args, self.genre = (cause, line, source, genre), genre


class FalseClaimError(ImpureCallbackError):
    """A `monotone=True` was caught being false. Levels and hints rest on such claims, but verdicts do not."""


class UnreachableError(PuzzleError):
    """The request is well formed, but no puzzle meets it: its settings are out of reach, or it is past repair."""


class UndecidedError(PuzzleError):
    """The time limit, or the limit on a model's size, came before the result."""


class EngineError(PuzzleError):
    """Two checks that must agree did not. This is a fault in csp-puzzles or in a solver."""


class WorkerError(PuzzleError):
    """A process that did part of the work was lost."""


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
    """Return a piece of the user's input, made short and harmless enough for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "…")


def one_line(text: object) -> str:
    """Return the user's text with no line break, and no control character that a terminal would obey."""
    return " ".join("".join(char if char.isprintable() else " " for char in str(text)).split())
