"""The time limit that all the solves of one task share."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from csp_puzzles.core.errors import InputError, UndecidedError

T = TypeVar("T")

DEFAULT_TIMEOUT = 60.0
FILL_TIMEOUT = 30.0
_MAX_SECONDS_PER_CHECK = 0.0003  # a check stands for 20 to 170 microseconds of work


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise InputError(f"a time limit is a number of seconds, 0 or more, not {seconds}")
        self.seconds = seconds
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def left(self) -> float | None:
        return None if self.seconds is None else round(max(0, self._end - time.monotonic()), 3)

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise UndecidedError(f"the time limit of {self.seconds:g} s was reached")

    def part(self, share: float) -> "Deadline":
        """Return a limit that ends after this fraction of the remaining time."""
        return self if self.left is None else Deadline(share * self.left)

    def poll(self) -> None:
        """Check the time while waiting, without counting the check as work."""
        self.check()

    def slices(self, items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
        """Yield the items a slice at a time, and check the time before each."""
        for start in range(0, len(items), size):
            self.check()
            yield items[start : start + size]


class WorkLimit(Deadline):
    """A budget of work, counted in calls of `check`, so that a busy machine gets as far as an idle one.

    All work checks the limit regularly, but one long solve does so seldom. So the limit also expires after more CPU
    time than the budgeted work should take.
    """

    def __init__(self, work: int) -> None:
        super().__init__(work * _MAX_SECONDS_PER_CHECK)
        self._work_left, self._cpu_end = work, time.process_time() + work * _MAX_SECONDS_PER_CHECK

    def check(self) -> None:
        self._work_left -= 1
        self.poll()

    def poll(self) -> None:
        # The wall clock is far cheaper to read than the CPU clock.
        is_out_of_time = time.monotonic() >= self._end and time.process_time() >= self._cpu_end
        if self._work_left < 0 or is_out_of_time:
            raise UndecidedError("the search budget ran out")
