"""An order-preserving map over many items: in this process, on local processes or on Dask."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from csp_puzzles.core.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from csp_puzzles.genres.own_genres import PackedGenre
    from csp_puzzles.parallel.pools import Pool

T = TypeVar("T")
R = TypeVar("R")

MAX_JOBS = 256
_SECONDS_BEFORE_PARALLEL = 0.5
_SECONDS_PER_BATCH, _LARGEST_BATCH = 0.1, 200
_BATCHES_PER_WORKER = 4
_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Workers:
    """The choice of where work runs.

    With no `jobs` or `scheduler`, all cores are used once the work has proved long enough.
    """

    jobs: int | None = None
    scheduler: str | None = None
    threads: bool = False
    """Whether to use threads, which suit work that only waits for other programs."""

    def __post_init__(self) -> None:
        if self.jobs is not None and not (isinstance(self.jobs, int) and 1 <= self.jobs <= MAX_JOBS):
            raise InputError(f"jobs is a number of processes, from 1 to {MAX_JOBS}, not {self.jobs}")

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Generator[R, None, None]:
        """Yield the results in order.

        Items are read only a little ahead, so memory use stays constant. Closing the iterator stops the workers.
        """
        items, jobs = iter(items), self.jobs or _cores()
        if not self.scheduler and (jobs == 1 or not self.jobs):
            spread_at = time.monotonic() + _SECONDS_BEFORE_PARALLEL
            for item in items:
                yield work(item)
                if jobs > 1 and time.monotonic() > spread_at:
                    break
        first = list(islice(items, 2))
        if len(first) < 2 and not self.scheduler:
            yield from map(work, first)
            return
        from csp_puzzles.parallel import pools

        local = pools.threads if self.threads else pools.processes
        with pools.dask(self.scheduler) if self.scheduler else local(jobs) as pool:
            yield from _in_order(pool, work, chain(first, items))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_order(pool: "Pool", work: Callable[[T], R], items: Iterator[T]) -> Iterator[R]:
    from concurrent.futures import wait

    from csp_puzzles.genres.own_genres import packed_genres

    pending: deque[Future[tuple[list[R], float]]] = deque()
    size = 1
    while True:
        while len(pending) < _BATCHES_PER_WORKER * pool.size and (batch := list(islice(items, size))):
            pending.append(pool.submit(partial(_run_batch, packed_genres(), work, batch)))
        if not pending:
            return
        while not wait([pending[0]], _POLL_SECONDS).done:
            pool.check_alive()
        results, seconds = pending.popleft().result()
        size = max(1, min(2 * size, _LARGEST_BATCH, int(_SECONDS_PER_BATCH * len(results) / (seconds + 1e-6))))
        yield from results


def _run_batch(genres: "list[PackedGenre]", work: Callable[[T], R], batch: list[T]) -> tuple[list[R], float]:
    for genre in genres:
        genre.unpack()
    start = time.monotonic()
    return [work(item) for item in batch], time.monotonic() - start
