"""Exit statuses, and the status of each kind of error."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import typer

from csp_puzzles.core.errors import InputError, PuzzleError, UndecidedError, as_puzzle_error

OK, FAILED, BAD_INPUT, UNDECIDED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 3, 130, 141
OF_VERDICT = {"unique": OK, "multiple": FAILED, "none": FAILED, "undecided": UNDECIDED}

_PRECEDENCE = (OK, UNDECIDED, FAILED, BAD_INPUT)


class Result(NamedTuple):
    """One puzzle's `text` for the output, `note` for standard error and `label` for the closing tally."""

    text: str
    status: int = OK
    label: str = ""
    note: str | None = None


def status_of(error: PuzzleError) -> int:
    return BAD_INPUT if isinstance(error, InputError) else UNDECIDED if isinstance(error, UndecidedError) else FAILED


def tell(message: object) -> None:
    print(message, file=sys.stderr)


@dataclass
class Run:
    """One call of a command. `progress` says how far it has got, for the message if it is cut short."""

    status: int = OK
    progress: str = ""
    has_gaps: bool = False
    """Whether bad input or a time limit has left any puzzle without its result."""
    is_cut_short: bool = False
    """Whether the results of one puzzle, such as a draft's fillings, have stopped halfway."""
    records: int = 0
    """The number of records written so far, to any output."""

    def record(self, status: int) -> None:
        self.has_gaps |= status in (BAD_INPUT, UNDECIDED)
        self.status = max(self.status, status, key=_PRECEDENCE.index)


@contextmanager
def running() -> Iterator[Run]:
    """Wrap the body of a command, so that it ends with the right status and a message, whatever happens."""
    run = Run()
    try:
        yield run
    except KeyboardInterrupt:
        tell(f"interrupted{run.progress}")
        run.status = INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on its way out
        run.status = PIPE_CLOSED
    except OSError as error:
        tell(f"error: {error.strerror or error}{run.progress}")
        run.record(BAD_INPUT)
    except Exception as exception:
        failure = as_puzzle_error(exception)
        tell(f"error: {failure.for_command}{run.progress}")
        run.record(status_of(failure))
    raise typer.Exit(run.status)
