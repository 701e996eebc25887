"""Time slices for solves that may be far harder than the verdict was, so that no one solve uses up the time limit."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError
from csp_puzzles.engines.model import Model
from csp_puzzles.solving.cut_loop import CutLoop

_FIRST_SECONDS, _GROWTH = 0.1, 4
_MAX_SHARE_OF_LIMIT = 0.25


def growing_slices(deadline: Deadline) -> Iterator[float]:
    """Yield the seconds that each solve may take in each pass. Raise `UndecidedError` once the time is up."""
    seconds = _FIRST_SECONDS
    while True:
        deadline.check()
        yield seconds if deadline.seconds is None else min(seconds, _MAX_SHARE_OF_LIMIT * deadline.seconds)
        seconds *= _GROWTH


@contextmanager
def time_slice(model: Model, seconds: float | None) -> Iterator[None]:
    """Leave the block quietly if its solves take longer than this. The solver keeps what it has learnt by then."""
    if seconds is None:
        yield
        return
    (whole := model.deadline).check()
    model.deadline = limit = Deadline(seconds if whole.left is None else min(seconds, whole.left))
    try:
        yield
    except UndecidedError:
        if limit.left:  # the slice has time left, so the error came from the memory limit
            raise
    finally:
        model.deadline = whole


def core_in_slices(loop: CutLoop, selectors: Sequence[int]) -> Generator[None, None, set[int]]:
    """Return a core of these unsatisfiable selectors. Yield after each slice, so that other searches get a turn."""
    for seconds in growing_slices(loop.model.deadline):
        with time_slice(loop.model, seconds):
            if (core := loop.core(selectors)) is not None:
                return core
            break
        yield
    raise EngineError("a puzzle that was found to have no answer has one")
