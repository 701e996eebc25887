"""Solving in a helper thread, so that the caller can respond to Ctrl-C and to the deadline."""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from csp_puzzles.core.deadline import Deadline
from csp_puzzles.core.errors import EngineError, UndecidedError

R = TypeVar("R")

_POLL_SECONDS = 0.02


class _Helper(threading.Thread):
    """The helper thread. It is reused, since starting a thread costs more than most solves do."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.jobs = SimpleQueue[Callable[[], None]]()
        self.start()

    def run(self) -> None:
        while True:
            self.jobs.get()()


_own = threading.local()


def wait_for(solve: Callable[[], R], stop: Callable[[], object], deadline: Deadline) -> R:
    """Return what `solve` returns.

    If it has to be stopped this raises, so no result of a stopped solver is ever read.
    """
    deadline.check()
    helper = getattr(_own, "helper", None)
    if helper is None or not helper.is_alive():  # a forked process has lost it
        helper = _own.helper = _Helper()
    outcome: list[tuple[Any, Exception | None]] = []
    running = threading.Lock()
    running.acquire()

    def job() -> None:
        try:
            outcome.append((solve(), None))
        except Exception as error:
            outcome.append((None, error))
        running.release()

    try:
        helper.jobs.put(job)
        while not running.acquire(timeout=_POLL_SECONDS):
            deadline.poll()
    finally:
        while not outcome:  # a solver that has not begun yet may miss the first request
            stop()
            running.acquire(timeout=_POLL_SECONDS)
    result: R
    result, error = outcome[0]
    if isinstance(error, MemoryError):
        raise UndecidedError("the solver ran out of memory")
    if error:
        raise EngineError(f"the solver failed: {error}")
    return result
